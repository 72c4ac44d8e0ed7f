"""Reading campaign and scenario files. They hold data alone, and nothing in them is run."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from fig.core.errors import ConfigError
from fig.core.yaml_files import read_yaml
from fig.scenario import Scenario

_SUFFIXES = (".yaml", ".yml", ".json")


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put `place` at the head of any configuration error."""
    try:
        yield
    except ConfigError as error:
        raise ConfigError(f"{place}: {error}") from None


def keywords(fields: Any, what: str) -> dict[str, Any]:
    if not isinstance(fields, Mapping):
        raise ConfigError(f"a {what} is a mapping of settings, not {fields!r:.40}")
    return {str(key): value for key, value in fields.items()}


def read_scenarios(path: str | PathLike[str]) -> list[Scenario]:
    """The scenario, or the list of them, in a YAML file."""
    with naming(path):
        data = read_yaml(Path(path))
        if not isinstance(data, list):
            return [Scenario(**keywords(data, "scenario"))]
        return [_numbered(fields, number) for number, fields in enumerate(data, 1)]


def _numbered(fields: Any, number: int) -> Scenario:
    with naming(f"item {number}"):
        return Scenario(**keywords(fields, "scenario"))


def is_file_name(spec: object) -> bool:
    return isinstance(spec, PathLike) or (
        isinstance(spec, str) and spec.lower().endswith(_SUFFIXES)
    )


def as_scenarios(specs: Any) -> tuple[Scenario, ...]:
    """The scenarios that objects, mappings, files, suite ids and behaviour names stand for."""
    found: list[Scenario] = []
    for number, spec in enumerate(listed(specs), 1):
        if isinstance(spec, Scenario):
            found.append(spec)
        elif is_file_name(spec):
            found += read_scenarios(spec)
        elif isinstance(spec, str):
            found += import_module("fig.catalog").find(spec)
        else:
            found.append(_numbered(spec, number))
    return tuple(found)


def listed(value: Any) -> list[Any]:
    """A list as it is, and one item as a list of one."""
    single = isinstance(value, str | Mapping | BaseModel)
    return list(value) if isinstance(value, Iterable) and not single else [value]


def as_folder(out: object) -> Path:
    if not isinstance(out, str | PathLike):
        raise ConfigError(
            f"Give a run or the path of its folder, not a value of type {type(out).__name__}."
        )
    return Path(out)
