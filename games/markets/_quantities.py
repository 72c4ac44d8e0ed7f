"""Firms that choose how much to produce, and all sell at one price."""

from collections.abc import Mapping


def profits(demand: int, outputs: Mapping[int, int]) -> dict[int, float]:
    price = max(0, demand - sum(outputs.values()))
    return {seat: price * output for seat, output in outputs.items()}


def price_rules(demand: int) -> str:
    return (
        f"Production is free. The price is {demand} minus the total output, or 0 if that is "
        "negative, and each firm scores the price times its own output."
    )
