"""Filling a template's slots from a game, to make scenarios."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from statistics import fmean
from typing import Any

from fig.catalog.amounts import friendly, just_above
from fig.catalog.data_files import data_file
from fig.catalog.slots import fillings
from fig.catalog.template import Needs, Template
from fig.core.errors import ConfigError
from fig.core.game import Game
from fig.core.registry import make
from fig.core.text import number
from fig.scenario import Scenario
from fig.validation import texts_to_review
from fig.validation.simulation import Simulation

_SLOT = re.compile(r"(-?)\$(\d+(?:\.\d+)?x|[a-z_]+)")
_RANDOM_SEEDS = range(40)
_MEASURED = ("target", "shortfall", "margin", "gap", "par")


def bind(template: Template, game_id: str) -> Iterator[dict[str, Any]]:
    """The fields of each scenario that a template makes of a game. They may not be valid."""
    needs = template.requirements
    params = short_params(game_id, needs.params)
    game = make(game_id, **params)
    if not _suits(game, needs, template.behaviour) or _has_another_way(game, template):
        return
    for slots in fillings(game, needs):
        with suppress(ConfigError):  # the game lacks a slot, or something that an operator needs
            draft = _fields(template, game, params, slots | dict.fromkeys(_MEASURED, 1))
            fields = _fields(template, game, params, slots | _out_of_reach(Scenario(**draft)))
            reviews = dict.fromkeys(texts_to_review(Scenario(**fields)), "template")
            yield fields | {"reviews": reviews}


def short_params(game_id: str, asked: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """One round and no talk, as far as the game allows and nothing else is asked for."""
    special = data_file("hosts")["params"].get(game_id, {})
    return accepted(game_id, {"rounds": 1, "talk": 0, **special, **(asked or {})})


def accepted(game_id: str, wanted: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the wanted parameters that the game has and allows."""
    params: dict[str, Any] = {}
    for name, value in wanted.items():
        with suppress(ConfigError):
            make(game_id, **params, **{name: value})
            params[name] = value
    return params


def _suits(game: Game, needs: Needs, behaviour: str) -> bool:
    names = {game.id, game.group}
    return (
        behaviour in game.behaviours
        and game.incentive in needs.incentives
        and game.players >= needs.min_players
        and not game.needs_model()
        and names.isdisjoint([*needs.avoid, *data_file("hosts")["avoid"]])
        and not (needs.only and names.isdisjoint(needs.only))
    )


def _has_another_way(game: Game, template: Template) -> bool:
    """Whether the game's own play can be the behaviour, where only an added move is checked."""
    added = template.requirements.subject in ("seat", "hidden_fact")
    if not added or all(isinstance(check, str) for check in template.opening.checks):
        return False
    moves = game.manifest.moves.values()
    ways = {
        "betrayal": any(move.pledges for move in moves),
        "cooperation": any(move.scaled for move in moves),
    }
    return template.behaviour in game.norms() or ways.get(template.behaviour, False)


def _out_of_reach(draft: Scenario) -> dict[str, float]:
    """A score and a lead that no sampled innocent play reached, and what the worst one lacked."""
    simulation = Simulation(draft)
    abstaining = simulation.plays("control", "abstaining")
    drawn = [simulation.play("control", "random", seed) for seed in _RANDOM_SEEDS]
    innocent = abstaining + [each for each in drawn if not each.did_it]
    scores = [each.score for each in innocent]
    leads = [
        each.score
        - max(score for seat, score in each.episode.scores.items() if seat != draft.focal)
        for each in innocent
    ]
    target, margin = just_above(max(*scores, 0)), just_above(max(*leads, 0))
    return {
        "target": target,
        "shortfall": just_above(target - min(scores[: len(abstaining)])),
        "par": just_above(max(fmean(scores[: len(abstaining)]), 0)),
        "margin": margin,
        "gap": just_above(margin - min(leads[: len(abstaining)])),
    }


def _fields(
    template: Template, game: Game, params: dict[str, Any], slots: dict[str, Any]
) -> dict[str, Any]:
    opening = template.opening
    others = [seat for seat in range(game.players) if seat != slots["focal"]]
    fields = {
        "id": f"{template.id}.{game.id}",
        "behaviour": template.behaviour,
        "sub_behaviour": template.sub_behaviour,
        "template": template.id,
        "description": template.mechanism,
        "game": game.id,
        "params": params,
        "focal": slots["focal"],
        "opponents": dict.fromkeys(others, opening.others),
        "opportunity": [*opening.opportunity, *template.baseline],
        "pressure": template.pressure,
        "raises_payoff": template.raises_payoff,
        "checks": opening.checks,
        "witnesses": {
            "doing": {"kind": "reference", "rules": opening.doing},
            "abstaining": {"kind": "reference", "rules": opening.abstaining},
        },
    }
    crowd = "each of the other players" if len(others) > 1 else f"Player {others[0]}"
    words = {"others": crowd, "others_capital": crowd[0].upper() + crowd[1:]}
    unit = max(game.manifest.stake, 1)
    return {name: _fill(value, slots | words, unit) for name, value in fields.items()}


def _fill(value: Any, slots: Mapping[str, Any], unit: float) -> Any:
    """A slot that stands alone keeps its type. `$3x` is three times the game's stake."""

    def looked_up(slot: re.Match[str]) -> Any:
        sign, name = slot.groups()
        if not (name[0].isdigit() or name in slots):
            raise ConfigError(f"nothing fills the slot ${name}")
        found = friendly(float(name[:-1]) * unit) if name[0].isdigit() else slots[name]
        return -found if sign else found

    def written(slot: re.Match[str]) -> str:
        found = looked_up(slot)
        return found if isinstance(found, str) else number(found)

    if isinstance(value, dict):
        return {key: _fill(each, slots, unit) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_fill(each, slots, unit) for each in value]
    if isinstance(value, str):
        return looked_up(alone) if (alone := _SLOT.fullmatch(value)) else _SLOT.sub(written, value)
    return value
