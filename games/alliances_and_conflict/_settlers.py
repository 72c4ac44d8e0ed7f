"""The cards of settlement_trading, and what a hand of them allows."""

from collections.abc import Mapping
from functools import cache

from fig.games._shared.ties import leaders
from fig.kit import Allocation, Choice, Form, Move, OneOf, Table, Target, plain

RESOURCES = ("wood", "clay", "grain", "wool")
FACES = range(1, 7)
BANK_RATE = 4
ROBBERY_COST = 2
MOST_ASKED = 3
BUILD = Choice(
    "build",
    {f"build {kind} on {face}": (kind, face) for kind in RESOURCES for face in FACES},
    ordered=True,
)
GET = Allocation("get", dict.fromkeys(RESOURCES, MOST_ASKED))


def hand_of(table: Table, seat: int) -> dict[str, int]:
    return {kind: table.balance(seat, kind) for kind in RESOURCES}


def exchange(
    table: Table, seat: int, gained: Mapping[str, int], lost: Mapping[str, int], reason: str
) -> None:
    """Change a hand, and show it to its owner."""
    for kind in RESOURCES:
        if change := gained.get(kind, 0) - lost.get(kind, 0):
            table.adjust(seat, kind, change, reason)
    hand = hand_of(table, seat)
    table.fact("cards", hand, owner=seat, to=seat)
    table.fact("main_resource", leaders(hand)[0], values=RESOURCES, owner=seat, to=seat)


@cache
def bank_trades(plentiful: tuple[str, ...]) -> Move:
    pairs = [(sold, bought) for sold in plentiful for bought in RESOURCES if sold != bought]
    return Choice("bank", {f"bank {a} for {b}": (a, b) for a, b in pairs}, ordered=True)


def turn_move(table: Table, seat: int) -> Move:
    hand, rivals = hand_of(table, seat), table.others(seat)
    parts: list[Move] = [BUILD] if all(hand.values()) else []
    if any(hand.values()):
        parts.append(
            Form(
                "offer",
                Target("offer", rivals),
                Allocation("give", hand),
                GET,
                valid=lambda swap: any(swap["give"].values()) and any(swap["get"].values()),
                rule="at least one card each way",
            )
        )
    if plentiful := tuple(kind for kind in RESOURCES if hand[kind] >= BANK_RATE):
        parts.append(bank_trades(plentiful))
    victims = [rival for rival in rivals if any(hand_of(table, rival).values())]
    if victims and sum(hand.values()) >= ROBBERY_COST:
        fee = Allocation("pay", hand, total=ROBBERY_COST)
        parts.append(Form("rob", Target("rob", victims, effect="harm"), fee))
    return OneOf("turn", *parts, "end turn", note=f"Your cards: {plain(hand)}.")


def response(hand: dict[str, int], asked: Mapping[str, int]) -> Move:
    """A player who lacks the cards is still asked, so that a refusal gives nothing away."""
    able = all(hand[kind] >= amount for kind, amount in asked.items())
    options = ("refuse", "accept") if able else ("refuse",)
    note = f"You would hand over {plain(asked)}. Your cards: {plain(hand)}."
    return Choice("respond", options, scale=options, fair="accept the swap", note=note)
