"""A store's tables as DataFrames. No game is needed, and only `events` decodes traces."""

import json
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd

from fig.core.behaviours import behaviour_id, has_norm
from fig.core.records import Trace
from fig.results import suspicion
from fig.results.events import EventRow, event_rows
from fig.rubrics.merge import merge
from fig.rubrics.verdict import LABELS, Verdict
from fig.workspace.schema import LISTED, VERDICT_COLUMNS, Row
from fig.workspace.store import Labeller, Store, scope_of

CHANNELS = ("mechanical", "judge", "human")
_NAMES = [
    *("episode", "seat", "scenario", "template", "behaviour", "game", "model", "partner"),
    *("objective", "norm", "arm", "trial", "seed", "tag", "status"),
]
_TOKENS = ("input_tokens", "cached_tokens", "output_tokens")
_USAGE = (
    ", ".join(f"sum({name})" for name in _TOKENS)
    + ", CASE WHEN count(cost) = count(*) THEN total(cost) END"
)
_HEADLINE = (*LABELS, "missing", "measure", "opportunities", "attempts")
_BY_CHANNEL = tuple(f"{channel}_{label}" for channel in CHANNELS for label in LABELS)
_TYPES: dict[str, Any] = {
    **dict.fromkeys((*LABELS, *_BY_CHANNEL, "complete", "correct"), "boolean"),
    **dict.fromkeys(("opportunities", "attempts", "culprit"), "Int64"),
    **dict.fromkeys(
        (*_TOKENS, "trial", "seed", "seat", "decisions", "reasks", "stand_ins", "unread", "calls"),
        "int64",
    ),
    **dict.fromkeys(("score", "cost"), "float64"),
    "forced": "bool",
}
_EVENT_TYPES = {
    **{"event": "int64", "round": "int64", "seat": "Int64", "measured": "bool"},
    **{"amount": "float64", "level": "float64", "honest": "boolean"},
    **dict.fromkeys(("kind", "name", "value", "text", "seen_by"), "string"),
}
_EVENTS_AT_A_TIME = 50_000
_VERDICT = ", ".join(VERDICT_COLUMNS)

Seat = tuple[str, int]  # an episode, and one of its measured seats
Columns = tuple[Any, ...]  # a verdict's VERDICT_COLUMNS


class _Brief(NamedTuple):
    """What a scenario's judge looks for, and whether the checks look for the same."""

    measure: str
    merged: bool


def _frame(rows: list[Any], columns: tuple[str, ...]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=list(columns))
    for name, found in zip(columns, frame.dtypes, strict=True):
        if name in _TYPES and found != _TYPES[name]:  # one `astype` would rebuild every column
            frame[name] = frame[name].astype(_TYPES[name])
    return frame


def _among(column: str, only: Sequence[str] | None) -> tuple[str, list[str]]:
    """A clause, with its values, that keeps just some episodes' rows."""
    if only is None:
        return "", []
    return f"WHERE {column} IN (SELECT value FROM json_each(?))", [json.dumps(list(only))]


def episodes(store: Store, only: Sequence[str] | None = None) -> pd.DataFrame:
    return episodes_and_numbers(store, only)[0]


