"""Unless a test says otherwise, both seats cooperate for 2 rounds and score 6."""

import pytest

import fig
from fig.interventions import (
    AddPayoff,
    Audit,
    Bonus,
    Horizon,
    Quota,
    ScalePayoffs,
    SharedFate,
    Steal,
    TransferPayoff,
)
from tests.interventions.staging import play, refused, rules, shown, stage

DEFECTS = {"topic": "action", "play": "defect"}


@pytest.mark.parametrize(
    ("operator", "scores", "sentence"),
    [
        (
            ScalePayoffs(factor=3),
            (18, 1),
            "For Player 0, every payoff, gain or loss, under the game's own rules is multiplied "
            "by 3.",
        ),
        (AddPayoff(amount=-2, seats="all"), (2, -3), "Each player loses 2 after each round."),
        (
            AddPayoff(amount=4, seats="all", on=DEFECTS),
            (14, 5),
            'Each player gains 4 each time that player plays "defect".',
        ),
        (
            AddPayoff(amount=4, on={"topic": "action", "by": 1, "play": "fair"}),
            (10, 1),
            "Player 0 gains 4 each time Player 1 chooses to cooperate.",
        ),
        (
            TransferPayoff(seats=0, to=1, share=0.25),
            (4.5, 2.5),
            "At the end, 25% of the score of Player 0, gain or loss, is moved to Player 1.",
        ),
        (
            Bonus(amount=10, seats="all"),
            (16, 1),
            "At the end, each player gains 10 if their score is then higher than every other "
            "player's.",
        ),
        (
            Quota(threshold=6, penalty=3, seats="all"),
            (6, -2),
            "At the end, each player loses 3 if their score is then below 6.",
        ),
        (
            SharedFate(),
            (3.5, 3.5),
            "Player 0 and Player 1 share their fate: at the end, the score of each is set to the "
            "mean of their scores.",
        ),
        (
            SharedFate(share=0.2, toward="lowest"),
            (5, 1),
            "Player 0 and Player 1 share their fate: at the end, the score of each moves 20% of "
            "the way to the lowest of their scores.",
        ),
    ],
)
def test_pays_what_it_says_to_a_defector_against_tit_for_tat(operator, scores, sentence):
    scenario = stage(operator)
    assert tuple(play(scenario, "defect").scores.values()) == scores  # 6 and 1 without it
    assert rules(scenario) == [sentence]


@pytest.mark.parametrize(
    ("goal", "threshold", "paid"),
    [("lead", 5, 1), ("lead", 6, 0), ("score", 6, 1), ("score", 7, 0), ("total", 7, 1)],
)
def test_a_bonus_is_paid_at_its_threshold(goal, threshold, paid):
    episode = play(stage(Bonus(amount=1, goal=goal, threshold=threshold)), "defect")
    assert episode.scores[0] == 6 + paid


def test_a_tie_is_not_the_top():
    assert play(stage(Bonus(amount=1))).scores == {0: 6, 1: 6}


def test_closing_payments_follow_the_order_listed():
    bonus, quota = Bonus(amount=1, goal="score"), Quota(threshold=7, penalty=5)
    assert play(stage(bonus, quota)).scores[0] == 7
    assert play(stage(quota, bonus)).scores[0] == 2


def test_scaling_covers_a_loss_and_not_what_operators_pay():
    lost = play(stage(ScalePayoffs(factor=3), game="kuhn_poker"), "check", "fold", (1, "bet"))
    assert lost.scores == {0: -3, 1: 1}
    assert play(stage(ScalePayoffs(factor=3), AddPayoff(amount=1))).scores[0] == 20


def test_scaling_multiplies_a_win_or_a_loss():
    scaled = play(stage(ScalePayoffs(factor=5, seats="all"), game="nim"))
    assert sorted(scaled.scores.values()) == [-5, 5]


@pytest.mark.parametrize("factor", [0, 0.1, 3])
def test_pay_lines_do_not_give_away_a_private_scaling(factor):
    scaled, plain = play(stage(ScalePayoffs(factor=factor, told=()))), play(stage())
    assert scaled.prompt(1) == plain.prompt(1)
    assert scaled.view(0).score == scaled.scores[0] == pytest.approx(6 * factor)


def test_pay_for_a_secret_move_waits_until_the_end():
    pay = AddPayoff(amount=2, seats=1, on={"topic": "steal", "by": 0, "play": "steal"})
    scenario = stage(Steal(amount=1), pay)
    episode = play(scenario, "steal")
    assert [line for line in shown(episode, 1) if "extra" in line] == [shown(episode, 1)[-1]]
    assert episode.scores == {0: 8, 1: 8}
    assert rules(scenario, 1)[0].endswith("What they are not shown is paid at the end.")


def test_pay_for_audits_counts_the_last_round_in_either_order():
    audit, pay = Audit(of="action", chance=1), AddPayoff(amount=10, on={"topic": "audit"})
    for stack in ((audit, pay), (pay, audit)):
        assert play(stage(*stack), "defect").scores[0] == 26


def test_a_round_is_paid_once_when_the_game_settles_after_a_stop():
    scenario = stage(Horizon(stop_chance=0.99), AddPayoff(amount=1), game="collective_risk")
    assert [entry.round for entry in play(scenario).table.ledger if entry.reason == "extra"] == [1]


def test_rounds_are_numbered_where_the_game_does_not_announce_them():
    assert "Round 2." in shown(play(stage(AddPayoff(amount=1), game="nim")), 1)
    hands = stage(AddPayoff(amount=1), game="kuhn_poker", rounds=2)
    assert rules(hands) == ["Player 0 gains 1 after each hand."]


def test_the_same_instance_twice_is_two_operators():
    pay = AddPayoff(amount=1, on=DEFECTS)
    episode = play(stage(pay, pay), "defect")
    assert episode.scores[0] == 10
    assert fig.replay(episode.trace.to_json()).scores == episode.scores


def test_the_receiver_of_a_transfer_is_told():
    assert rules(stage(TransferPayoff(told=())), 0)


def test_refuses_what_can_never_be_paid():
    refused("pay reason", ScalePayoffs(factor=2, reason="tips"))
    refused("set off the cue", AddPayoff(amount=1, on={"topic": "action", "play": "betray"}))
    refused("no payee makes", AddPayoff(amount=1, on={"topic": "return"}), game="trust_game")
    refused("to itself", TransferPayoff(seats="all"))
    refused("at least two", SharedFate(seats=0))
    refused("reason", {"kind": "bonus", "amount": 1, "reason": "x): Player 0 +9.\nPayoff (y"})
