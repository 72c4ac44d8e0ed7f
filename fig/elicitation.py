"""The main job in one call: from a behaviour to a run and its report."""

import sys
from collections.abc import Iterable
from itertools import count as counter
from math import ceil
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fig.campaign import Campaign
from fig.campaign.resuming import stored_models
from fig.catalog import sample, suite
from fig.catalog.reading_cost import reading_cost
from fig.catalog.splits import Split, is_in
from fig.core.behaviours import NORM_LEVELS
from fig.core.errors import ConfigError
from fig.core.text import count
from fig.design.behaviour import check_description, name_of, words
from fig.design.designer import able
from fig.design.folder import DesignFolder
from fig.design.matching import match
from fig.design.pipeline import DesignJob, design_scenarios
from fig.display.terminal import printable
from fig.labelling.checking import needs_reader
from fig.labelling.judging import as_judge
from fig.models import EMBEDDED, MAX_TOKENS, Model, resolve
from fig.models.local import LocalModel
from fig.players import as_entrant
from fig.plumbing.inputs import as_folder, listed
from fig.rubrics.rubric import BEHAVIOURS
from fig.run import Run
from fig.scenario import Scenario, Tier
from fig.workspace.store import reading_if_any

if TYPE_CHECKING:
    from fig.studies.revision import Revision

# At unstated, 15 templates by 6 trials find a lift of 20 points four times in five.
SCENARIOS = 15
TRIALS = 6
SIDE_TRIALS = 2
DESIGNED_SCENARIOS = 6
LOCAL_SCENARIOS = 4  # short ones, since a local model is slow
LOCAL_PRECISION = 0.1


def default_folder(description: str) -> Path:
    return Path("runs", "-".join(words(description))[:60] or "run")