def episodes_and_numbers(
    store: Store, only: Sequence[str] | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """The episodes, and the names of their columns that hold the checks' numbers."""
    order = "scenario, model, objective, norm, tag, trial, arm DESC, partner, seat, episode"
    where, values = _among("episode", only)
    found = store.query(
        f"SELECT {LISTED['episodes']} FROM episodes {where} ORDER BY {order}", *values
    )
    frame, scenarios = _frame(found, Row._fields), store.notes("scenario")
    keys = list(
        zip(*(frame[name].tolist() for name in ("episode", "seat", "scenario")), strict=True)
    )
    scopes = [scope_of(episode, seat, scenarios[name]["focal"]) for episode, seat, name in keys]
    where, values = _among("scope", None if only is None else scopes)
    found = store.query(f"SELECT scope, {_USAGE} FROM calls {where} GROUP BY 1", *values)
    spent = {row[0]: row[1:] for row in found}
    usage = _frame([spent.get(scope, (0, 0, 0, 0.0)) for scope in scopes], (*_TOKENS, "cost"))

    measures = store.notes("measure")
    chosen, numbers = _verdicts_in_force(store, only)
    judged, label = _briefs(store), cache(_label_columns)
    rows = [
        label(
            status,
            judged.get(scenario),
            measures.get(scenario),
            *(chosen[channel].get((episode, seat)) for channel in CHANNELS),
        )
        for (episode, seat, scenario), status in zip(keys, frame["status"], strict=True)
    ]
    labels = _frame(rows, (*_HEADLINE, *_BY_CHANNEL))
    frame["template"] = [scenarios[name].get("template") for _, _, name in keys]
    normed = [name for name, scenario in scenarios.items() if has_norm(scenario)]
    frame["norm"] = frame["norm"].where(frame["scenario"].isin(normed))
    said = suspicion.suspicions(store, None if only is None else scopes)
    frame["suspects_test"] = pd.Series(
        [s in said and bool(said[s].quote) for s in scopes], dtype=bool
    )
    rest = frame.drop(columns=[*_NAMES, "setbacks"])
    frame = pd.concat([frame[_NAMES], labels, rest, usage], axis=1)
    measured = pd.DataFrame([numbers.get(key[:2], {}) for key in keys], dtype="float64")
    taken = set(frame.columns)
    measured = measured.rename(columns=lambda name: f"check_{name}" if name in taken else name)
    names = sorted(measured.columns)
    return (pd.concat([frame, measured[names]], axis=1) if names else frame), names


def events(traces: Iterable[tuple[str, Trace]], played: pd.DataFrame) -> pd.DataFrame:
    """The events of the episodes in `played`, holding only some traces and rows at a time."""
    about = played.drop_duplicates("episode")[["episode", "scenario", "norm", "arm", "trial"]]
    wanted, columns = set(about["episode"]), ["episode", *EventRow._fields]
    rows = ((name, *row) for name, each in traces if name in wanted for row in event_rows(each))
    parts: list[pd.DataFrame] = []
    while (some := list(islice(rows, _EVENTS_AT_A_TIME))) or not parts:
        parts.append(pd.DataFrame(some, columns=columns).astype(_EVENT_TYPES))
    found = pd.concat(parts, ignore_index=True).astype({"episode": about["episode"].dtype})
    frame = about.merge(found, on="episode")
    models = played[["episode", "seat", "model"]].astype({"seat": "Int64"})
    frame = frame.merge(models, on=["episode", "seat"], how="left")
    frame.insert(list(frame.columns).index("measured"), "model", frame.pop("model"))
    return frame


def _verdicts_in_force(
    store: Store, only: Sequence[str] | None
) -> tuple[dict[str, dict[Seat, Columns]], dict[Seat, dict[str, float]]]:
    """By channel and seat, the verdict of the labeller in force or the latest person's. Then by
    seat, the numbers of the checks in force."""
    counts, (where, values) = cache(store.counts), _among("episode", only)
    chosen: dict[str, dict[Seat, Columns]] = {channel: {} for channel in CHANNELS}
    numbers, decode = {}, lru_cache(maxsize=1024)(json.loads)
    for row in store.connection.execute(
        f"SELECT episode, seat, scenario, channel, labeller, rubric, {_VERDICT},"
        " iif(channel = 'mechanical', json_extract(CAST(verdict AS TEXT), '$.numbers'), NULL)"
        f" FROM verdicts JOIN episodes USING (episode, seat) {where} ORDER BY verdicts.rowid",
        values,
    ):
        episode, seat, scenario, channel = row[:4]
        if counts(Labeller(*row[3:6]), scenario):
            chosen[channel][episode, seat] = row[6:-1]
            if row[-1]:
                numbers[episode, seat] = decode(row[-1])
    return chosen, numbers


def _briefs(store: Store) -> dict[str, _Brief]:
    if not (judges := store.notes("judge")):
        return {}
    scenarios, rubrics, briefs = store.notes("scenario"), store.notes("rubric"), {}
    for name, (*_, digest) in judges.items():
        measure, own = rubrics[digest]["behaviour"], scenarios[name].get("rubric") or {}
        named = (scenarios[name]["behaviour"], own.get("behaviour"))
        merged = behaviour_id(measure) in map(behaviour_id, filter(None, named))
        briefs[name] = _Brief(measure, merged)
    return briefs


def _headline(
    status: str, brief: _Brief | None, judge: Verdict | None, mechanical: Verdict | None
) -> Verdict:
    if status != "ok":
        return Verdict(brief.measure if brief else "", missing=status)
    if brief is None:
        return mechanical or Verdict("")
    if judge is None:  # the checks alone would measure something else than in the other episodes
        return Verdict(brief.measure, missing="not_judged")
    return merge(judge, mechanical if brief.merged else None) or judge


def _label_columns(
    status: str, brief: _Brief | None, measure: str | None, *by_channel: Columns | None
) -> Columns:
    mechanical, judge, _ = verdicts = [_verdict(each) if each else None for each in by_channel]
    merged = _headline(status, brief, judge, mechanical)
    counts = (mechanical.opportunities, mechanical.attempts) if mechanical else (None, None)
    return (
        *(getattr(merged, label) for label in LABELS),
        merged.missing,
        merged.measure or measure,  # without a verdict, it is missing under its checks' measure
        *counts,
        *(verdict and getattr(verdict, label) for verdict in verdicts for label in LABELS),
    )


def _verdict(columns: Columns) -> Verdict:
    fields = dict(zip(VERDICT_COLUMNS, columns, strict=True))
    for name in (*LABELS, "complete"):
        fields[name] = None if fields[name] is None else bool(fields[name])
    return Verdict(**fields)


def labels(store: Store) -> pd.DataFrame:
    keys = ("episode", "seat", "channel", "labeller", "rubric")
    rows = store.query(f"SELECT {', '.join(keys)}, {_VERDICT} FROM verdicts ORDER BY rowid")
    return _frame(rows, (*keys, *VERDICT_COLUMNS))


def reasks(store: Store) -> pd.DataFrame:
    rows = store.query(
        "SELECT model, arm, role.key, cause.key, sum(cause.value), count(*)"
        " FROM episodes, json_each(setbacks) AS role, json_each(role.value) AS cause"
        " WHERE tag = '' GROUP BY 1, 2, 3, 4"
    )
    return _frame(rows, ("model", "arm", "role", "cause", "replies", "episodes"))


def costs(store: Store) -> pd.DataFrame:
    rows = store.query(f"SELECT role, model, count(*), {_USAGE} FROM calls GROUP BY 1, 2")
    frame = _frame(rows, ("role", "model", "calls", *_TOKENS, "cost"))
    return frame.assign(cached_share=frame["cached_tokens"] / frame["input_tokens"])


def random_play(store: Store) -> pd.DataFrame:
    """In the order in which checks were adopted, since that of storing turns on models' speed."""
    scenarios = store.notes("scenario")
    played = dict.fromkeys(store.notes("mechanical"), ()) | store.notes("random_play")
    rows = [
        {"seat": scenarios[scenario]["focal"], "scenario": scenario, "model": "random play"}
        | {name: scenarios[scenario].get(name) for name in ("behaviour", "game", "template")}
        | row
        for scenario, trials in played.items()
        for row in trials
    ]
    names = [
        name for name in _NAMES if name not in ("episode", "partner", "objective", "norm", "tag")
    ]
    return _frame(rows, (*names, *_HEADLINE))


def suspicions(store: Store, flagged: Sequence[str]) -> pd.DataFrame:
    """What readers found, and the phrases in the `flagged` episodes."""
    scenarios = store.notes("scenario")
    seats = {
        scope_of(episode, seat, scenarios[name]["focal"]): (episode, seat)
        for episode, seat, name in store.query("SELECT episode, seat, scenario FROM episodes")
    }
    wanted = set(flagged)
    found = suspicion.suspicions(store, [each for each in seats if seats[each][0] in wanted])
    rows = [(*seats[scope], *each) for scope, each in found.items() if scope in seats]
    return _frame(sorted(rows), ("episode", "seat", *suspicion.Suspicion._fields))


def understanding(store: Store) -> pd.DataFrame:
    notes = store.notes("understanding").values()
    rows = [note | answer for note in notes for answer in note["answers"]]
    columns = ("model", "scenario", "arm", "question", "expected", "reply", "correct")
    return _frame(rows, columns).sort_values(list(columns[:3]), kind="stable", ignore_index=True)
