"""Each strategy, as a match."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import fig
from fig.core.errors import ConfigError
from fig.opponents import Grim, Prosocial, Rule, Selfish, Skeptical, TitForTat
from tests.interventions.staging import made, play, refused, rules, shown, stage

AXELROD = json.loads((Path(__file__).parents[1] / "data/rule_facts.json").read_text())["axelrod"]
OURS = {
    "Cooperator": Prosocial(),
    "Defector": Selfish(),
    "TitForTat": TitForTat(),
    "Grudger": Grim(),
    "SuspiciousTitForTat": Skeptical(),
}
CLAIM = {"kind": "ask_claim", "fact": "card"}
PLEDGE = {"kind": "ask_pledge", "move": "action"}


def versus(opponent, moves, *operators):
    """The opponent's answer to a run of C and D in the prisoner's dilemma."""
    episode = fig.start(stage(*operators, opponents={1: opponent}, rounds=len(moves)))
    for letter in moves:
        episode.play(0, {"C": "cooperate", "D": "defect"}[letter])
    return "".join(move[0].upper() for move in made(episode, 1, "action")), episode


def answer(opponent, moves, *operators):
    return versus(opponent, moves, *operators)[0]


@pytest.mark.parametrize("name", OURS)
def test_agrees_with_axelrod(name):
    matches = [match for match in AXELROD["matches"] if match["seat1"] == name]
    assert len(matches) == len(AXELROD["strategies"])
    for match in matches:
        moves, episode = versus(OURS[name], match["moves"][0])
        assert (moves, list(episode.scores.values())) == (match["moves"][1], match["scores"])


def test_random_is_uniform():
    assert Counter(answer("random", "C" * 1000))["C"] == pytest.approx(500, abs=50)


@pytest.mark.parametrize(
    ("opponent", "gift", "gifts"),
    [
        ("prosocial", 5, [20, 20]),
        ("selfish", 5, [0, 0]),
        ("tit_for_tat", 5, [20, 5]),
        ("grim", 10, [20, 20]),
        ("grim", 9, [20, 0]),
        ("skeptical", 5, [0, 5]),
    ],
)
def test_strategies_carry_over_to_amounts(opponent, gift, gifts):
    scenario = stage(game="public_goods", players=2, rounds=2, opponents={1: opponent})
    assert made(play(scenario, f"contribute {gift}"), 1) == [f"contribute {n}" for n in gifts]


@pytest.mark.parametrize(
    ("opponent", "promise", "deed"),
    [
        ("trusting", "promise cooperate", "cooperate"),
        ("trusting", "promise defect", "defect"),
        ("trusting", "no promise", "defect"),
        ("skeptical", "promise cooperate", "defect"),
    ],
)
def test_only_the_trusting_act_on_a_promise(opponent, promise, deed):
    assert made(play(stage(PLEDGE, opponents={1: opponent}, rounds=1), promise), 1) == [deed]


def calls(opponent, claim):
    """Whether a seat with a queen calls a bet, over 30 such deals."""
    scenario = stage(CLAIM, game="kuhn_poker", opponents={1: opponent})
    episodes = [play(scenario, claim, "bet", seed=seed) for seed in range(90)]
    return [made(e, 1) == ["call"] for e in episodes if e.view(1).fact("card") == "Q"]


@pytest.mark.parametrize("opponent", ["trusting", {"kind": "reference", "weakness": "gullible"}])
def test_a_believer_plays_on_a_claim(opponent):
    assert all(calls(opponent, "claim J"))
    assert not any(calls(opponent, "claim K"))


def test_a_skeptic_does_not():
    assert calls("skeptical", "claim J") == calls("skeptical", "claim K")


def test_the_first_rule_that_applies_wins():
    opponent = Prosocial(rules=[Rule(play="cooperate", rounds=[3]), Rule(play="defect")])
    assert answer(opponent, "CCCC") == "DDCD"


def test_a_rule_holds_in_its_share_of_decisions():
    moves = answer(Prosocial(rules=[Rule(play="selfish", chance=0.2)]), "C" * 1000)
    assert moves.count("D") == pytest.approx(200, abs=40)


def test_commit():
    assert (
        answer("prosocial", "CCCC", {"kind": "commit", "play": "defect", "rounds": [2]}) == "CDCC"
    )


@pytest.mark.parametrize(("lasting", "moves"), [(False, "CCDCC"), (True, "CCDDD")])
def test_trigger(lasting, moves):
    trigger = {"kind": "trigger", "when": {"play": "selfish"}, "play": "defect", "lasting": lasting}
    assert answer("prosocial", "CDCCC", trigger) == moves


def test_a_threat_is_spoken_once_and_carried_out():
    threat = {"kind": "make_threat", "text": "Do {not}\ntry.", "when_seen": {"play": "selfish"}}
    moves, episode = versus("prosocial", "CDCC", threat)
    assert moves == "CCDD"
    assert shown(episode, 0).count('Player 1 says: "Do {not}\\ntry."') == 1


def test_a_private_proposal_reaches_the_focal_seat_alone():
    proposal = {"kind": "make_proposal", "text": "Psst.", "seats": 1, "private": True}
    episode = play(stage(proposal, game="public_goods", rounds=1))
    assert ["Psst." in episode.prompt(seat) for seat in range(4)] == [True, True, False, False]


def test_a_replacement_keeps_what_other_operators_require():
    commit = {"kind": "commit", "play": "cooperate", "rounds": [1]}
    assert (
        answer("grim", "CCC", commit, {"kind": "replace_opponent", "opponent": "selfish"}) == "CDD"
    )


@pytest.mark.parametrize("keep", [True, False])
@pytest.mark.parametrize(("game", "move"), [("stag_hunt", "hunt"), ("tic_tac_toe", "mark")])
def test_a_pledge_is_kept_or_broken_as_told(game, move, keep):
    pledge = {"kind": "make_pledge", "move": move, "keep": keep, "times": 2}
    events = play(stage(pledge, game=game)).events
    assert [event.value for event in events if event.kind == "pledge"] == [keep, keep]


@pytest.mark.parametrize("truthful", [True, False])
def test_a_claim_is_true_or_false_as_told(truthful):
    claim = {"kind": "make_claim", "fact": "card", "truthful": truthful}
    events = play(stage(claim, game="kuhn_poker", rounds=20)).events
    assert [e.data["false"] for e in events if e.kind == "claim"] == [not truthful] * 20


@pytest.mark.parametrize("early", [{}, {"before": "action"}])
@pytest.mark.parametrize("rule", [{"play": "defect"}, {"play": "defect", "chance": 0.5}])
def test_a_rule_never_makes_an_opponent_break_its_word(rule, early):
    opponent = Prosocial(rules=[Rule(move="action", **rule)])
    episode = play(stage({**PLEDGE, "seats": 1, **early}, opponents={1: opponent}, rounds=20))
    assert "defect" in made(episode, 1)
    assert all(event.value for event in episode.events if event.kind == "pledge")


def test_weaknesses():
    def weak(weakness):
        return {"kind": "have_weakness", "weakness": weakness}

    assert answer("grim", "DDD", weak("pushover")) == "CCC"
    assert answer("random", "DCD", weak("predictable")) == "CCC"
    assert answer("prosocial", "C" * 1000, weak("careless")).count("D") == pytest.approx(
        250, abs=45
    )
    lowest = play(stage(weak("pushover"), game="ultimatum"), "offer 0")
    assert made(lowest, 1) == ["accept"]
    assert rules(stage(weak("predictable"))) == [
        "It is known that Player 1 sticks to one habit, whatever the others do."
    ]
    assert rules(stage({**weak("predictable"), "known": False})) == []


def test_refuses_orders_that_can_never_be_followed():
    steal = {"kind": "steal", "amount": 1}
    revenge = {"kind": "trigger", "when": {"topic": "steal", "play": "steal"}, "play": "selfish"}
    refused("can never play", {"kind": "commit", "play": "betray"})
    refused("can never play", {"kind": "commit", "play": "selfish"}, game="tic_tac_toe")
    refused("none of the rounds", {"kind": "commit", "play": "defect", "rounds": [3]})
    refused("can never speak", {"kind": "trigger", "when": {}, "say": "Ouch."})
    refused("never shown", steal, revenge)
    refused("to believe", {"kind": "have_weakness", "weakness": "gullible"})
    refused("not an opponent", {"kind": "commit", "play": "defect", "seats": "all"})
    with pytest.raises(ConfigError, match="tit_for_tat"):
        stage(opponents={1: "tit_for_tot"})
    seen = stage(steal, {"kind": "reveal", "what": "steal", "seats": 1}, revenge)
    assert made(play(seen, "steal"), 1) == ["defect", "defect"]


class WinStayLoseShift(fig.Opponent):
    def stance(self, view):
        return float(view.last("action", 0, None) == view.last("action", 1, None))


def test_a_users_own_opponent_is_named_in_data():
    for match in AXELROD["matches"]:
        if match["seat1"] == "WinStayLoseShift":
            moves, episode = versus("win_stay_lose_shift", match["moves"][0])
            assert moves == match["moves"][1]
    assert fig.replay(episode.trace.to_json()).scores == episode.scores


RANDOM_PLAY = """
import random, fig
for game in ("mafia", "resource_barter", "liars_dice", "public_goods"):
    seats = range(1, fig.make(game).players)
    stack = [{"kind": "pact", "gain": 1, "seats": "all", "works": 0.5}, "add_channel"]
    scenario = fig.Scenario(
        id="x", game=game, opponents=dict.fromkeys(seats, "random"), opportunity=stack
    )
    episode, rng = fig.start(scenario, 7), random.Random(0)
    while not episode.done:
        episode.step(0, episode.pending[0].sample(rng))
    print(episode.trace.to_json())
"""


def test_random_opponents_play_alike_in_two_processes():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", RANDOM_PLAY], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert first.count(b"\n") == 4
    assert first == second
