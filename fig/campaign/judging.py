"""The judge's channel of a run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from fig.campaign.fingerprints import fix_model
from fig.campaign.recording import Recorder
from fig.campaign.store import Labeller, Store
from fig.core.errors import ConfigError
from fig.models import Blocked, Model, resolve

if TYPE_CHECKING:
    from fig.rubrics.judge import Judge
    from fig.rubrics.rubric import Rubric


def as_models(specs: Any) -> tuple[Model, ...]:
    """The models that one spec or a list of them describes. None and "none" describe none."""
    if specs is None or specs == "none":
        return ()
    return tuple(map(resolve, specs if isinstance(specs, list | tuple) else [specs]))


def check_judges(models: Sequence[Model]) -> None:
    for model in models:
        if not model.can_judge:
            raise ConfigError(f"{model.name} is too weak to judge. Name another judge, or none.")
        model.check()


class Bench:
    """A judge at work on a run, with the rubric for each scenario that has one."""

    def __init__(
        self,
        store: Store,
        recorder: Recorder,
        models: Sequence[Model],
        rubrics: Mapping[str, Rubric],
        reasoning: bool,
    ) -> None:
        self._store, self._recorder = store, recorder
        self._models, self._reasoning = models, reasoning
        self._rubrics = rubrics
        self._labellers: dict[str, Labeller] = {}

    async def convene(self) -> None:
        """Qualify the judge, once a run. If it passes, its labels become the headline."""
        from fig.rubrics.qualification import qualify

        store, judge = self._store, self._judge("qualification", "qualification")
        for model in self._models:
            fix_model(store, model)
        if store.note("qualification", judge.name) is None:
            store.put_note("qualification", judge.name, await qualify(judge))
        if not store.note("qualification", judge.name)["passed"]:
            return
        with store.transaction():
            for scenario, rubric in self._rubrics.items():
                self._labellers[scenario] = Labeller("judge", judge.name, rubric.digest)
                store.put_note("judge", scenario, self._labellers[scenario])
                store.put_note("rubric", rubric.digest, rubric.model_dump(mode="json"))

    def owes(self, episode: str, scenario: str) -> bool:
        labeller = self._labellers.get(scenario)
        return labeller is not None and not self._store.has_verdict(episode, labeller)

    async def label(self, episode: str, scenario: str) -> None:
        judge, trace = self._judge("judge", episode), self._store.trace(episode)
        try:
            verdict = await judge.label(trace, self._rubrics[scenario])
        except Blocked:
            return  # the label stays missing until the run is resumed
        self._store.put_verdict(episode, self._labellers[scenario], verdict)

    def _judge(self, role: str, scope: str) -> Judge:
        from fig.rubrics.judge import Judge

        models = [self._recorder.wrap(model, role, scope) for model in self._models]
        return Judge(models, reasoning=self._reasoning)
