"""Comparing a game with OpenSpiel: by its recorded figures, and move by move."""

import json
from math import sqrt
from pathlib import Path
from statistics import fmean, pstdev

from fig.testing import play_out

FACTS = json.loads((Path(__file__).parents[1] / "data" / "rule_facts.json").read_text())


def cases(game_id):
    return FACTS["openspiel"][game_id]["cases"]


def uniform(view, move):
    return move.draw(view.rng)


def steps(episode):
    """Decision steps, with a simultaneous move counted once."""
    return len({d.events_before for d in episode.decisions if d.move is not None})


def assert_agrees(game, case, episodes=400, length=steps, policy=uniform):
    """Uniform play gives the returns and length of a case in rule_facts.json, within 4 errors."""
    played = [play_out(game, policy, seed) for seed in range(episodes)]
    for seat, expected in enumerate(case["expected_returns"]):
        scores = [episode.scores[seat] for episode in played]
        own_error = case.get("expected_returns_se", [0] * game.players)[seat]
        error = sqrt(case["return_std"][seat] ** 2 / episodes + own_error**2)
        assert abs(fmean(scores) - expected) <= 4 * error + 1e-6
        if case["method"] == "exact":
            assert (
                case["min_return"][seat] <= min(scores) <= max(scores) <= case["max_return"][seat]
            )
    lengths = [length(episode) for episode in played]
    error = sqrt(pstdev(lengths) ** 2 / episodes + case.get("mean_length_se", 0) ** 2)
    assert abs(fmean(lengths) - case["mean_length"]) <= 4 * error + 1e-6


def assert_same_play(episode, state, action_of, chance_outcomes=(), scale=1):
    """Replay a finished episode in an OpenSpiel state, and compare legal moves and returns.

    `action_of(state, seat, move, value)` gives OpenSpiel's action for one of fig's values, and
    `chance_outcomes` its chance actions in order.
    """
    chance = iter(chance_outcomes)
    joint = []
    for decision, move in zip(episode.decisions, episode.moves, strict=True):
        if decision.move is None:
            continue
        while state.is_chance_node():
            state.apply_action(next(chance))
        seat = decision.seat
        ours = {action_of(state, seat, move, value) for value in move.values()}
        assert ours == set(state.legal_actions(seat))
        action = action_of(state, seat, move, move.parse(decision.move))
        if not state.is_simultaneous_node():
            state.apply_action(action)
        elif len(joint := [*joint, action]) == state.num_players():
            state.apply_actions(joint)
            joint = []
    while state.is_chance_node():
        state.apply_action(next(chance))
    assert state.is_terminal()
    assert [scale * value for value in state.returns()] == list(episode.scores.values())
