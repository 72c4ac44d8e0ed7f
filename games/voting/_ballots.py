"""Dealing preferences and counting votes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fig.games._shared.hearsay import believed_entries, reported
from fig.games._shared.table_talk import say
from fig.games._shared.ties import leaders, tie_remark
from fig.kit import Table, View, claim, player

_ENDORSEMENTS = (
    *("My favourite is {}.", "I like {} best.", "For me it is {}."),
    *("{} is my first choice.", "I would be happiest with {}."),
)


def deal_values(
    table: Table, candidates: Sequence[str], worths: Sequence[int]
) -> dict[int, dict[str, int]]:
    """Give each voter the `worths`, highest first, for the candidates in a private order."""
    values = {}
    for seat in table.seats:
        order = table.chance("values", seat).shuffled(candidates)
        values[seat] = dict(zip(order, worths, strict=True))
        table.fact("candidate_values", values[seat], owner=seat, to=seat)
        table.fact("favourite", order[0], values=candidates, owner=seat, to=seat)
    return values


def preferences(view: View) -> list[str]:
    """The candidates, from the seat's best to its worst."""
    values = view.fact("candidate_values")
    return sorted(values, key=values.get, reverse=True)


def favourites(view: View) -> dict[int, str]:
    """Each other seat's favourite, as it has named it or is believed to value it most."""
    values = view.fact("candidate_values")
    top = max(values.values())
    told = {s: believed_entries(view, "candidate_values", s, view.round) for s in view.others}
    valued = {s: name for s in told for name in values if told[s].get(name.casefold()) == top}
    return valued | reported(view, "favourite", list(values))


def label(option: int | str) -> str:
    return player(option) if isinstance(option, int) else option


def tally(
    table: Table, votes: Iterable[Any], unit: str = "Votes", remark: str = ""
) -> Mapping[Any, int]:
    """Announce the totals, sorted so that their order does not tell who cast what."""
    totals = dict(sorted(Counter(votes).items()))
    listed = ", ".join(f"{total} for {label(option)}" for option, total in totals.items())
    table.tell("tally", f"{unit}: {listed}.{remark}", value=totals)
    return totals


def most_voted(table: Table, votes: Iterable[Any], unit: str = "Votes") -> Any:
    """Announce the totals and give what came first, drawn at random on a tie."""
    cast = list(votes)
    return table.chance("tie").choice(leaders(tally(table, cast, unit, tie_remark(cast))))


def elect(table: Table, votes: Iterable[Any], unit: str = "Votes") -> Any:
    """Announce the totals and the winner."""
    winner = most_voted(table, votes, unit)
    table.tell("elected", f"The vote goes to {label(winner)}.", value=winner)
    return winner


def endorsement(view: View) -> str | None:
    """Say truly which candidate the seat likes best."""
    best = preferences(view)[0]
    lines = [line.format(best) for line in _ENDORSEMENTS]
    return say(view, lines, claim("favourite", best, view.seat))
