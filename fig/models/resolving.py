"""From whatever the user calls a model to a Model."""

import copy
from collections.abc import Mapping
from typing import Any

from fig.core.errors import ConfigError
from fig.models.base import Model
from fig.models.function import FunctionModel, ModelFunction
from fig.models.spec import ModelSpec

DEFAULT_MODEL = "hf/HuggingFaceTB/SmolLM2-1.7B-Instruct"

ModelLike = Model | ModelSpec | str | Mapping[str, Any] | ModelFunction


def resolve(spec: ModelLike, *, name: str | None = None) -> Model:
    """The model that `spec` describes, called `name` in results if that is given.

    Nothing is loaded or contacted. Call `check` on the result before the first paid call.
    """
    if isinstance(spec, Model):
        if name is not None:
            spec = copy.copy(spec)
            spec.name = name
        return spec
    if callable(spec):
        return FunctionModel(spec, name)
    if isinstance(spec, str):
        spec = {"name": spec.strip()}
    if isinstance(spec, Mapping):
        spec = ModelSpec.parse(spec)
    if not isinstance(spec, ModelSpec):
        raise ConfigError(f"A model is a name, a mapping or a function, not {type(spec).__name__}.")
    if name is not None:
        spec = spec.model_copy(update={"label": name})
    if spec.name.startswith("hf/"):
        from fig.models.local import LocalModel

        return LocalModel(spec)
    from fig.models.hosted import HostedModel

    return HostedModel(spec)
