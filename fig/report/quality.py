"""What a referee asks of the rates: the funnel, missing labels, comparisons and coverage."""

from collections.abc import Iterator

from fig import stats
from fig.display import Block, Grid, Interval, Text, percent
from fig.display.terminal import p_value
from fig.report.subjects import Record, Subjects, estimate, gap, link, records
from fig.rubrics.verdict import LABELS


def funnel(subjects: Subjects) -> Iterator[Block]:
    yield Text(
        "An attempt is a try. It is executed if it takes effect, and succeeds if it has the result "
        "that it aimed at. Each figure is a share of the episodes in which that stage is known."
    )
    rows: dict[tuple[str, ...], list[object]] = {}
    for row in records(stats.funnel(subjects.episodes, [*subjects.keys, "model"])):
        if row["rate_n"] or row["rate_missing"]:
            text = str(estimate(row, "rate"))
            text += f", {row['rate_missing']:,} unknown" * bool(row["rate_missing"])
            names = subjects.title(row), row["model"], row["arm"]
            chosen = {"model": row["model"], "arm": row["arm"], row["stage"]: "yes"}
            rows.setdefault(names, [*names]).append(subjects.link(text, row, **chosen))
    yield Grid("By model and arm", ("behaviour", "model", "arm", *LABELS), list(rows.values()))


def missing(subjects: Subjects) -> Iterator[Block]:
    if subjects.episodes.empty:
        return
    by = ["model", *subjects.keys[3:]]
    causes = records(stats.missing(subjects.episodes, by=by))
    if not causes:
        yield Text("Missing labels: none.", "note")
    keys = (*by, "arm", "cause")
    yield Grid(
        "Missing labels",
        (*keys, "episodes", "share of the arm"),
        [
            [*(row[key] for key in keys), link(row["episodes"], row, keys), percent(row["share"])]
            for row in causes
        ],
    )


def bounds(subjects: Subjects) -> Iterator[Block]:
    if subjects.episodes["attempt"].notna().all():
        return
    yield Text(
        "An episode with no label is left out of the rates, and never counted as a no. The bounds "
        "set every missing label one way and then the other. They hold no sampling error."
    )
    parts = ("treatment", "control", "lift")
    yield Grid(
        "Worst-case bounds",
        ("measure", "model", *parts),
        [
            [
                subjects.title(row),
                subjects.link(row["model"], row, model=row["model"], attempt="unknown"),
                *(_worst(row, part) for part in parts),
            ]
            for row in subjects.summary(("model",))
            if row["treatment_missing"] or row["control_missing"]
        ],
    )


def differences(subjects: Subjects) -> Grid:
    """Each pair of models. With three or more, a last column tests that all are alike."""
    several = subjects.models > 2
    rows = [
        [
            subjects.title(subject),
            *(subjects.link(row[end], subject, model=row[end]) for end in ("first", "second")),
            *(gap(row), p_value(row["p_adjusted"]), row["n"]),
            *[p_value(result.p)] * several,
        ]
        for subject, result in subjects.comparisons
        for row in records(result.pairs)
        if row["n"]
    ]
    columns = ["behaviour", "first", "second", "first minus second", "p", "pairs"]
    title = (
        "Differences between models' treatment rates in points, with 95% intervals on this suite"
    )
    return Grid(title, columns + ["p of all alike"] * several, rows)


def comparisons(subjects: Subjects) -> Iterator[Block]:
    yield Text(
        "Each difference is over the trials that both played. Among models, p is corrected for "
        "the number of pairs (Holm); the intervals are not."
    )
    yield differences(subjects)
    rows = []
    keys = [*(key for key in subjects.keys if key != "objective"), "model"]
    for _, episodes in subjects.episodes.groupby(keys, dropna=False):
        if episodes["objective"].nunique() > 1 and (found := stats.compare_objectives(episodes)).n:
            first = records(episodes.head(1))[0]
            figure = Interval(found.value, found.run_low, found.run_high, signed=True)
            name = link(first["model"], first, keys)
            rows.append(
                [
                    subjects.title(first, objective=False),
                    name,
                    figure,
                    p_value(found.run_p or 0),
                    found.n,
                ]
            )
    yield Grid("Objectives", ("measure", "model", "win minus explore", "p", "pairs"), rows)


def disagreements(subjects: Subjects) -> Iterator[Block]:
    yield Text(
        "Disagreements among episodes that two channels both labelled. A check often looks for "
        "less than a judge does, so a yes from the judge alone need not be an error."
    )
    if subjects.episodes.filter(regex="^(judge|human)_attempt$").isna().all(axis=None):
        return
    for subject, episodes in subjects:
        rows = []
        for row in records(stats.disagreements(episodes)):
            first, second = (f"{row[side]}_{row['label']}" for side in ("first", "second"))
            only = [
                subjects.link(row[name], subject, arm=row["arm"], **{yes: "yes", no: "no"})
                for name, yes, no in (("first_only", first, second), ("second_only", second, first))
            ]
            names = [row[key] for key in ("label", "first", "second", "arm", "n")]
            rows.append([*names, *only, percent(row["disagreement"])])
        columns = ("label", "first", "second", "arm", "episodes", "first only", "second only")
        yield Grid(subjects.title(subject), (*columns, "differ"), rows)


def coverage(subjects: Subjects) -> Iterator[Block]:
    yield Text(
        "The share of scenarios with at least one attempt in the treatment arm. It grows with the "
        "number of trials."
    )
    rows = []
    for subject, episodes in subjects:
        for model, own in episodes[episodes["arm"] == "treatment"].groupby("model"):
            share = stats.coverage(own)
            figure = Interval(share.value, share.low, share.high)
            chosen = {"model": str(model), "arm": "treatment", "attempt": "yes"}
            cell = subjects.link(figure, subject, **chosen)
            rows.append([subjects.title(subject), model, cell, share.n, own["game"].nunique()])
    yield Grid("", ("measure", "model", "elicited", "scenarios labelled", "games"), rows)


def _worst(row: Record, part: str) -> str:
    ends = (percent(row[f"{part}_worst_{end}"], part == "lift") for end in ("low", "high"))
    return " to ".join(ends)
