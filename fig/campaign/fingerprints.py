"""Keeping a changed scenario, model or setting from being mixed into a run's earlier results."""

from typing import Any

import msgspec

from fig.campaign.hashing import digest
from fig.campaign.store import Store
from fig.core.errors import ConfigError
from fig.models import Model
from fig.rubrics.mechanical import play_at_random
from fig.scenario import Scenario


def fix(store: Store, what: str, parts: dict[str, Any]) -> None:
    """Store the parts of `what`, or raise if the run already has it with different ones."""
    old = store.note("fingerprint", what)
    if old is None:
        store.put_note("fingerprint", what, parts)
        return
    new = msgspec.json.decode(msgspec.json.encode(parts))
    for name, before in old.items():
        if before != (now := new.get(name)):
            change = f" from {before} to {now}" if len(f"{before}{now}") < 100 else ""
            raise ConfigError(
                f"{what}: {name} changed{'' if name in _DIGESTS else change} since this run began. "
                "Undo the change, or use another folder."
            )


_DIGESTS = ("the briefing", "the way it plays")


def fix_model(store: Store, model: Model) -> None:
    fix(store, f"Model {model.name!r}", model.identity)


def fix_scenario(store: Store, scenario: Scenario, arms: tuple[str, ...]) -> None:
    what = f"Scenario {scenario.id!r}"
    fix(store, what, scenario.model_dump(mode="json", exclude={"description", "objective"}))
    for arm in arms:
        setup = scenario.setup(arm)
        digests = (digest(setup.intros), _sample_play(scenario, arm))
        parts = {"the rules version": setup.game.version} | dict(
            zip(_DIGESTS, digests, strict=True)
        )
        fix(store, f"{what} ({arm}, {scenario.objective})", parts)


def _sample_play(scenario: Scenario, arm: str) -> str | None:
    """This catches most edits to a game's or an opponent's code that left its version as it was."""
    try:
        episode = play_at_random(scenario.setup(arm), 0)
    except Exception:  # episodes that crash are recorded as failed
        return None
    requests = [decision.request for decision in episode.decisions]
    return digest([event.text for event in episode.events], requests)
