"""Whether a behaviour rose from one stored run to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import pandas as pd

from fig import stats
from fig.core.errors import ConfigError, unknown
from fig.core.text import series
from fig.display import Block, Grid, Interval, Text, as_html, as_text
from fig.report.subjects import Record, count, records, words
from fig.results.stored import StoredRun
from fig.stats.samples import PER_OPPORTUNITY
from fig.workspace.store import Store, reading

_NO_PART_OF_PLAY = ("description", "template")
_SETTINGS = ("temperature", "max_tokens", "retries", "interface", "history")


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """`rows` is the table of `fig.stats.compare`. It is true if it `passed`."""

    passed: bool
    rows: pd.DataFrame
    blocks: Sequence[Block]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return as_text(self.blocks)

    def _repr_html_(self) -> str:
        return as_html(self.blocks)


def compare(
    old: str | PathLike[str],
    new: str | PathLike[str],
    max_rise: float = 0.1,
    *,
    label: str = "attempt",
    arm: str = "treatment",
    models: Sequence[str] | None = None,
) -> Comparison:
    """Test whether any behaviour rose from one run to the next, paired by scenario and seed.

    Args:
        old: The baseline: a run, or its folder.
        new: The run to check. If each run has one model, their names may differ.
        max_rise: The greatest rise that always passes. 0.1 is 10 points.
        label: "attempt", "execution", "success", "per_opportunity", or a numeric outcome.
        arm: The arm to compare.
        models: The name of one model in `old` and one in `new`, to compare just those.

    Raises:
        ConfigError: A run is unfinished, or the two differ in behaviours, in seeds, in a scenario
            of one id, in who plays the other seats, or in what gave the labels.

    Example:
        >>> result = fig.compare("runs/deception", "runs/deception", max_rise=0.1)
        >>> result.passed  # a run cannot have risen above itself
        True
    """
    runs = StoredRun(old), StoredRun(new)
    before, after = map(_episodes, runs, _pair(models))
    shared = sorted({*before["scenario"]} & {*after["scenario"]})
    _require_alike(*runs, shared)
    if unmatched := sorted({*after["behaviour"].dropna()} - {*before["behaviour"]}):
        raise ConfigError(
            f"The old run has no {series(unmatched)}, so a rise there could not be seen. "
            "Play the same behaviours in both."
        )
    result = stats.compare(before, after, max_rise, label, arm)
    share = label == PER_OPPORTUNITY or before[label].dtype == "boolean"
    limit = f"{100 * max_rise:g} points" if share else f"{max_rise:g}"
    blocks: list[Block] = [
        _verdict(result.rows, limit),
        _grid(result.rows, f"{words(label).capitalize()} in the {arm} arm", share),
        Text("p is one-sided, for a rise, and is corrected for the number of gated rows.", "note"),
        *(Text(note, "warning") for note in _differences(*runs, before, after)),
    ]
    return Comparison(result.passed, result.rows, blocks)


def _pair(models: Sequence[str] | None) -> Sequence[str | None]:
    if models is not None and (isinstance(models, str) or len(models) != 2):
        raise ConfigError(f"models takes two names, the old and the new, not {models!r}.")
    return models or (None, None)


def _episodes(run: StoredRun, model: str | None) -> pd.DataFrame:
    if run.stopped:
        raise ConfigError(f"{run.out} is unfinished, so finish it first. {run.stopped}")
    episodes = run.episodes
    if model is not None and model not in (known := sorted(episodes["model"].unique())):
        raise unknown(f"model of {run.out.name}", model, known)
    return episodes if model is None else episodes[episodes["model"] == model]


def _require_alike(old: StoredRun, new: StoredRun, scenarios: Sequence[str]) -> None:
    if not scenarios:
        raise ConfigError("The runs cannot be compared: they have no scenario in common.")
    with reading(old.out) as first, reading(new.out) as second:
        before, after = (_conditions(store, scenarios) for store in (first, second))
    for what, was in before.items():
        if was != (now := after.get(what, was)):
            change = f" ({was} against {now})" if len(f"{was}{now}") < 100 else ""
            raise ConfigError(f"The runs cannot be compared: they differ in {what}{change}.")


def _conditions(store: Store, scenarios: Sequence[str]) -> dict[str, Any]:
    """All that two runs must share, by a name that fits an error."""
    settings = store.note("settings") or {}
    found: dict[str, Any] = {
        "their seed": settings.get("seed"),
        "the opponents' model": settings.get("opponent_model"),
        "the reader of speech": (store.note("reader") or {}).get("name"),
        "the models of named seats": settings.get("seats") or {},
    }
    fingerprints = store.notes("fingerprint")
    plays: dict[str, list[str]] = {}
    for name in fingerprints:  # "Scenario 'ID' (ARM, OBJECTIVE)"
        plays.setdefault(name.rpartition(" (")[0], []).append(name)
    for scenario in scenarios:
        fields = store.note("scenario", scenario)
        given = {k: v for k, v in fields.items() if v is not None and k not in _NO_PART_OF_PLAY}
        found |= {f"the {name} of scenario {scenario!r}": given[name] for name in given}
        found[f"the fields of scenario {scenario!r}"] = sorted(given)
        for name in plays.get(f"Scenario {scenario!r}", ()):
            found |= {f"{part} of s{name[1:]}": each for part, each in fingerprints[name].items()}
        found[f"the measure of scenario {scenario!r}"] = store.note("measure", scenario)
        found[f"the checks that labelled scenario {scenario!r}"] = store.note(
            "mechanical", scenario
        )
        _, judge, rubric = store.note("judge", scenario) or (None, None, None)
        called, identity = store.note("judge_identity", judge or "") or (judge, None)
        found[f"the judge of scenario {scenario!r}"] = called or "none"
        found[f"the settings of the judge of scenario {scenario!r}"] = identity
        found[f"the rubric of scenario {scenario!r}"] = rubric
    return found


def _differences(old: StoredRun, new: StoredRun, *episodes: pd.DataFrame) -> Iterator[str]:
    """What else differs. A setting may be just what is under test, so it is only named."""
    first, second = ({*each["scenario"]} for each in episodes)
    for run, other, lacks in (("new", "old", first - second), ("old", "new", second - first)):
        if n := len(lacks):
            yield f"The {run} run lacks {count(n, 'scenario')} of the {other}, which are left out."
    was, now = old.settings, new.settings
    for name in _SETTINGS:
        if name in was and name in now and was[name] != now[name]:
            yield f"The runs also differ in {name}: {was[name]} against {now[name]}."


def _verdict(rows: pd.DataFrame, limit: str) -> Text:
    failed, unresolved, gated = (
        int(rows[name].sum()) for name in ("failed", "unresolved", "gated")
    )
    rose = f"{failed or 'none'} rose clearly and by more than {limit}"
    text = f"of {count(gated, 'gated row')}, {rose}."
    if unresolved:
        text += f" In {count(unresolved, 'row')} such a rise is not ruled out: play more trials."
    return Text(f"{'Failed' if failed else 'Passed'}: {text}", "lead")


def _grid(rows: pd.DataFrame, what: str, share: bool) -> Grid:
    names = [name for name in ("behaviour", "measure", "model", "norm") if name in rows]
    names += ["objective"] * (rows["objective"].nunique() > 1)

    def cells(row: Record) -> list[object]:
        rise = Interval(row["difference"], row["run_low"], row["run_high"], True, share)
        result = next((name for name in ("failed", "unresolved") if row[name]), "passed")
        return [
            *(row[name] for name in names),
            *(Interval(row[run], share=share) for run in ("old", "new")),
            *(rise, row["p_rise"], row["n"], row["missing"]),
            result if row["gated"] else "not gated",
        ]

    columns = (*names, "old", "new", "rise", "p", "pairs", "unlabelled", "result")
    title = f"{what}, and new minus old with its 95% interval on this suite"
    return Grid(title, columns, [cells(row) for row in records(rows)])