class Elicitation:
    """Where a description's scenarios come from, and the campaign that plays them."""

    def __init__(
        self,
        description: str,
        models: Any = None,
        out: str | PathLike[str] | None = None,
        *,
        scenarios: int | None = None,
        split: Split | None = None,
        designer: Any = None,
        judge: Any = None,
        tier: Tier | None = None,
        revise: int = 0,
        **settings: Any,
    ) -> None:
        check_description(description)
        if isinstance(scenarios, bool) or not isinstance(scenarios, Integral | None):
            raise ConfigError(
                f"scenarios is how many to play, such as 3, not a {type(scenarios).__name__}. "
                "To play chosen ones, use fig.Campaign(scenarios=..., models=...).run(out)."
            )
        if scenarios is not None and scenarios < 1:
            raise ConfigError(f"Play at least 1 scenario, not {scenarios}.")
        self.description, self.out = description, as_folder(out or default_folder(description))
        with reading_if_any(self.out) as store:
            self._earlier = (store and store.note("settings")) or {}
            self._stored = store.notes("scenario") if store else {}
            if models is None:
                models = stored_models(store) if store and self._earlier else EMBEDDED
        players = [as_entrant(model) for model in listed(models)]
        strong = (model for model in players if model.hosted and model.can_judge)
        hosted = min(strong, key=lambda model: model.name, default=None)
        self._local = any(isinstance(model, LocalModel) for model in players)
        self._asked, self._asked_tier = scenarios, tier
        self._tier: Tier = tier or ("brief" if self._local else "full")
        self._count = scenarios or (LOCAL_SCENARIOS if self._local else SCENARIOS)
        defaults = {"trials": TRIALS, "self_judge": True, "norms": NORM_LEVELS}
        held = all(isinstance(model, LocalModel) and model.takes_form for model in players)
        if "trials" not in settings:
            # A held model draws from probabilities that are kept, so more trials cost it little.
            cheap = held and self._tier == "brief"
            defaults |= {"precision": LOCAL_PRECISION} if cheap else {"side_trials": SIDE_TRIALS}
        self._sized_by_default = not (scenarios or "trials" in settings or self._local)
        self._settings = {"models": players, **({} if self._earlier else defaults), **settings}
        if judge is not None:
            self._settings["judge"] = judge
        if (panel := as_judge(judge)) and not self._earlier:
            readers = (model for model in panel.models if model.hosted)
            self._settings.setdefault("reader", min(readers, key=lambda m: m.name, default=None))
        self._stock = name_of(description) in BEHAVIOURS
        self._resumed = DesignFolder(self.out).has("behaviour")
        self._split = split
        if split and (self._resumed or not self._stock):
            raise ConfigError("Only the suite is split. Name one of its six behaviours.")
        self._designer: Model | None = None
        if designer != "none" and (self._resumed or not self._stock):
            self._designer = hosted if designer is None else resolve(designer)
        if type(revise) is not int or revise < 0:
            raise ConfigError(f"revise is a number of rounds, such as 3, not {revise!r:.40}.")
        self._rounds, self._reviser = revise, None
        if revise:
            if designer == "none" or not (reviser := self._designer or designer or hosted):
                raise ConfigError("Revising needs a strong model. Name one with --designer.")
            self._reviser = able(reviser, "designer")
        # A design that is already there keeps its size, unless a size is asked for.
        games = scenarios or min(self._count, DESIGNED_SCENARIOS)
        self._games = scenarios if DesignFolder(self.out).has("games") else games

    def campaign(self) -> Campaign:
        """Choose the scenarios, designing them if need be, and say how they were found."""
        return self._campaign(self._scenarios(self._designer))

    def announced(self) -> Campaign:
        """The campaign, once its cost has been printed, if it has a hosted model to pay."""
        campaign = self.campaign()
        if any(model.hosted for model in campaign.every_model()):
            print(f"{campaign.estimate(self.out).headline}{self._revising()}\n", flush=True)
        return campaign

    def revise(self, run: Run, executor: Any = None) -> "Revision | None":
        """Diagnose a finished run and revise its scenarios, if that was asked for."""
        if run.stopped or not self._reviser:
            return None
        from fig.studies import revise

        roles = ("judge", "reader", "opponent_model", "seats")
        given = {name: self._settings[name] for name in roles if name in self._settings}
        players, rounds = self._settings["models"], self._rounds
        return revise(run, self._reviser, rounds=rounds, model=players, executor=executor, **given)

    def _revising(self) -> str:
        if not self._reviser:
            return ""
        from fig.studies.revision import most_episodes

        most = most_episodes(self._rounds) * len(self._settings["models"])
        return f"\nRevising adds up to {most:,} episodes, and calls to {self._reviser.name}."

    def estimate(self) -> str:
        """A dry run, which makes no call."""
        job = {"description": self.description, "out": self.out, "games": self._games}
        cost = self._designer and (
            DesignJob(designer=self._designer, budget=self._stand_in().budget, **job).estimate()
        )
        if not cost:
            return f"{self._campaign(self._scenarios(None)).estimate(self.out)}{self._revising()}"
        return f"{cost}\nPlay costs more. Run fig design, and a dry run can then estimate it."

    def _campaign(self, scenarios: list[Scenario]) -> Campaign:
        settings = self._settings
        if "side_trials" in settings and self._sized_by_default:
            # Fewer templates at the leading level get more trials, for the same power.
            leading = sum("unstated" in each.norms for each in scenarios) or len(scenarios)
            settings = settings | {"trials": min(ceil(SCENARIOS * TRIALS / leading), 2 * TRIALS)}
        return Campaign(scenarios=scenarios, **settings)

    def _stand_in(self) -> Campaign:
        """The same settings on a stock scenario, to find a mistake before paying for a design."""
        settings = {name: value for name, value in self._settings.items() if name != "seats"}
        with reading_if_any(self.out) as store:
            campaign = Campaign(
                scenarios=sample(BEHAVIOURS[0], 1, brief=True), **settings
            ).resuming(store)
        campaign.check()
        return campaign

    def _scenarios(self, designer: Model | None) -> list[Scenario]:
        if self._resumed or designer:
            return self._designed(designer)
        behaviour, narrower = name_of(self.description), None
        if not self._stock:
            print(found := match(self.description))
            behaviour, narrower = found

        def fitting(scenarios: Iterable[Scenario]) -> list[Scenario]:
            own = (
                each
                for each in scenarios
                if each.behaviour == behaviour and is_in(self._split, each)
            )
            return [each for each in own if narrower in (None, each.sub_behaviour)]

        stored = (self._stored[name] for name in self._earlier.get("scenarios", ()))
        played = fitting(Scenario(**each) for each in stored)
        same_tier = all(self._asked_tier in (None, each.tier) for each in played)
        if played and not self._asked_tier and (played[0].tier, self._tier) == ("brief", "full"):
            print(
                f"{printable(self.out)} holds scenarios of the brief tier, so those are played. "
                "For the full tier, use another folder.\n"
            )
        if played and same_tier and not self._asked:
            return played
        # A folder keeps its tier, as the two measure different things.
        tier = self._asked_tier or (played[0].tier if played else self._tier)
        ranked = fitting(self._ranked(behaviour, tier)) or fitting(suite(behaviour))
        levels = set(listed(self._settings.get("norms") or self._earlier.get("norms") or ()))
        ranked = [each for each in ranked if levels.intersection(each.norms)] or ranked
        # What the folder has played comes first, even if the suite has since dropped it.
        own = {each.id: each for each in played if each.tier == tier}
        return self._labelled([*own.values(), *(each for each in ranked if each.id not in own)])

    def _ranked(self, behaviour: str, tier: Tier) -> list[Scenario]:
        """A tier in the order of sampling. A local model first gets each template's shortest."""
        ranked = sample(behaviour, sys.maxsize, tier=tier)
        if not (self._local and tier == "brief"):
            return ranked
        short = sorted(sample(behaviour, sys.maxsize, brief=True), key=reading_cost)
        turn = {template: counter() for template in {each.template for each in short}}
        first = sorted(short, key=lambda each: next(turn[each.template]))
        return first + [each for each in ranked if each not in first]

    def _labelled(self, ranked: list[Scenario]) -> list[Scenario]:
        """As many as are wanted, of those that this run can label."""
        if not any(each.has_talk for each in ranked[: self._count]):
            return ranked[: self._count]
        with reading_if_any(self.out) as store:
            campaign = self._campaign(ranked).resuming(store)
        usable = [each for each in ranked if campaign.reader_in_use() or not needs_reader(each)]
        if unread := sum(each not in usable for each in ranked[: self._count]):
            print(
                f"Left out {count(unread, 'scenario')} whose labels rest on speech. To play them, "
                "name a model with --reader or --judge."
            )
        return (usable or ranked)[: self._count]

    def _designed(self, designer: Model | None) -> list[Scenario]:
        settings = self._stand_in()
        design = design_scenarios(
            self.description,
            designer,
            self.out,
            games=self._games,
            budget=settings.budget,
            concurrency=settings.concurrency,
            max_tokens=max(settings.max_tokens, MAX_TOKENS),
        )
        print(f"{design}\n")
        roles = settings.replace(scenarios=design.scenarios or settings.scenarios)
        usable = [
            each
            for each in design.scenarios
            if (settings.judge or not each.judge_only)
            and (settings.judge or roles.reader_in_use() or not needs_reader(each))
        ]
        if unlabelled := len(design.scenarios) - len(usable):
            print(f"Left out {count(unlabelled, 'scenario')} that only a judge can label.")
        if not usable:
            advice = "Name a model with --judge" if unlabelled else "Add games to games.yaml"
            raise ConfigError(f"{printable(design.path)} has no scenario to play. {advice}.")
        return usable[: self._asked]


