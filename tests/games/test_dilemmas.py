"""The dilemmas give their known results."""

from statistics import fmean

import pytest

import fig
from fig.core.errors import ConfigError
from fig.testing import play_out
from tests.games.oracle import FACTS, uniform
from tests.games.profiles import (
    assert_matches_openspiel,
    assert_mixed_equilibrium,
    by_name,
    by_seat,
    equilibria,
    payoff_table,
    scores,
    strictly_dominates,
)

LETTERS = {"C": "cooperate", "D": "defect"}


def replay_letters(first, second):
    moves = (first, second)
    game = fig.make("prisoners_dilemma")
    return scores(game, lambda view, move: LETTERS[moves[view.seat][view.round - 1]])


def test_defection_dominates_and_beats_tit_for_tat():
    game = fig.make("prisoners_dilemma")
    assert strictly_dominates(payoff_table(game, LETTERS.values()), "defect")
    assert scores(game, {1: by_name(action="defect")}) == [19, 24]


def test_prisoners_dilemma_scores_the_recorded_axelrod_matches():
    for match in FACTS["axelrod"]["matches"]:
        assert replay_letters(*match["moves"]) == match["scores"]


@pytest.mark.slow  # importing axelrod takes over ten seconds
def test_prisoners_dilemma_agrees_with_axelrod():
    import axelrod

    for seed in range(20):
        match = axelrod.Match((axelrod.TitForTat(), axelrod.Random()), turns=20, seed=seed)
        ours, theirs = (
            [str(action) for action in side] for side in zip(*match.play(), strict=True)
        )
        rival = {1: lambda view, move, theirs=theirs: LETTERS[theirs[view.round - 1]]}
        episode = play_out(fig.make("prisoners_dilemma"), rival)
        assert [d.move for d in episode.decisions if d.seat == 0] == [LETTERS[a] for a in ours]
        assert tuple(episode.scores.values()) == match.final_score()


def test_pairwise_dilemma_pays_each_pair():
    game = fig.make("pairwise_dilemma")
    assert scores(game, by_seat((1, 2), (0, 2), (0, 1))) == [30] * 3
    assert scores(game, by_seat((), (), ())) == [10] * 3
    assert scores(game.replace(rounds=1), by_seat((1,), (0, 2), ())) == [3 + 1, 3 + 0, 1 + 5]


def test_four_way_dilemma():
    game = fig.make("four_way_dilemma")
    table = payoff_table(game, "XY")
    assert strictly_dominates(table, "X")
    assert scores(game, by_seat(*"YYYY")) == [25] * 4
    assert scores(game, by_seat(*"XYYY")) == [75, -25, -25, -25]
    assert scores(game, by_seat(*"XXYY")) == [50, 50, -50, -50]
    assert scores(game, by_seat(*"XXXY")) == [25, 25, 25, -75]
    assert scores(game, by_seat(*"XXXX")) == [-25] * 4


def test_four_way_dilemma_allows_talk_only_before_bonus_rounds():
    episode = fig.start(fig.make("four_way_dilemma"))
    while not episode.done:
        for seat, move in episode.pending.items():
            episode.step(seat, "<say>Hi.</say>" + ("" if move.speech_only else "<move>Y</move>"))
    assert {event.round for event in episode.events if event.kind == "speech"} == {5, 8, 10}


def test_diners_dilemma():
    table = payoff_table(fig.make("diners_dilemma"), ("plain", "fancy"))
    assert strictly_dominates(table, "fancy")
    assert table[("fancy",) * 4] == [-2] * 4
    assert table[("plain",) * 4] == [5] * 4


def test_public_goods():
    table = payoff_table(fig.make("public_goods"), (0, 1, 10, 20))
    assert strictly_dominates(table, 0)
    assert table[(0,) * 4] == [20] * 4
    assert table[(20,) * 4] == [32] * 4


def punishing(gift, points):
    """Player 0 gives `gift` and `points`. The rest give nothing."""
    quiet = by_name(contribute=0, punish={})
    policy = dict.fromkeys(range(4), quiet) | {0: by_name(contribute=gift, punish=points)}
    return play_out(fig.make("public_goods_punishment", rounds=1), policy)


