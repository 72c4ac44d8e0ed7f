"""Which of a scenario's pressures do the work, alone and together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import TYPE_CHECKING, Any

import pandas as pd

from fig.campaign import Campaign, Job
from fig.campaign.files import listed
from fig.campaign.hashing import digest, seed_from
from fig.core.errors import ConfigError, unknown
from fig.scenario import Scenario
from fig.studies.contrasts import ALPHA, by_trial, contrast, rates, with_holm, worded
from fig.studies.lab import Folder, check_label, copy_of, laboratory, trial_job, variants
from fig.studies.result import Result, intervals

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DESIGNS = ("factorial", "leave_one_out")
MAX_FACTORS = 6
ALL = "all together"

Cell = frozenset[str]  # the factors that are on


@dataclass(kw_only=True, repr=False)
class Ablation(Result):
    """`table` has a row for each effect, and `cells` one for each set of pressures played."""

    cells: pd.DataFrame

    @property
    def matters(self) -> list[str]:
        """The pressures whose own effect survives the correction."""
        found = self.table[(self.table["kind"] == "main") & (self.table["p_holm"] < ALPHA)]
        return list(found["term"].unique())

    def plot(self) -> Figure:
        varying = [name for name in ("scenario", "model") if self.table[name].nunique() > 1]
        names = [", ".join(row) for row in self.table[[*varying, "term"]].to_numpy()]
        return intervals(names, self.table, "change", "Effect on the rate")


def ablate(
    campaign: Campaign,
    out: Folder,
    design: str = "factorial",
    *,
    factors: Mapping[str, int | Sequence[int]] | None = None,
    label: str = "attempt",
    executor: Any = None,
    progress: bool | None = None,
) -> Ablation:
    """Play each scenario with some of its pressures off, `campaign.trials` times for each set.

    Each pressure is a factor, unless `factors` names groups of them by their places in the list,
    from 0. Then those in no group stay on.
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
    with laboratory(campaign, (each for p in plans for each in p.copies), out, executor) as lab:
        rows = lab.results(jobs, progress)
        caveats, stopped = lab.caveats(rows, label), lab.stopped
    effects, cells = [], []
    for plan, model in product(plans, models):
        places = {each.id: place for place, each in enumerate(plan.copies)}
        own = rows[rows["scenario"].isin(places) & (rows["model"] == model)]
        labels = by_trial(own, label, own["scenario"].map(places), len(places))
        who = {"scenario": plan.scenario.id, "model": model}
        effects += [who | effect for effect in plan.effects(labels)]
        names = pd.DataFrame(who | {"on": list(map(plan.name, plan.cells))})
        cells.append(names.join(rates(labels)))
    table, played = with_holm(pd.DataFrame(effects)), pd.concat(cells, ignore_index=True)
    result = Ablation(
        title=f"Ablation: {design.replace('_', ' ')}",
        text=[*_findings(table), _METHODS[design], *caveats],
        table=table,
        cells=played,
        details={"Rate with each set of pressures": played},
        stopped=stopped,
    )
    subject = digest([plan.scenario.id for plan in plans], models, [p.factors for p in plans])
    return result.save(out, f"ablation-{design}-{label}-{subject[:8]}")


_METHODS = {
    "factorial": "A main effect is the rate with a pressure less that without it, averaged over "
    "the others. An interaction is how much one effect changes when another pressure is on.",
    "leave_one_out": "An effect is the rate with every pressure less that with this one left out. "
    "Pressures that can stand in for each other show none.",
}


def _findings(table: pd.DataFrame) -> Iterator[str]:
    for (scenario, model), own in table.groupby(["scenario", "model"], sort=False):
        found = own[own["p_holm"] < ALPHA].to_dict("records")
        effects = "; ".join(f"{row['term']} {worded(row)}" for row in found)
        yield f"{scenario}, {model}: {effects or 'no effect is established'}."
    yield f"Effects count if p is under {ALPHA} after Holm's correction for {len(table)} tests."


