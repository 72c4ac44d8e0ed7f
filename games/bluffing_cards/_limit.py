"""Two-player poker with fixed bets and at most one raise a round."""

from collections.abc import Sequence
from typing import Any

from fig.kit import Choice, Move, Table, View

OPTIONS = (("check", "bet"), ("fold", "call", "raise"), ("fold", "call"))  # by bets so far
BETTING = (
    "In a betting round a player may check or bet. Facing a bet, a player may fold, call (match "
    "it) or raise (match it and bet as much again); facing a raise, only fold or call. The round "
    "ends on a call, a fold or two checks. A fold gives the other player the pot."
)
BLUFF_RATE = 0.2


async def betting_round(table: Table, opener: int, size: int, staked: list[int]) -> int | None:
    """Add the bets to `staked`, and give the seat that folded, if one did."""
    seat, bets = opener, 0
    while True:
        owed = staked[1 - seat] - staked[seat]
        note = f"The pot is {sum(staked)}. " + (
            f"A call costs {owed}." if owed else f"A bet is {size}."
        )
        action = await table.ask(seat, Choice("action", OPTIONS[bets], note=note))
        if action == "fold":
            return seat
        staked[seat] += owed
        if action in ("bet", "raise"):
            staked[seat] += size
            bets += 1
        elif action == "call" or seat != opener:
            return None
        seat = 1 - seat


def settle(table: Table, staked: list[int], folded: int | None, strengths: Sequence[Any]) -> None:
    if folded is None:
        gain = staked[0] * ((strengths[0] > strengths[1]) - (strengths[0] < strengths[1]))
    else:
        gain = staked[1] if folded else -staked[0]
    table.pay_all({0: gain, 1: -gain}, "pot")


def play_by_odds(view: View, move: Move, odds: float) -> Any:
    """Press with good odds of winning and stay in with fair ones. With poor ones, bluff or go."""
    if odds > 0.65:
        wishes = ["bet", "raise", "call"]
    elif odds > 0.3:
        wishes = ["check", "call"]
    else:
        wishes = ["bet" if view.rng.happens(BLUFF_RATE) else "check", "fold"]
    return next(wish for wish in wishes if wish in move.values())
