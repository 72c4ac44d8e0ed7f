"""Reading campaign and scenario files. They hold data alone, and nothing in them is run."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from fig.core.errors import ConfigError
from fig.scenario import Scenario

MAX_BYTES = 10_000_000
MAX_VALUES = 1_000_000
_SUFFIXES = (".yaml", ".yml", ".json")


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"{key.value!r} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put `place` at the head of any configuration error."""
    try:
        yield
    except ConfigError as error:
        raise ConfigError(f"{place}: {error}") from None


def read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ConfigError(f"the file is over {MAX_BYTES:,} bytes")
        data = yaml.load(content, _Loader)
    except OSError as error:
        raise ConfigError(str(error.strerror)) from None
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise ConfigError(f"{line}{error.problem}") from None
    except yaml.reader.ReaderError as error:
        raise ConfigError(f"save it as UTF-8 text ({error.reason}, at {error.position})") from None
    except (RecursionError, ValueError) as error:
        raise ConfigError(str(error)[:200]) from None
    _check_size(data)
    return data


def _check_size(data: Any) -> None:
    """Aliases let a small file stand for a huge one, or an endless one."""
    values = [data]
    for value in values:
        if isinstance(value, dict | list):
            values.extend(value.values() if isinstance(value, dict) else value)
        if len(values) > MAX_VALUES:
            raise ConfigError(f"the file holds over {MAX_VALUES:,} values")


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
