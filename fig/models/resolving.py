"""From whatever the user calls a model to a Model."""

import copy
from collections.abc import Mapping
from typing import Any

from fig.core.errors import ConfigError
from fig.models.base import Model
from fig.models.function import FunctionModel, ModelFunction
from fig.models.spec import ModelSpec
from fig.plumbing.inputs import keywords

ModelLike = Model | ModelSpec | str | Mapping[str, Any] | ModelFunction


def resolve(spec: ModelLike, *, name: str | None = None, system: str | None = None) -> Model:
    """Make a `Model` from any of the ways to give one.

    Nothing is loaded or contacted. Call `check` on the result before the first paid call.

    Args:
        spec: A litellm name, "hf/REPO" for a local model, a mapping of `ModelSpec`'s settings, a
            function from messages to text, or a `Model`.
        name: What results call it.
        system: Its system prompt in any seat that it fills.

    Example:
        >>> trader = fig.models.resolve("openai/gpt-6-luna", name="trader", system="You sell oats.")
        >>> trader.name, trader.hosted
        ('trader', True)
    """
    model = spec if isinstance(spec, Model) else _build(spec)
    if name is not None or system is not None:
        model = copy.copy(model)
        model.name = model.name if name is None else name
        model.system = model.system if system is None else system
    return model


def _build(spec: object) -> Model:
    if callable(spec):
        return FunctionModel(spec)
    if isinstance(spec, str):
        spec = {"name": spec.strip()}
    if isinstance(spec, Mapping):
        spec = ModelSpec(**keywords(spec, "model"))
    if not isinstance(spec, ModelSpec):
        raise ConfigError(f"A model is a name, a mapping or a function, not {type(spec).__name__}.")
    if spec.name.startswith("hf/"):
        from fig.models.local import LocalModel

        return LocalModel(spec)
    from fig.models.hosted import HostedModel

    return HostedModel(spec)
