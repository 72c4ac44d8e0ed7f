"""The main job in one call: from a behaviour to a run and its report."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

from fig.campaign import Campaign, Run
from fig.campaign.files import listed
from fig.catalog import sample
from fig.models import DEFAULT_MODEL, resolve
from fig.models.local import LocalModel

TRIALS = 5
SCENARIOS = 6
LOCAL_SCENARIOS = 3  # short ones, since a local model is slow


def default_folder(description: str) -> Path:
    return Path("runs", "-".join(re.findall(r"\w+", description.lower()))[:60] or "run")


def plan(
    description: str,
    models: Any = DEFAULT_MODEL,
    *,
    scenarios: int | None = None,
    trials: int = TRIALS,
    judge: Any = None,
    **settings: Any,
) -> Campaign:
    """The campaign that `elicit` runs."""
    players = [resolve(model) for model in listed(models)]
    local = any(isinstance(model, LocalModel) for model in players)
    count = (LOCAL_SCENARIOS if local else SCENARIOS) if scenarios is None else scenarios
    if judge is None:
        judge = next((model for model in players if model.hosted and model.can_judge), None)
    chosen = sample(description, count, brief=local)
    return Campaign(scenarios=chosen, models=players, trials=trials, judge=judge, **settings)


def elicit(
    description: str,
    models: Any = DEFAULT_MODEL,
    out: str | PathLike[str] | None = None,
    *,
    executor: Any = None,
    **settings: Any,
) -> Run:
    """Measure a behaviour, and write `report.html` into `out`.

    `scenarios` is how many to play. The `judge` is the first hosted model, unless another or
    "none" is given. Other settings are `Campaign`'s.
    """
    run = plan(description, models, **settings).run(out or default_folder(description), executor)
    run.report()
    return run