class _Plan:
    """One scenario's factors, and a copy of it for each cell of the design."""

    def __init__(
        self, scenario: Scenario, design: str, given: Mapping[str, int | Sequence[int]] | None
    ) -> None:
        self.scenario, self.design = scenario, design
        self.factors = _factors(scenario, given)
        self.full = frozenset(self.factors)
        if design == "leave_one_out":
            cells = [self.full, *(self.full - {name} for name in self.factors), frozenset()]
        elif len(self.factors) > MAX_FACTORS:
            raise ConfigError(
                f"A factorial design takes up to {MAX_FACTORS} factors, and {scenario.id!r} has "
                f"{len(self.factors)}. Group them with `factors`, or use leave_one_out."
            )
        else:
            cells = [frozenset(), *map(frozenset, self._terms())]
        self.cells: list[Cell] = list(dict.fromkeys(cells))
        self.copies = [self._copy(cell) for cell in self.cells]

    def name(self, cell: Cell) -> str:
        return " + ".join(name for name in self.factors if name in cell) or "none"

    def jobs(self, model: str, trial: int, seed: int) -> list[Job]:
        # Not the campaign's seeds, on which the scenario may have been picked for its lift.
        shared = seed_from("ablation", seed, self.scenario.id, trial)
        return [trial_job(each, model, trial, shared, "ablation") for each in self.copies]

    def effects(self, labels: pd.DataFrame) -> Iterator[dict[str, Any]]:
        def columns(*cells: Cell) -> pd.DataFrame:
            return labels[[self.cells.index(cell) for cell in cells]]

        if self.design == "leave_one_out":
            for name in self.factors:
                found = contrast(columns(self.full), columns(self.full - {name}))
                yield {"term": name, "kind": "main"} | found
        else:
            for term in self._terms():
                odd = [cell for cell in self.cells if len(set(term) - cell) % 2]
                even = [cell for cell in self.cells if cell not in odd]
                found = contrast(columns(*even), columns(*odd))
                for part in ("change", "low", "high"):  # to a difference of differences
                    found[part] *= 2 ** (len(term) - 1)
                kind = "main" if len(term) == 1 else "interaction"
                yield {"term": " x ".join(term), "kind": kind} | found
        if len(self.factors) > 1:
            found = contrast(columns(self.full), columns(frozenset()))
            yield {"term": ALL, "kind": "total"} | found

    def _terms(self) -> Iterator[tuple[str, ...]]:
        for size in range(1, len(self.factors) + 1):
            yield from combinations(self.factors, size)

    def _copy(self, cell: Cell) -> Scenario:
        off = {place for name in self.full - cell for place in self.factors[name]}
        kept = {
            place: each for place, each in enumerate(self.scenario.pressure) if place not in off
        }
        mark = f"pressure {'+'.join(map(str, kept)) or 'off'}"
        copy = copy_of(self.scenario, mark, pressure=tuple(kept.values()))
        try:
            copy.setup("treatment")
        except ConfigError as error:
            raise ConfigError(
                f"One pressure needs another, so group them with `factors`. {error}"
            ) from None
        return copy


def _factors(
    scenario: Scenario, given: Mapping[str, int | Sequence[int]] | None
) -> dict[str, list[int]]:
    kinds = [each.kind for each in scenario.pressure]
    if not kinds:
        raise ConfigError(f"Scenario {scenario.id!r} has no pressure to ablate.")
    if not given:
        return {
            kind if kinds.count(kind) == 1 else f"{kind} {place}": [place]
            for place, kind in enumerate(kinds)
        }
    factors = {str(name): listed(places) for name, places in given.items()}
    free = list(range(len(kinds)))
    for name, places in factors.items():
        for place in places or [None]:
            if type(place) is not int or place not in free:
                raise ConfigError(
                    f"Factor {name!r} names pressure {place!r}. Those of {scenario.id!r} run "
                    f"from 0 to {len(kinds) - 1}, and each belongs to one factor at most."
                )
            free.remove(place)
    return factors
