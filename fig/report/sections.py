"""Which blocks the terminal, a notebook and the page each show, and in what order."""

from collections.abc import Iterable, Iterator

import pandas as pd

from fig.display import Block, Grid, Section, Text
from fig.display.blocks import filled
from fig.display.stored import read_section
from fig.report import conditions, outcomes, partners, quality, rates
from fig.report.design import design
from fig.report.overview import overview
from fig.report.people import people
from fig.report.subjects import Subjects
from fig.report.telling import telling_episodes
from fig.results.stored import StoredRun

_MOST_PRINTED = 20  # rows of outcomes


def brief(run: StoredRun) -> list[Block]:
    """What `print(run)` and a notebook show: the overview, and how the run went."""
    episodes = run.episodes
    subjects = Subjects(episodes)
    return [
        conditions.state(run),
        *overview(run, subjects),
        *partners.cross_play(run, subjects),
        _few(outcomes.means(episodes, _telling(episodes, run.outcomes))),
        *rates.beside_random_play(subjects, run.random_play, "model"),
        *quality.missing(subjects),
        conditions.reasks(run),
        conditions.understanding(run.understanding),
        conditions.cost(run.costs),
    ]


def _telling(episodes: pd.DataFrame, names: Iterable[str]) -> list[str]:
    """Numbers that vary and belong to a particular check, such as a price. The page has all."""
    particular = (name for name in names if name not in ("score", "first_act_round"))
    return [name for name in particular if episodes[name].nunique() > 1]


def sections(run: StoredRun) -> list[Section]:
    """The page's sections. One that has nothing but words to explain a table is left out."""
    subjects, random_play = Subjects(run.episodes), run.random_play
    studies = sorted((run.out / "studies").glob("*.json"))
    first: dict[str, Iterable[Block]] = {
        "Overview": overview(run, subjects),
        "Telling episodes": [telling_episodes(run, subjects)],
        "Beyond this suite": _beyond(subjects),
        "Seats and partners": partners.section(run, subjects),
        "Beside random play": [
            *rates.beside_random_play(subjects, random_play, "model"),
            *rates.beside_random_play(subjects, random_play, "scenario"),
        ],
        "By scenario": rates.by_scenario(subjects),
    }
    rest: dict[str, Iterable[Block]] = {
        "Comparisons": quality.comparisons(subjects),
        "Funnel": quality.funnel(subjects),
        "Missing labels": [*quality.missing(subjects), *quality.bounds(subjects)],
        "Refusals": [conditions.reasks(run)],
        "Understanding": conditions.misunderstanding(run.understanding),
        "Judge": conditions.judges(run),
        "Disagreements": quality.disagreements(subjects),
        "People's labels": people(run),
        "Coverage": quality.coverage(subjects),
        "Design": design(run.out),
        "Outcomes": [outcomes.means(run.episodes, run.outcomes)],
        "Cost": [conditions.cost(run.costs)],
    }
    return [*_shown(first), *(read_section(path, run.out) for path in studies), *_shown(rest)]


def _beyond(subjects: Subjects) -> Iterator[Block]:
    if any(episodes["scenario"].nunique() > 1 for _, episodes in subjects):
        yield rates.rates(subjects, "model", beyond=True)
        yield Text(
            "These treat the templates and games that were played as a sample of others. Use them "
            "for a claim about the behaviour at large, and the overview's to compare models.",
            "note",
        )


def _few(grid: Grid) -> Block:
    if len(grid.rows) <= _MOST_PRINTED:
        return grid
    return Text(f"{grid.title}: the report has all {len(grid.rows):,} rows.", "note")


def _shown(parts: dict[str, Iterable[Block]]) -> list[Section]:
    return [
        Section(title, blocks)
        for title, blocks in ((title, filled(blocks)) for title, blocks in parts.items())
        if not all(isinstance(block, Text) and not block.style for block in blocks)
    ]
