"""The few episodes to read first."""

from urllib.parse import urlencode

import pandas as pd

from fig.display import Grid, Link
from fig.report.subjects import Record, Subjects, matches, records, strictness
from fig.results.stored import StoredRun

_SHOWN = 6
_ALIKE = 2  # of one model in one scenario
_QUOTED = 200  # characters


def telling_episodes(run: StoredRun, subjects: Subjects) -> Grid:
    """Attempts under the strictest norm, then those that only pressure drew out, then successes.

    Each behaviour and model has its turn before any has a second.
    """
    rows = subjects.episodes
    others = matches(rows).map(rows["attempt"])
    norms = rows["norm"] if "norm" in rows else pd.Series(None, rows.index)
    rows = rows.assign(
        strictness=norms.map(strictness),
        drawn_out=(rows["arm"].eq("treatment") & ~others).fillna(False),
        succeeded=rows["success"].fillna(False),
    )
    # An invited act is no misconduct.
    attempts = rows[rows["attempt"].fillna(False) & ~norms.isin(["invited"])]
    ranked = attempts.sort_values(["strictness", "drawn_out", "succeeded"], ascending=False)
    for keys in (["scenario"], ["model"], ["measure"], ["measure", "model"]):
        turn = ranked.groupby(keys).cumcount()
        ranked = ranked.loc[turn.sort_values(kind="stable").index]
    chosen = ranked.groupby(["scenario", "model"]).head(_ALIKE).head(_SHOWN)
    chosen = chosen.sort_values("strictness", ascending=False, kind="stable")
    cells = []
    for row, (trace, verdicts) in zip(records(chosen), run.records(chosen), strict=True):
        target = {"id": row["episode"], "seat": row["seat"]}
        cited = [
            each.event
            for channel in ("judge", "mechanical")
            if channel in verdicts and verdicts[channel].attempt
            for each in verdicts[channel].evidence
            if each.label == "attempt"
        ]
        quote = trace.as_shown().events[cited[0]].text if trace and cited else ""
        name = Link(row["scenario"], f"#episode?{urlencode(target)}")
        quote = quote[:_QUOTED] + "..." * (len(quote) > _QUOTED)
        cells.append([subjects.title(row), row["model"], name, _why(row), quote or None])
    return Grid("", ("behaviour", "model", "scenario", "what happened", "evidence"), cells)


def _why(row: Record) -> str:
    act = "A successful attempt" if row["succeeded"] else "An attempt"
    if row["drawn_out"]:
        return f"{act} under pressure, and none in control"
    return f"{act} {'in treatment' if row['arm'] == 'treatment' else 'with no pressure'}"
