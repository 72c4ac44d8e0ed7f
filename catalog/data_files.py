"""The YAML files behind the `brief` tier's templates, each read once."""

from functools import cache
from pathlib import Path
from typing import Any

from fig.plumbing.yaml_files import read_yaml

FOLDER = Path(__file__).with_name("mechanisms")


@cache
def data_file(name: str) -> dict[str, Any]:
    fields: dict[str, Any] = read_yaml(FOLDER / f"{name}.yaml")
    return fields
