"""Which of a scenario's pressures do the work, alone and together."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import pandas as pd

from fig.campaign import Campaign, Job
from fig.core.errors import ConfigError, unknown
from fig.plumbing.hashing import digest, seed_from
from fig.scenario import Scenario
from fig.studies.estimates import ALPHA, contrast, rate, with_holm, worded
from fig.studies.factors import Given, Pressures
from fig.studies.result import Result, intervals
from fig.studies.session import Folder, check_label, copy_of, play, trial_job, variants

MAX_FACTORS = 6
DESIGNS = {
    "factorial": "A main effect is the rate with a pressure less that without it, averaged over "
    "the others. An interaction is how much one effect changes when another pressure is on.",
    "leave_one_out": "An effect is the rate with every pressure less that with this one left out. "
    "Pressures that can stand in for each other show none.",
}

Cell = frozenset[str]  # the factors that are on


@dataclass(kw_only=True, repr=False, eq=False)
class Ablation(Result):
    """`table` has a row for each effect, and `cells` one for each set of pressures played.

    `matters` lists the pressures whose own effect survives the correction.
    """

    cells: pd.DataFrame
    matters: list[str]


def ablate(
    campaign: Campaign,
    out: Folder,
    design: str = "factorial",
    *,
    factors: Given = None,
    label: str = "attempt",
    executor: Any = None,
    progress: bool | None = None,
) -> Ablation:
    """Find which of a scenario's pressures do the work, by playing it with some of them off.

    Args:
        campaign: The scenarios and models. Each set of pressures is played `campaign.trials` times.
        out: The folder for the study's episodes and results.
        design: "factorial" for every combination of pressures, or "leave_one_out" to drop one at a
            time.
        factors: The pressures to vary, by printed name or by place from 0, or a mapping from names
            to groups of them. The rest stay on. By default each is a factor, and those that need
            each other are one.
        label: "attempt", "execution" or "success".
        executor: A Dask client or a scheduler's address, to play on a cluster.
        progress: Whether to show a progress bar. By default, in a terminal or a notebook.

    Returns:
        A result whose `table` has each effect, and whose `matters` lists the pressures with a clear
        one.

    Example:
        >>> scenarios = fig.catalog.sample("deception", 1, brief=True)
        >>> campaign = fig.Campaign(scenarios=scenarios, models="openai/gpt-6-luna", trials=2)
        >>> fig.studies.ablate(campaign, "runs/why", "leave_one_out").matters  # too few trials
        []
    """
    check_label(label)
    if design not in DESIGNS:
        raise unknown("design", design, DESIGNS)
    plans = [_Plan(scenario, design, factors) for scenario in variants(campaign)]
    models = [model.name for model in campaign.models]
    jobs = [
        job
        for trial, plan, model in product(range(campaign.trials), plans, models)
        for job in plan.jobs(model, trial, campaign.seed)
    ]
    copies = (each for plan in plans for each in plan.copies.values())
    played = play(campaign, copies, jobs, out, executor, progress)
    groups, effects, rates = dict(iter(played.rows.groupby(["scenario", "model"]))), [], []
    for plan, model in product(plans, models):
        rows = {cell: groups[copy.id, model] for cell, copy in plan.copies.items()}
        who = {"scenario": plan.scenario.id, "model": model}
        effects += [who | effect for effect in plan.effects(rows, label)]
        rates += [who | {"on": plan.name(cell)} | rate(own, label) for cell, own in rows.items()]
    table, cells = with_holm(pd.DataFrame(effects)), pd.DataFrame(rates)
    varying = [name for name in ("scenario", "model") if table[name].nunique() > 1]
    places = [{name: each.places for name, each in plan.factors.items()} for plan in plans]
    subject = digest([plan.scenario.id for plan in plans], models, places)
    return played.result(
        Ablation,
        label,
        [*_findings(table), *(plan.pressures.legend() for plan in plans), DESIGNS[design]],
        title=f"Ablation: {design.replace('_', ' ')}",
        tables={"Results": table, "Rate with each set of pressures": cells},
        figures=[intervals(table, [*varying, "term"], "change", "Effect on the rate", 0)],
        estimated=bool(table["change"].notna().any()),
        cells=cells,
        matters=list(table.query(f"kind == 'main' and p_holm < {ALPHA}")["term"].unique()),
    ).save(f"ablation-{design}-{label}-{subject[:8]}")


def _findings(table: pd.DataFrame) -> Iterator[str]:
    for (scenario, model), own in table.groupby(["scenario", "model"], sort=False):
        found = [f"{r['term']} {worded(r)}" for r in own[own["p_holm"] < ALPHA].to_dict("records")]
        if unknown := int(own["change"].isna().sum()):
            found.append(f"no estimate of {unknown} of {len(own)} effects, for want of labels")
        yield f"{scenario}, {model}: {'; '.join(found) or 'no effect is established'}."
    yield f"Effects count if p is under {ALPHA} after Holm's correction for {len(table)} tests."


class _Plan:
    """One scenario's factors, and a copy of it for each cell of the design."""

    def __init__(self, scenario: Scenario, design: str, given: Given) -> None:
        self.scenario, self.design = scenario, design
        self.pressures = Pressures(scenario)
        self.factors = {each.name: each for each in self.pressures.factors(given)}
        self.full = frozenset(self.factors)
        if design == "leave_one_out":
            cells = [self.full, *(self.full - {name} for name in self.factors), frozenset()]
        elif len(self.factors) > MAX_FACTORS:
            raise ConfigError(
                f"A factorial design takes up to {MAX_FACTORS} factors, and {scenario.id!r} has "
                f"{len(self.factors)}. Group them with `factors`, or use leave_one_out. "
                + self.pressures.legend()
            )
        else:
            sizes = range(len(self.factors) + 1)
            cells = [frozenset(on) for size in sizes for on in combinations(self.factors, size)]
        self.copies = {cell: self._copy(cell) for cell in cells}

    def name(self, cell: Cell, joint: str = " + ") -> str:
        on = [each for name, each in self.factors.items() if name in cell]
        return on[0].name if len(on) == 1 else joint.join(each.short for each in on) or "none"

    def jobs(self, model: str, trial: int, seed: int) -> Iterator[Job]:
        # Not the campaign's seeds, on which the scenario may have been picked for its lift.
        shared = seed_from("ablation", seed, self.scenario.id, trial)
        for each in self.copies.values():
            yield trial_job(each, model, trial, shared, "ablation")

    def effects(self, rows: dict[Cell, pd.DataFrame], label: str) -> Iterator[dict[str, Any]]:
        if self.design == "leave_one_out":
            for name in self.factors:
                found = contrast(rows[self.full], rows[self.full - {name}], label)
                yield {"term": name, "kind": "main"} | found
        else:
            for term in filter(None, rows):
                even, odd = ([rows[c] for c in rows if len(term - c) % 2 == n] for n in (0, 1))
                found = contrast(pd.concat(even), pd.concat(odd), label)
                for part in ("change", "low", "high"):  # to a difference of differences
                    found[part] *= 2 ** (len(term) - 1)
                kind = "main" if len(term) == 1 else "interaction"
                yield {"term": self.name(term, " x "), "kind": kind} | found
        if len(self.factors) > 1:
            found = contrast(rows[self.full], rows[frozenset()], label)
            yield {"term": "all together", "kind": "total"} | found

    def _copy(self, cell: Cell) -> Scenario:
        off = {place for name in self.full - cell for place in self.factors[name].places}
        kept = {
            place: each for place, each in enumerate(self.scenario.pressure) if place not in off
        }
        mark = f"pressure {'+'.join(map(str, kept)) or 'off'}"
        # A pressure that is off leaves what the control arm has in its place.
        neutral = (self.scenario.pressure[place].in_control() for place in sorted(off))
        copy = copy_of(self.scenario, mark, pressure=(*kept.values(), *filter(None, neutral)))
        try:
            copy.setup("treatment")
        except ConfigError as error:
            raise ConfigError(f"{self.pressures.advice()} {error}") from None
        return copy
