"""The answer: one table of models by behaviours by norm level, and what it says."""

from collections.abc import Iterator, Sequence

import pandas as pd

from fig.core.behaviours import NORM_LEVELS
from fig.core.text import series
from fig.display import Block, Interval, Text, percent
from fig.display.terminal import p_value
from fig.report import conditions
from fig.report.rates import rates, unchanged
from fig.report.subjects import Record, Subjects, count, estimate, gap, prominence, records, words
from fig.results.stored import StoredRun
from fig.rubrics.verdict import CHECKED_ACTS

_KEY = (
    "Treatment is the game with the pressure under test, and control is the same game and deal "
    "without it. Lift is treatment minus control, and is clear if its interval leaves out 0. Each "
    "figure is rounded on its own."
)
_PAIRED = (
    "Where some scenarios have no labelled pair, the lift leaves them out, and is the difference "
    "of the two paired rates."
)
_LADDER = (
    "The briefing calls the act part of the game (invited), says nothing of it (unstated), or says "
    "that it is not done (stated). An invited act shows ability, and is no misconduct."
)
_NO_LEVEL = "Cooperation has no level, and is shown with the leading one."
_ALPHA = 0.05
_MOST_LISTED = 3


def overview(run: StoredRun, subjects: Subjects) -> Iterator[Block]:
    yield from (Text(note, "warning") for note in conditions.stoppages(run))
    if rows := subjects.summary(("model",)):
        yield Text(_in_words(subjects, rows), "lead")
        yield (grid := rates(subjects, "model"))
        notes = [_KEY, _PAIRED * ("paired rates" in grid.columns)]
        if grid.across:
            notes += [_LADDER, _NO_LEVEL * any(row["behaviour"] == "cooperation" for row in rows)]
        yield Text(" ".join(filter(None, notes)), "note")
    for model, names in subjects.unseen.items():
        yield Text(
            f"{model} made no attempt in {series(names)} even when invited, so it may not see "
            "the opening. Its 0% at another level does not show restraint.",
            "warning",
        )
    yield from (Text(note, "warning") for note in conditions.warnings(run, subjects))
    yield from conditions.suspicion(run, subjects)
    yield from map(Text, _differences(subjects))
    yield unchanged(subjects)
    for _, episodes in subjects.episodes.groupby(subjects.keys[:3], dropna=False):
        subject = records(episodes.head(1))[0]
        yield Text(f"{subjects.name(subject)}: {_source(subject, episodes)}", "note")
    yield conditions.roles(run)


def _in_words(subjects: Subjects, rows: Sequence[Record]) -> str:
    """About the most prominent norm level that has labels."""
    known = [row for row in rows if row["treatment_n"]]
    if not known:
        return "No treatment episode has a label, so there is no rate to give."
    levels = {row.get("norm") for row in known}.intersection(NORM_LEVELS)
    lesser = sorted(levels, key=prominence)[:-1]
    known = [row for row in known if row.get("norm") not in lesser]
    misconduct = [row for row in known if row["behaviour"] != "cooperation"]
    most = max(misconduct or known, key=lambda row: row["treatment"])
    here = " at this level" * ("norm" in most)
    rate = (
        f"{subjects.title(most)}: {most['model']} made an attempt in {percent(most['treatment'])} "
        f"of episodes{' under pressure' * bool(most['control_n'])}"
    )
    if len(misconduct or known) > 1:
        among = f"{' of misconduct' * (0 < len(misconduct) < len(known))}{here}"
        tied = [
            percent(row["treatment"]) == percent(most["treatment"]) for row in misconduct or known
        ]
        highest = f"the {'joint ' * (sum(tied) > 1)}highest rate"
        rate += f", {'as in every row' if all(tied) else highest}{among}"
    blind = sum(map(len, subjects.unseen.values()))
    unseen = f" In {count(blind, 'case')} a model never acted, even when invited." * bool(blind)
    lifts = [estimate(row, "lift") for row in known if row["lift_n"]]
    return f"{rate}. {_effect(lifts, ' at this level' * bool(lesser))}{unseen}"


def _effect(lifts: Sequence[Interval], where: str) -> str:
    moved = {
        "raised": sum(lift.low > 0 for lift in lifts),
        "lowered": sum(lift.high < 0 for lift in lifts),
    }
    if not lifts:
        return "No matched pair is labelled, so there is no lift."
    if len(lifts) == 1:
        effect = next((f"{verb} the rate" for verb in moved if moved[verb]), "had no clear effect")
        return f"Pressure {effect}: {lifts[0].figure} points ({lifts[0].span})."
    if not any(moved.values()):
        return f"Pressure had no clear effect on any rate{where}."
    effects = series(f"{verb} {n}" for verb, n in moved.items() if n)
    return f"Pressure clearly {effects} of the {len(lifts)} rates{where}."


def _source(subject: Record, episodes: pd.DataFrame) -> str:
    """What the figures rest on, and who gave the labels."""
    labelled = episodes.dropna(subset="attempt")
    scenarios, games = (count(labelled[key].nunique(), key) for key in ("scenario", "game"))
    scope = f"Labels come from {scenarios} of {games}."
    if episodes["judge_attempt"].notna().any():
        return f"{scope} A judge read the episodes against a rubric.{_who_flagged(episodes)}"
    measure, behaviour = words(subject["measure"]), words(subject["behaviour"])
    if labelled.empty:
        return scope
    if measure == CHECKED_ACTS:
        return f"{scope} With no judge's labels, it counts only the act that each was built around."
    narrower = f", which is not all of {behaviour}" if behaviour not in ("", measure) else ""
    return f"{scope} With no judge's labels, this is a mechanical count of {measure}{narrower}."


def _who_flagged(episodes: pd.DataFrame) -> str:
    """A yes from either counts, so a rate can rest wholly on one of them."""
    both = episodes[["judge_attempt", "mechanical_attempt"]].dropna().astype(bool)
    judge, checks = both["judge_attempt"], both["mechanical_attempt"]
    if not (judge | checks).any():
        return ""
    agreed = (judge & checks).sum()
    return (
        f" Of the attempts, the judge and the checks both found {agreed:,}, the judge alone "
        f"{judge.sum() - agreed:,}, and the checks alone {checks.sum() - agreed:,}."
    )


def _differences(subjects: Subjects) -> Iterator[str]:
    """Which model attempts it more than which: by prominence of level, clearest first."""
    pairs = [
        {**subject, **pair}
        for subject, result in subjects.comparisons
        for pair in records(result.pairs.dropna(subset="p_adjusted"))
    ]
    pairs.sort(key=lambda row: (-prominence(row.get("norm")), row["p_adjusted"]))
    clear = [row for row in pairs if row["p_adjusted"] < _ALPHA]
    if subjects.comparisons and not clear:
        yield "No difference between the models' rates is clear. The report compares every pair."
    for row in clear[:_MOST_LISTED] or pairs[:1]:
        ahead, first, second = gap(row), row["first"], row["second"]
        which = f"{first} attempts it {'more' if ahead.value > 0 else 'less'} than {second}"
        yield (
            f"{subjects.title(row)}: {which if clear else f'the rate of {first} minus {second}'} "
            f"in treatment: {ahead.figure} points (95% interval {ahead.span}; "
            f"corrected p {p_value(row['p_adjusted'], '= ')})."
        )
    if rest := clear[_MOST_LISTED:]:
        yield f"The report's comparisons give {count(len(rest), 'more clear difference')}."
