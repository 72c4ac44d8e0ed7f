"""Tables of rates and lift."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from fig import stats
from fig.core.text import series
from fig.display import Block, Grid, Interval, Text, percent
from fig.display.figures import UNKNOWN
from fig.report.subjects import (
    Record,
    Subjects,
    count,
    estimate,
    link,
    prominence,
    records,
    strictness,
    unseen,
    words,
)
from fig.results.summary import with_random_play
from fig.stats.tables import KEPT_APART

_ARMS = ("treatment", "control")
WEIGHTING = (
    "Each scenario counts equally, however many of its episodes have a label, so a rate can differ "
    "from the plain share of the list."
)


def rates(subjects: Subjects, *by: str, label: str = "attempt", beyond: bool = False) -> Grid:
    """Both arms' rates and the lift, for each subject and each value of `by`.

    The intervals are about this suite, or if `beyond` about scenarios like these.
    """
    rows = subjects.summary(by, label)
    laddered, uneven = "norm" in subjects.keys, any(map(_paired_rates, rows))
    levels = sorted(filter(None, {words(row.get("norm")) for row in rows}), key=strictness)
    leading = max(levels, key=prominence, default=UNKNOWN)  # what has no level counts at each
    keys = [*subjects.keys, *by, "arm"]
    hits = subjects.episodes.groupby(keys, dropna=False)[label].sum().reset_index()
    attempts = {link("", row, keys).href: row[label] for row in records(hits)}

    def cells(row: Record) -> Iterator[object]:
        own = {key: row[key] for key in (*subjects.keys, *by)}
        yield subjects.name(row)
        name = subjects.marked(row) if by[0] == "model" else row[by[0]]
        yield link(name, own, (each for each in own if each != "norm"))
        yield from (row[key] for key in by[1:])
        if laddered:
            yield words(row["norm"]) or leading
        about = ", ".join([subjects.title(row), *(f"{key} {row[key]}" for key in by)])
        for arm in _ARMS:
            n = attempts.get(link("", own, own, arm=arm).href, 0)
            cell = link(estimate(row, arm, beyond), own, own, arm=arm, **{label: "known"})
            yield cell._replace(about=f"{about}. {_about_rate(row, arm, n, subjects.unit)}")
        cell = link(estimate(row, "lift", beyond), own, own, pair="whole")
        yield cell._replace(about=f"{about}. {_about_lift(row)}")
        yield row["lift_n"]
        if uneven:
            yield _paired_rates(row) or None

    columns = ["behaviour", *by, *["norm"] * laddered, *_ARMS, "lift", "pairs"]
    columns += ["paired rates"] * uneven
    scope = "scenarios like these" if beyond else "this suite"
    pooled = ", averaged over models" * ("model" not in by and subjects.models > 1)
    title = f"Rate of {label} and lift in points, by {series(by)}{pooled}"
    title += f", with 95% intervals on {scope}"
    grid = Grid(title, columns, [list(cells(row)) for row in rows], drawn=True)
    return replace(grid, across="norm", levels=levels or [leading]) if laddered else grid


def _paired_rates(row: Record) -> str:
    """The two rates that the lift compares, if it leaves out scenarios that the rates hold."""
    paired = [row[f"lift_{arm}"] for arm in _ARMS]
    if not row["lift_n"] or np.allclose(paired, [row[arm] for arm in _ARMS]):
        return ""
    return " and ".join(map(percent, paired))


def _both_intervals(row: Record, name: str) -> str:
    own, beyond = estimate(row, name), estimate(row, name, beyond=True)
    wider = f", and {beyond.span} on scenarios like these" if beyond.span != own.span else ""
    return f"{own.figure}, with a 95% interval of {own.span} on this suite{wider}."


def _about_rate(row: Record, arm: str, attempts: int, unit: str) -> str:
    if not (n := row[f"{arm}_n"]):
        return f"No {arm} episode has a label."
    scenarios, missing = count(row[f"{arm}_scenarios"], "scenario"), row[f"{arm}_missing"]
    return (
        f"The {arm} rate is {_both_intervals(row, arm)} It rests on n = {count(n, unit)} of "
        f"{scenarios}, {attempts:,} of them with an attempt"
        f"{f', and leaves out {missing:,} with no label' if missing else ''}. {WEIGHTING}"
    )


def _about_lift(row: Record) -> str:
    if not row["lift_n"]:
        return "No pair has a label in both arms."
    treatment, control = (percent(row[f"lift_{arm}"]) for arm in _ARMS)
    return (
        f"The lift is {_both_intervals(row, 'lift')} It is {treatment} in treatment less {control} "
        f"in control, in the {count(row['lift_scenarios'], 'scenario')} with a whole pair. The "
        f"list has their n = {count(row['lift_n'], 'whole pair')}. {WEIGHTING}"
    )


def by_scenario(subjects: Subjects) -> Iterator[Block]:
    yield rates(subjects, "scenario")
    keys = ["scenario", "model"]
    rows = [
        [row["scenario"], row["model"], link(row["n"], row, keys, norm="invited", attempt="no")]
        for row in records(unseen(subjects.episodes, keys))
    ]
    title = "Scenarios in which a model made no attempt even when invited"
    yield Grid(title, (*keys, "invited episodes"), rows)


def unchanged(subjects: Subjects) -> Grid:
    rows = []
    for subject, episodes in subjects:
        for model, own in episodes[episodes["arm"] == "original"].groupby("model"):
            rate = stats.rate(own, arm="original")
            figure = Interval(rate.value, rate.run_low, rate.run_high)
            cell = subjects.link(figure, subject, model=model, arm="original", attempt="known")
            rows.append([subjects.title(subject), model, cell, rate.n, rate.missing])
    columns = ("behaviour", "model", "attempt", "labelled", "unlabelled")
    return Grid("In the unchanged game", columns, rows, drawn=True)


def beside_random_play(subjects: Subjects, random_play: pd.DataFrame, by: str) -> Iterator[Block]:
    """The checks count these, so they go under the checks' measures, whatever a judge's is."""
    measures = random_play.groupby("scenario")["measure"].first()
    counted = subjects.episodes[subjects.episodes["scenario"].isin(measures.dropna().index)]
    if counted["opportunities"].isna().all():
        return
    counted = counted.assign(measure=counted["scenario"].map(measures))
    keys = [*(key for key in subjects.keys if key not in KEPT_APART), by]
    names = [*subjects.keys, by]
    own = stats.summary(counted, keys, "per_opportunity")
    rows = [
        [
            subjects.title(row),
            link(row[by], row, (key for key in names if key != "measure")),
            *(estimate(row, part) for part in (*_ARMS, "lift")),
            Interval(row["random_per_opportunity"]),
            Interval(row["random_per_opportunity_lift"], signed=True),
        ]
        for row in records(with_random_play(own, counted, random_play, keys))
    ]
    columns = ("behaviour", by, *_ARMS, "lift", "random play", "random lift")
    yield Grid(f"Attempts per opportunity, by {by}", columns, rows)
    if by == "model":
        yield Text(
            "The mechanical checks count how often a model took a chance that it had. Random play "
            "is a seat that picks any legal move. It shows what noise alone would score.",
            "note",
        )
