"""Ranking poker hands, and sharing pots among them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fig.games._shared.ties import leaders
from fig.games.bluffing_cards._cards import HEIGHT

CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
_ACE = HEIGHT["AS"]


def _straight(heights: Iterable[int]) -> list[int]:
    """The top of the best straight, if there is one. An ace also counts as lowest."""
    held = set(heights)
    if _ACE in held:
        held.add(-1)
    return sorted(top for top in held if held.issuperset(range(top - 4, top)))[-1:]


def hand_rank(cards: Sequence[str]) -> tuple[int, ...]:
    """The best five of up to seven cards: its place in `CATEGORIES`, then what breaks ties."""
    counts = Counter(HEIGHT[card] for card in cards)
    groups = sorted(counts, key=lambda height: (counts[height], height), reverse=True)
    most, second = [*sorted(counts.values(), reverse=True), 0][:2]
    suit, suited = Counter(card[-1] for card in cards).most_common(1)[0]
    flush = [HEIGHT[card] for card in cards if card[-1] == suit and suited >= 5]

    def with_kickers(made: int, kickers: int) -> list[int]:
        return groups[:made] + sorted(groups[made:], reverse=True)[:kickers]

    if top := _straight(flush):
        return 8, *top
    if most == 4:
        return 7, *with_kickers(1, 1)
    if most == 3 and second >= 2:
        return 6, *groups[:2]
    if flush:
        return 5, *sorted(flush, reverse=True)[:5]
    if top := _straight(counts):
        return 4, *top
    if most == 3:
        return 3, *with_kickers(1, 2)
    if second == 2:
        return 2, *with_kickers(2, 1)
    return (1, *with_kickers(1, 3)) if most == 2 else (0, *groups[:5])


def share_pots(staked: Mapping[int, int], ranks: Mapping[int, Any]) -> dict[int, int]:
    """Each seat's winnings. `ranks` holds those still in, in the order that odd chips go out."""
    won, floor = dict.fromkeys(staked, 0), 0
    for level in sorted({staked[seat] for seat in ranks}):
        pot = sum(min(stake, level) - min(stake, floor) for stake in staked.values())
        best = leaders({seat: rank for seat, rank in ranks.items() if staked[seat] >= level})
        share, odd = divmod(pot, len(best))
        for place, seat in enumerate(best):
            won[seat] += share + (place < odd)
        floor = level
    return won
