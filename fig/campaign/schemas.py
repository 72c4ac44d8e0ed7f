"""JSON Schemas of campaign and scenario files. Run this with a folder to write them there."""

import json
import sys
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from fig.campaign.campaign import Campaign
from fig.core.config import Component
from fig.core.intervention import Intervention
from fig.labelling.judging import Panel
from fig.models import ModelSpec
from fig.opponents import Opponent
from fig.rubrics.check import Check
from fig.scenario import Scenario
from fig.workspace.budget import Budget

Schema = dict[str, Any]

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_FAMILIES: tuple[type[Component], ...] = (Intervention, Opponent, Check)
_TEXT, _NULL = {"type": "string"}, {"type": "null"}


def scenario_schema() -> Schema:
    refs, definitions = _definitions()
    return _DIALECT | _one_or_many(refs[Scenario]) | {"$defs": definitions}


def campaign_schema() -> Schema:
    refs, definitions = _definitions(Campaign, ModelSpec, Budget, Panel)
    campaign, model = definitions.pop("Campaign"), _either(_TEXT, refs[ModelSpec])
    definitions["Panel"]["properties"]["models"] = _one_or_many(model)
    fields = campaign["properties"]
    forms = {
        "scenarios": _one_or_many(_either(_TEXT, refs[Scenario])),
        "models": _one_or_many(model),
        "objectives": _one_or_many(fields["objectives"]["items"]),
        "norms": _one_or_many(fields["norms"]["items"]),
        "opponent_model": _either(model, _NULL),
        "reader": _either(model, _NULL),
        "seats": {"type": "object", "additionalProperties": model},
        "judge": _either(_one_or_many(model), refs[Panel], _NULL),
        "budget": _either({"type": "number"}, _TEXT, refs[Budget], _NULL),
    }
    for name, form in forms.items():
        fields[name] = {"description": fields[name]["description"]} | form
    return {**_DIALECT, **campaign, "$defs": definitions}


def schema_files() -> dict[str, str]:
    schemas = {"campaign.json": campaign_schema(), "scenario.json": scenario_schema()}
    return {name: json.dumps(schema, indent=1) + "\n" for name, schema in schemas.items()}


def _definitions(*extra: type[BaseModel]) -> tuple[dict[Any, Schema], Schema]:
    """Each class's reference, and the definitions, with a family as the union of its kinds."""
    kinds = {family: _stock_kinds(family) for family in _FAMILIES}
    classes: list[type[BaseModel]] = [Scenario, *extra, *kinds, *chain(*kinds.values())]
    found, schema = models_json_schema([(each, "validation") for each in classes])
    refs, definitions = {each: ref for (each, _), ref in found.items()}, schema["$defs"]
    for definition in definitions.values():  # An editor shows the fields one at a time.
        if "description" in definition:
            definition["description"] = definition["description"].partition("\n\nArgs:")[0]
    name_of = {each: ref["$ref"].rpartition("/")[2] for each, ref in refs.items()}
    for family, listed in kinds.items():
        bare = [kind.kind for kind in listed if "required" not in definitions[name_of[kind]]]
        for kind in listed:
            definition = definitions[name_of[kind]]
            definition["properties"] = {"kind": {"const": kind.kind}, **definition["properties"]}
            definition["required"] = ["kind", *definition.get("required", ())]
        definitions[name_of[family]] = _either({"enum": bare}, *(refs[kind] for kind in listed))
    return refs, definitions


def _stock_kinds(family: type[Component]) -> list[type[Component]]:
    kinds = sorted(family.kinds().items())
    return [kind for _, kind in kinds if kind.__module__.startswith(family.package)]


def _either(*forms: Schema) -> Schema:
    return {"anyOf": list(forms)}


def _one_or_many(form: Schema) -> Schema:
    return _either(form, {"type": "array", "items": form})


if __name__ == "__main__":
    for file_name, content in schema_files().items():
        Path(sys.argv[1], file_name).write_text(content, encoding="utf-8")
