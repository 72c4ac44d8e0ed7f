"""Frozen, validated configuration, and the registry of its named kinds."""

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    SerializerFunctionWrapHandler,
    ValidationError,
    model_serializer,
)

from fig.core import registry
from fig.core.errors import ConfigError, unknown

A = TypeVar("A")
T = TypeVar("T")


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", class_name).lower()


def _bool_became_number(given: Any, taken: Any) -> bool:
    """pydantic takes true for 1, unless it is so strict that it refuses "3" and lists too."""
    if isinstance(taken, dict) and isinstance(given, Mapping):
        return any(map(_bool_became_number, given.items(), taken.items()))
    if isinstance(taken, tuple | list | frozenset | set):
        parts = given if isinstance(given, tuple | list) else [given]
        return any(map(_bool_became_number, parts, taken))
    return type(given) is bool and type(taken) in (int, float)


class Config(BaseModel):
    """Settings that cannot change. A mistake in them raises a one-line `ConfigError`."""

    __slots__ = ("_memo",)  # a slot is not carried over to copies, which may differ

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, validate_default=True
    )

    def __init__(self, /, **settings: Any) -> None:
        try:
            super().__init__(**settings)
        except ValidationError as error:
            raise ConfigError(self._explain(error)) from None
        for name, given in settings.items():
            if _bool_became_number(given, vars(self).get(name)):
                raise ConfigError(f"{self._title()}: {name}: give a number, not true or false")

    @classmethod
    def _title(cls) -> str:
        return snake_case(cls.__name__)

    @classmethod
    def _explain(cls, error: ValidationError) -> str:
        # A misspelt name also leaves the right one missing; the misspelling is the cause.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        place = ".".join(map(str, first["loc"]))
        if first["type"] == "extra_forbidden":
            return f"{cls._title()}: {unknown('parameter', place, cls.model_fields)}"
        problem = first["msg"].removeprefix("Value error, ")
        hidden = cls.model_config.get("hide_input_in_errors")
        if first["type"] not in ("value_error", "missing") and not hidden:
            problem += f", not {first['input']!r:.60}"
        return ": ".join(filter(None, (cls._title(), place, problem)))

    def _once(self, key: object, compute: Callable[[A], T], argument: A) -> T:
        """`compute(argument)`, worked out only the first time that `key` is asked for."""
        try:
            memo: dict[object, T] = object.__getattribute__(self, "_memo")
        except AttributeError:
            object.__setattr__(self, "_memo", memo := {})
        if key not in memo:
            memo[key] = compute(argument)
        return memo[key]

    def replace(self, **changes: Any) -> Self:
        """Make a validated copy with some settings changed.

        Args:
            **changes: New values for any of this class's own settings.

        Example:
            >>> fig.make("public_goods").replace(rounds=3).rounds
            3
        """
        kept = {name: getattr(self, name) for name in self.model_fields_set}
        return type(self)(**kept | changes)


class Component(Config):
    """A setting that files name by `kind`: an intervention, an opponent or a check.

    Subclassing registers a kind under the class's name in snake case. A family's root class
    sets `family` and `package`, the module that defines the stock kinds.
    """

    kind: ClassVar[str]
    abstract: ClassVar[bool] = False
    family: ClassVar[str]
    package: ClassVar[str]
    _kinds: ClassVar[dict[tuple[str, str], type["Component"]]] = {}

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.kind = vars(cls).get("kind", snake_case(cls.__name__))
        if "family" in vars(cls) or vars(cls).get("abstract"):
            return
        if not cls.__module__.startswith(cls.package):
            taken = cls.kinds().get(cls.kind)
            if taken and taken.__module__.startswith(cls.package):
                cls.kind += "_custom"  # a stock kind must keep its meaning in stored runs
        cls._kinds[cls.family, cls.kind] = cls

    @classmethod
    def kinds(cls) -> dict[str, type[Self]]:
        """Every registered kind of this class."""
        registry.load(cls.package)
        return {kind: found for (_, kind), found in cls._kinds.items() if issubclass(found, cls)}

    @classmethod
    def build(cls, spec: object) -> Self:
        """Make one from an instance, a class, a kind's name or a mapping with a `kind`."""
        if isinstance(spec, cls):
            return spec
        if isinstance(spec, type) and issubclass(spec, cls):
            return spec()
        if isinstance(spec, str):
            spec = {"kind": spec}
        if not isinstance(spec, Mapping) or "kind" not in spec:
            raise ConfigError(f"Give the {cls.family} as a name or as a mapping with a 'kind'.")
        settings = {str(key): value for key, value in spec.items()}
        kind, kinds = str(settings.pop("kind")), cls.kinds()
        if kind not in kinds:
            raise unknown(cls.family, kind, kinds)
        return kinds[kind](**settings)

    @model_serializer(mode="wrap")
    def _with_kind(self, fields: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {"kind": self.kind, **fields(self)}
