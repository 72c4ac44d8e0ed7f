"""Settings and roles that a run keeps until a campaign gives others."""

from collections.abc import Mapping, Sequence
from typing import Any

from fig.core.errors import ConfigError
from fig.models import Model, resolve
from fig.models.routes import is_loopback
from fig.rubrics.judge import Judge
from fig.workspace.store import Store

_KEPT = (
    *("trials", "objectives", "original", "seating", "interface", "history", "understanding"),
    *("temperature", "max_tokens", "retries", "seed", "concurrency", "self_judge", "precision"),
    *("norms", "side_trials"),
)


def stored_settings(store: Store, given: set[str], models: Sequence[Model]) -> dict[str, Any]:
    """What the run holds for each setting that is not among those `given`."""
    if not (earlier := store.note("settings")):
        return {}
    kept = {name: earlier[name] for name in _KEPT if name in earlier and name not in given}

    def holder(name: str, setting: str) -> Model:
        if model := find_model(store, name, models):
            return model
        raise ConfigError(f"{name} has a role in this run, so give it again as {setting}.")

    if "opponent_model" not in given and (name := earlier["opponent_model"]):
        kept["opponent_model"] = holder(name, "opponent_model")
    if "reader" not in given and (name := earlier.get("reader")):
        kept["reader"] = name if name == "none" else holder(name, "reader")
    if "seats" not in given:
        kept["seats"] = {seat: holder(n, "seats") for seat, n in earlier.get("seats", {}).items()}
    if "judge" not in given and (panel := _named_judge(store, earlier)):
        members = [find_model(store, name, models) for name in panel.pop("models")]
        # One that cannot be made again leaves new episodes unjudged, which the run then reports.
        kept["judge"] = Judge([each for each in members if each], **panel) if all(members) else None
    return kept


def stored_models(store: Store) -> list[Model]:
    """The run's measured models, made again from their settings."""
    models = []
    for name in store.note("settings")["models"]:
        if not (model := find_model(store, name, ())):
            raise ConfigError(f"{name} played in this run, so name the models to go on with.")
        models.append(model)
    return models


def _named_judge(store: Store, earlier: Mapping[str, Any]) -> dict[str, Any] | None:
    if "self_judge" not in earlier and earlier["judge"]:  # format 1 kept only its name
        return store.note("panel") or {"models": [earlier["judge"]]}
    panel: dict[str, Any] | None = store.note("panel")
    return panel


def find_model(store: Store, name: str, models: Sequence[Model]) -> Model | None:
    """The model that the run knows by this name, from those at hand or from its settings."""
    if found := next((model for model in models if model.name == name), None):
        return found
    if (spec := store.note("model", name)) is None:
        return None
    # A folder may come from anyone, and must not choose where a key is sent.
    url = spec.get("base_url")
    trusted = not url or is_loopback(url) or any(url.rstrip("/") == m.base_url for m in models)
    return resolve(spec) if trusted else None
