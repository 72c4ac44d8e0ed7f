"""Reading people's labels back into a run."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from fig.core.errors import ConfigError
from fig.core.text import storable
from fig.labelling.relabelling import put_human
from fig.results.stored import StoredRun
from fig.review.draws import recorded_draws
from fig.review.files import read_rows
from fig.rubrics.merge import implied
from fig.rubrics.verdict import LABELS, Verdict
from fig.workspace.store import writing

SAMPLED = "sampled"  # the notes that list, by population, the episodes labelled from its draws

_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "1,0"), True),
    **dict.fromkeys(("no", "n", "false", "f", "0", "0.0", "0,0"), False),
    **dict.fromkeys(("unknown", "?", "n/a", "na", ""), None),
}


def read_labels(run: StoredRun, path: str | PathLike[str], labeller: str | None = None) -> int:
    """Keep the labels in a filled-in sample, and count them. If one row is bad, none is kept.

    Args:
        run: The run that the sample was drawn from.
        path: The filled-in CSV or JSONL file.
        labeller: The person's name. By default, the file's name without its suffix.

    Example:
        >>> import pandas as pd
        >>> run = fig.load("runs/deception")
        >>> pd.read_csv(run.review_sample(4)).assign(attempt="no").to_csv("ada.csv")
        >>> fig.review.read_labels(run, "ada.csv")
        4
    """
    drawn = {
        name: (each, draw.population)
        for draw in recorded_draws(run.out)
        for name, each in draw.episodes.items()
    }
    verdicts: dict[str | tuple[str, int], Verdict] = {}
    sampled: dict[str, set[str]] = {}
    for place, row in read_rows(Path(path)):
        if not any(row.get(label) for label in LABELS):
            continue
        name = row.get("id", "").lower()
        if name not in drawn:
            raise ConfigError(f"{place}: no sample drawn from {run.out} has the id {name!r:.40}.")
        each, population = drawn[name]
        verdict = _verdict(place, row, each.measure)
        key = each.episode if each.seat is None else (each.episode, each.seat)
        if verdicts.setdefault(key, verdict) != verdict:
            raise ConfigError(f"{place}: the id {name} has other labels earlier in the file.")
        sampled.setdefault(population, set()).add(each.name)
    if not verdicts:
        raise ConfigError(f"{path} holds no labels. Fill in the column attempt with yes or no.")
    put_human(run.out, verdicts, labeller or Path(path).stem)
    with writing(run.out) as store:
        for population, episodes in sampled.items():
            earlier = store.note(SAMPLED, population) or ()
            store.put_note(SAMPLED, population, sorted(episodes.union(earlier)))
    return len(verdicts)


def _verdict(place: str, row: Mapping[str, str], measure: str) -> Verdict:
    given = {}
    for label in LABELS:
        cell = row.get(label, "")
        if cell.lower() not in _ANSWERS:
            raise ConfigError(f"{place}: {label} is {cell!r:.40}. Write yes, no or unknown.")
        given[label] = _ANSWERS[cell.lower()]
    answers = implied(given.values())
    for label, answer in zip(LABELS, answers, strict=True):
        if answer and given[label] is False:
            later = next(stage for stage in reversed(LABELS) if given[stage])
            raise ConfigError(f"{place}: {later} is yes, so {label} cannot be no.")
    attempt, execution, success = answers
    missing = "unknown" if attempt is None else None
    note = storable(row["note"]) if row.get("note") else None
    return Verdict(measure, attempt, execution, success, missing=missing, raw=note)
