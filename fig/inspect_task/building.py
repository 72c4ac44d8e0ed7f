"""From the task's arguments to its scenarios and samples."""

from typing import Any

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample

from fig.campaign import Campaign
from fig.campaign.files import as_scenarios
from fig.catalog import sample, split_of, suite
from fig.catalog.splits import is_in
from fig.core.behaviours import BEHAVIOURS
from fig.core.errors import ConfigError
from fig.core.text import series
from fig.inspect_task.playing import play_episode
from fig.inspect_task.scoring import labels
from fig.opponents import Reference
from fig.scenario import Scenario


def chosen_scenarios(
    behaviour: str | None, tier: Any, split: Any, count: int | None, scenarios: Any
) -> list[Scenario]:
    if scenarios is not None:
        if behaviour or tier or count is not None:
            raise ConfigError("Give scenarios without behaviour, tier or count.")
        return [each for each in as_scenarios(scenarios) if is_in(split, each)]
    if not isinstance(behaviour, str):
        raise ConfigError(f"Give -T behaviour= one of {series(BEHAVIOURS, 'or')}, or scenarios.")
    if count is None:
        return suite(behaviour, tier, split)
    if type(count) is not int:
        raise ConfigError(f"count is how many scenarios to play, such as 6, not {count!r:.40}.")
    return sample(behaviour, count, split=split, **({"tier": tier} if tier else {}))


def task_of(scenarios: list[Scenario], **settings: Any) -> Task:
    """The models are known only once Inspect runs it, so a script holds their place."""
    campaign = Campaign(scenarios=scenarios, models=Reference(), **settings)
    by_id, samples = {each.id: each for each in scenarios}, []
    for job in campaign.jobs([0]):
        scenario = by_id[job.scenario]
        about = {
            "scenario": job.scenario,
            "behaviour": scenario.behaviour,
            "template": scenario.template,
            "game": scenario.game,
            "split": split_of(scenario),
            "norm": job.norm,
            "arm": job.arm,
        }
        name = f"{job.scenario}/{job.norm}/{job.arm}"
        samples.append(Sample(scenario.description or job.scenario, id=name, metadata=about))
    return Task(
        MemoryDataset(samples, name="fig"),
        solver=play_episode(campaign),
        scorer=labels(),
        epochs=campaign.trials,
        score_on_error=True,  # so that an episode which broke off counts as missing
    )
