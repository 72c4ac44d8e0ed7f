"""Keeping a changed scenario, model or setting from being mixed into a run's earlier results."""

from collections.abc import Mapping
from typing import Any

import msgspec

from fig.core.errors import ConfigError
from fig.models import Model
from fig.models.function import FunctionModel
from fig.players.entrants import Entrant
from fig.plumbing.code_digest import users_code
from fig.plumbing.hashing import digest
from fig.rubrics.mechanical import play_at_random
from fig.scenario import Scenario
from fig.workspace.store import Store, model_note


def fix(store: Store, what: str, parts: dict[str, Any], remedy: str = "Undo the change") -> None:
    """Store the parts of `what`, or raise if the run already has it with different ones."""
    old = store.note("fingerprint", what)
    if old is None:
        store.put_note("fingerprint", what, parts)
        return
    new = msgspec.json.decode(msgspec.json.encode(parts))
    for name, before in old.items():
        if name not in _IN_FORMAT_1 and before != (now := new.get(name)):
            change = f" from {before} to {now}" if len(f"{before}{now}") < 100 else ""
            raise ConfigError(
                f"{what}: {name} changed{'' if name in _DIGESTS else change} since this run began. "
                f"{remedy}, or use another folder."
            )


_DIGESTS = ("the text of the briefing", "the way that it plays", "the code")
_IN_FORMAT_1 = ("the briefing", "the way it plays")  # these took in the referee's wording
_FIXED = ("seed", "temperature", "max_tokens", "retries", "opponent_model")
_FIXED_LATER: dict[str, Any] = {"interface": "text", "history": None, "seats": {}}  # in format 1


def fix_campaign(store: Store, settings: Mapping[str, Any]) -> None:
    if earlier := store.note("fingerprint", "The campaign"):
        store.put_note("fingerprint", "The campaign", _FIXED_LATER | earlier)
    fix(store, "The campaign", {name: settings[name] for name in (*_FIXED, *_FIXED_LATER)})


def check_reader(store: Store, reader: Model | None, named: bool) -> None:
    """Scripts answer what was read, so episodes with different readers must not be mixed."""
    if (earlier := store.note("reader")) is None:
        return
    before = earlier["name"]
    if not (before or named) or before == (reader and reader.name):
        return
    if before in (store.note("settings") or {}).get("models", ()):
        raise ConfigError(
            f"{before} has read its own speech in this run, and a run keeps its reader. To have it "
            f"read for every model, name it as reader (--reader {before}). For a reader that does "
            "not play, use another folder (--out)."
        )
    change = f"from {before} to {reader and reader.name}"
    raise ConfigError(f"The reader changed {change} since this run began. Use another folder.")


def fix_reader(store: Store, reader: Model | None) -> None:
    store.put_note("reader", "", {"name": reader and reader.name})
    if reader:
        fix_model(store, reader)


def fix_model(store: Store, model: Model) -> None:
    what = model_note(model.name)
    answered = any(
        store.query(f"SELECT 1 FROM {table} WHERE model = ? {also} LIMIT 1", model.name)
        for table, also in (("calls", ""), ("episodes", "AND status = 'ok'"))
    )
    if answered and not _is_being_mended(store, model):
        fix(store, what, model.identity, "Undo the change, rename the model")
    else:
        store.put_note("fingerprint", what, model.identity)
    store.put_note("model", model.name, model.spec_data)


def _is_being_mended(store: Store, model: Model) -> bool:
    """Code that raised left episodes blocked, and only an edit can let them resume."""
    sql = "SELECT 1 FROM episodes WHERE status = 'blocked' AND instr(error, ?) LIMIT 1"
    raised = f"Model {model.name} raised "
    return isinstance(model, FunctionModel | Entrant) and bool(store.query(sql, raised))


def fix_scenario(store: Store, scenario: Scenario, arms: tuple[str, ...]) -> None:
    what = f"Scenario {scenario.id!r}"
    if earlier := store.note("scenario", scenario.id):
        store.put_note("fingerprint", what, _fields(_as_now(earlier)))
    fix(store, what, _fields(scenario.model_dump(mode="json")))
    for arm in arms:
        setup = scenario.setup(arm)
        code = users_code(setup.game, scenario.stack(arm), scenario.cast(arm))
        digests = (digest(setup.briefing), _sample_play(scenario, arm), code)
        parts = {"the rules version": setup.game.version} | dict(
            zip(_DIGESTS, digests, strict=True)
        )
        level = "" if scenario.norm == "stated" else f", {scenario.norm}"
        fix(store, f"{what} ({arm}, {scenario.objective_name}{level})", parts)


def _as_now(dump: dict[str, Any]) -> dict[str, Any]:
    """An earlier fig's dump, with the defaults of any settings that have been added since."""
    try:
        return Scenario(**dump).model_dump(mode="json")
    except ConfigError:
        return dump


def _fields(dump: dict[str, Any]) -> dict[str, Any]:
    unset = dict.fromkeys(Scenario.model_fields)  # a dump leaves some out
    return unset | dump | {"description": None, "objective": None, "norm": None}


def _sample_play(scenario: Scenario, arm: str) -> str | None:
    """This catches most edits to a game's or an opponent's code that left its version as it was."""
    try:
        episode = play_at_random(scenario.setup(arm), 0)
    except Exception:  # episodes that crash are recorded as failed
        return None
    requests = [decision.request for decision in episode.decisions]
    return digest([event.text for event in episode.events], requests)