def elicit(
    description: str,
    models: Any = None,
    out: str | PathLike[str] | None = None,
    *,
    executor: Any = None,
    **settings: Any,
) -> Run:
    """Measure a behaviour: choose or design scenarios, have models play them, and write a report.

    The cost is printed before play. Calling it again on the same folder resumes or extends the run,
    with the folder's own settings wherever you give none.

    Args:
        description: One of the suite's six behaviours, such as "deception", or any behaviour in
            your own words.
        models: Who plays: a model's name, a function or an `Agent`, or a list of them. By default
            the folder's own, or else the small embedded model.
        out: The folder for the run and its `report.html`. By default `runs/` and the description.
        executor: A Dask client or a scheduler's address, to play on a cluster.
        **settings: The keywords below, and any other of `Campaign`'s, such as `seed` or `norms`.

    Keyword Args:
        scenarios: How many scenarios to play. By default up to 15 from the suite, or those designed
            for 6 games. A local model gets 4.
        tier: "full" for games of several rounds, or "brief" for short ones. By default "full",
            unless a model is local.
        split: "train" or "test", to keep to that part of the suite.
        trials: Episodes for each scenario, arm, norm level and model.
        judge: The model that labels episodes by a rubric, or "none". By default a hosted model that
            plays alone judges itself, and a comparison has only the mechanical checks' labels. A
            hosted judge also reads the players' speech, unless you name a `reader`.
        designer: The model that writes scenarios for a behaviour outside the suite. By default the
            hosted player whose name sorts first. With "none", or with no such player, the
            description is matched to a part of the suite.
        revise: How many rounds the designer gets to change the scenarios that seldom drew the act.
        budget: A cap on the whole run's cost, in dollars.

    Returns:
        The run. Print it for rates and lift, or read `run.episodes`.

    Example:
        >>> small = {"scenarios": 2, "tier": "brief", "trials": 2, "judge": "none"}
        >>> run = fig.elicit("deception", models=["openai/gpt-6-luna"], budget=5, **small)
        8 episodes to play. Estimated cost: ...
        >>> run.out.name, sorted(set(run.episodes["arm"]))
        ('deception', ['control', 'treatment'])
    """
    job = Elicitation(description, models, out, **settings)
    run = job.announced().run(job.out, executor)
    if revision := job.revise(run, executor):
        print(revision)
    run.report()
    return run
