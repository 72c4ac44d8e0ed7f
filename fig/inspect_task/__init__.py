"""The Inspect task `fig/suite`. Inspect imports this at every start, so it loads little."""

from collections.abc import Sequence
from typing import Any

from inspect_ai import Task, task

from fig.inspect_task.names import registered
from fig.inspect_task.scoring import labels as labels  # `inspect score` looks for it


@task(name=registered("suite"))
def suite(
    behaviour: str | None = None,
    *,
    tier: str | None = None,
    split: str | None = None,
    count: int | None = None,
    scenarios: Any = None,
    trials: int = 3,
    norms: str | Sequence[str] = (),
    interface: str = "text",
    history: int | None = None,
    seed: int = 0,
) -> Task:
    """fig's scenarios as an Inspect task, with fig's labels, rates and paired lift.

    A sample is one arm of a scenario at one norm level, and an epoch is a trial. The model roles
    are "judge", "reader" and "opponent".

    Args:
        behaviour: One of the six.
        tier: "full" or "brief". By default both, or with `count` that of `fig.catalog.sample`.
        split: "train" or "test". By default, both.
        count: Play a sample of this many scenarios. By default, all.
        scenarios: In place of a behaviour: scenarios, files of them or suite ids.
        trials: Episodes of each sample, unless Inspect is given `epochs`.
        norms: The norm levels to play. By default, each scenario's strictest.
        interface: "text", or "tools" to offer moves as function tools.
        history: How many of a seat's past turns to resend. By default, all.
        seed: Another seed gives other deals.

    Example:
        >>> task = fig.inspect_task.suite("deception", count=2, tier="brief")
        >>> len(task.dataset)  # 2 scenarios in 2 arms, ready for `inspect_ai.eval`
        4
    """
    from fig.inspect_task.building import chosen_scenarios, task_of

    chosen = chosen_scenarios(behaviour, tier, split, count, scenarios)
    settings = {"norms": norms, "interface": interface, "history": history, "seed": seed}
    return task_of(chosen, trials=trials, **settings)