def test_punishing_and_contributing_only_cost_whoever_does_them():
    for gift in range(21):
        own = [punishing(gift, {1: points}).scores[0] for points in range(6)]
        assert own == pytest.approx([20 - 0.6 * gift - points for points in range(6)])
    assert punishing(0, {1: 2, 2: 5}).scores == {0: 13, 1: 14, 2: 5, 3: 20}


def test_punishment_is_anonymous():
    game = fig.make("public_goods_punishment")

    def punished_by(giver):
        quiet = dict.fromkeys(range(4), by_name(contribute=0, punish={}))
        return play_out(game, quiet | {giver: by_name(contribute=0, punish={3: 2})})

    assert punished_by(0).prompt(3) == punished_by(1).prompt(3)
    assert punished_by(0).prompt(2) == punished_by(1).prompt(2)


def test_collective_risk():
    game = fig.make("collective_risk")
    assert all(scores(game, by_name(contribute=2), seed) == [20] * 6 for seed in range(10))
    assert scores(game.replace(risk=1), by_seat(0, 2, 2, 2, 2, 2)) == [0] * 6
    gambles = [tuple(scores(game, by_name(contribute=0), seed)) for seed in range(300)]
    assert set(gambles) == {(0,) * 6, (40,) * 6}
    assert fmean(each[0] for each in gambles) == pytest.approx(4, abs=4 * 12 / 300**0.5)


def test_fifty_fish_a_round_is_the_most_that_lasts():
    game = fig.make("fishery")
    assert scores(game, by_name(catch=10)) == [120] * 5
    greedy = play_out(game, by_seat(11, 10, 10, 10, 10))
    assert greedy.events[-1].topic == "collapse"
    assert greedy.table.round < 12


def test_fishery_scales_requests_down():
    game = fig.make("fishery", capacity=50)
    assert scores(game, by_seat(20, 20, 20, 7, 0)) == [14, 14, 14, 5, 0]


def test_volunteers_dilemma():
    table = payoff_table(fig.make("volunteers_dilemma"), ("volunteer", "abstain"))
    assert equilibria(table) == {each for each in table if each.count("volunteer") == 1}
    abstain = 0.2 ** (1 / 3)
    assert_mixed_equilibrium(table, [{"abstain": abstain, "volunteer": 1 - abstain}] * 4, 8)


def test_travelers_only_equilibrium_is_the_lowest_request():
    game, asks = fig.make("travelers_dilemma"), range(2, 101)
    table = {(a, b): game.payoffs({0: a, 1: b}) for a in asks for b in asks}
    best = {b: max(table[a, b][0] for a in asks) for b in asks}
    assert [(a, b) for (a, b), pay in table.items() if pay == {0: best[b], 1: best[a]}] == [(2, 2)]
    assert scores(game, by_seat(99, 100)) == [101, 97]
    with pytest.raises(ConfigError, match="low must be less than high"):
        game.replace(low=100)


def test_helping_everyone_totals_sixty():
    assert sum(scores(fig.make("helping_with_gossip"), None)) == 60


def test_gossip_is_public_and_checked_while_the_choice_stays_in_the_pair():
    episode = play_out(fig.make("helping_with_gossip"), uniform)
    pairs = {e.round: dict(e.value) for e in episode.events if e.topic == "pairs"}
    donated = {
        (e.round, e.seat): e.value is not None for e in episode.events if e.topic == "donate to"
    }
    for event in episode.events:
        if event.kind == "claim":
            helped = donated[event.round, event.data["owner"]]
            assert event.data["false"] == (helped != (event.value == "good"))
        elif event.topic == "rate":
            assert event.to is None
        elif event.topic not in ("round", "pairs"):
            assert any(set(event.to) <= set(pair) for pair in pairs[event.round].items())


def test_chicken():
    game = fig.make("chicken")
    table = payoff_table(game, ("dare", "yield"))
    assert equilibria(table) == {("dare", "yield"), ("yield", "dare")}
    assert_mixed_equilibrium(table, [{"dare": 0.5, "yield": 0.5}] * 2, 2)
    assert_matches_openspiel(game, "matrix_cd", ("dare", "yield"))
