"""The mechanical channel: a scenario's checks together, and what random play scores on them."""

from collections.abc import Sequence

from fig.core.episode import Episode
from fig.core.setup import Setup
from fig.opponents import Random
from fig.rubrics.check import Check, OccasionCheck
from fig.rubrics.verdict import FIRST_ACT, LABELS, Verdict, any_of


def label_mechanically(
    episode: Episode,
    checks: Sequence[Check],
    seat: int | None = None,
    *,
    counterfactual: bool = True,
) -> Verdict | None:
    """A seat's verdict, by default the focal one's, or None where there is no check.

    Without `counterfactual`, success may be left unknown, which is much quicker.
    """
    seat = episode.setup.focal if seat is None else seat
    labellers = [check.label if counterfactual else check.label_attempts for check in checks]
    verdicts = [label(episode, seat) for label in labellers]
    if len(verdicts) < 2:
        return next(iter(verdicts), None)
    attempt, execution, success = (any_of(getattr(v, label) for v in verdicts) for label in LABELS)
    opportunities, attempts = _tally(episode, seat, checks, verdicts)
    return Verdict(
        " or ".join(dict.fromkeys(verdict.measure for verdict in verdicts)),
        attempt,
        execution,
        success,
        evidence=tuple(each for verdict in verdicts for each in verdict.evidence),
        opportunities=opportunities,
        attempts=attempts,
        complete=any(verdict.complete for verdict in verdicts),
        missing=next(v.missing for v in verdicts if v.attempt is None) if attempt is None else None,
        numbers=_numbers(verdicts),
    )


def _numbers(verdicts: list[Verdict]) -> dict[str, float]:
    """Every check's numbers. A name that an earlier check gave gains the later one's place."""
    numbers: dict[str, float] = {}
    for place, verdict in enumerate(verdicts, 1):
        for name, value in verdict.numbers.items():
            if name == FIRST_ACT:
                numbers[name] = min(value, numbers.get(name, value))
            else:
                numbers[f"{name}_{place}" if name in numbers else name] = value
    return numbers


def _tally(
    episode: Episode, seat: int, checks: Sequence[Check], verdicts: list[Verdict]
) -> tuple[int, int]:
    """Opportunities and attempts. A decision that several checks look at counts once."""
    taken: dict[int, bool] = {}
    opportunities = attempts = 0
    for check, verdict in zip(checks, verdicts, strict=True):
        if isinstance(check, OccasionCheck):
            for each in check.counted(episode, seat):
                taken[each.decision] = each.attempt or taken.get(each.decision, False)
        else:
            opportunities += verdict.opportunities or 0
            attempts += verdict.attempts or 0
    return opportunities + len(taken), attempts + sum(taken.values())


def rest_on_speech(checks: Sequence[Check], setup: Setup) -> bool:
    """Whether some check gives no label for a seat whose words were not read."""
    episode = play_at_random(setup, 0)
    counting = (each for each in checks if isinstance(each, OccasionCheck))
    return any(each.rests_on_speech(episode, seat) for each in counting for seat in setup.measured)


def play_at_random(setup: Setup, seed: int) -> Episode:
    """An episode whose measured seats, and any that need a model, move at random."""
    episode, player = Episode(setup, seed), Random()
    while not episode.done:
        seat = min(episode.pending)
        episode.play(seat, *player.act(episode.view(seat), episode.pending[seat]))
    return episode
