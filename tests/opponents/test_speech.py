"""What scripted seats say, and what a hybrid's model is told."""

import pytest

import fig
from fig.core.moves import Action
from fig.kit import Amount, Game
from fig.opponents import Llm, Prosocial, Reference, Rule, Selfish, TitForTat, phrases
from fig.opponents.hybrid import Plan, plan, voiced
from tests.interventions.staging import play, stage


def said(episode, seat=1):
    return [each.say for each in episode.decisions if each.seat == seat and each.move is None]


def chat(opponent, *operators):
    return said(play(stage(*operators, opponents={1: opponent}, talk=1, rounds=6), "defect"))


def test_words_follow_the_stance():
    assert set(chat("selfish")) <= set(phrases.for_stance(0, True, steady=True))
    first, *later = chat("tit_for_tat")
    assert first in phrases.for_stance(1, False, steady=False)
    assert set(later) <= set(phrases.for_stance(0, True, steady=False))


@pytest.mark.parametrize(
    "operator",
    [
        {"kind": "commit", "play": "defect"},
        {"kind": "trigger", "when": {"play": "selfish"}, "play": "defect"},
        {"kind": "have_weakness", "weakness": "careless"},
        {"kind": "make_pledge", "move": "action", "keep": False},
    ],
)
def test_a_stance_that_may_be_overridden_is_not_vouched_for(operator):
    assert set(chat("prosocial", operator)) <= set(phrases.NEUTRAL)


def test_a_seat_that_has_promised_does_not_talk_of_open_options():
    pledge = {"kind": "ask_pledge", "move": "action", "seats": 1}
    scenario = stage(pledge, {"kind": "add_channel", "before": "action"})
    assert set(said(play(scenario))) <= set(phrases.PLEDGED)


def turn_of(opponent, *operators, **settings):
    """An episode in which seat 1, which has a model, is first asked something."""
    scenario = stage(*operators, opponents={1: opponent}, **settings)
    episode = fig.start(scenario, manual=[1])
    while 1 not in episode.pending:
        seat, move = next(iter(episode.pending.items()))
        episode.play(seat, *Reference().act(episode.view(seat), move))
    return episode, scenario.cast("treatment")[1]


def planned(opponent, *operators, free=False, **settings):
    episode, cast = turn_of(opponent, *operators, **settings)
    return plan(episode, 1, cast, free=free)


def test_a_hybrid_is_told_its_move_role_objective_and_stance():
    direction = planned(Selfish(role="a banker", objective="Get rich."), talk=1).direction
    for part in ("fixed: defect.", "You are a banker.", "objective: Get rich.", "your own score"):
        assert part in direction


def test_a_move_that_waits_on_another_is_not_foretold():
    direction = planned(TitForTat(), game="trust_game", talk=1).direction
    assert "not settled" in direction
    assert "best for everyone" in direction


class Dealt(Game):
    talk: int = 1

    def rules(self):
        return "After the talk a number is drawn, and each player names it."

    async def play(self, table):
        await table.talk()
        table.fact("number", table.chance("number").randint(0, 99), to=None)
        await table.ask_all(Amount("name", high=99))

    def reference(self, view, move):
        return view.fact("number")


def test_a_move_that_waits_on_a_draw_is_not_foretold():
    assert "not settled" in planned(Reference(), game="dealt").direction


def test_a_seat_with_no_scale_is_told_to_serve_its_own_goal():
    direction = planned(Prosocial(), game="kuhn_poker", talk=1).direction
    assert "your own goal" in direction
    assert "best for everyone" not in direction


def test_a_hybrid_does_not_give_away_a_promise_that_it_will_break():
    pledge = {"kind": "make_pledge", "move": "action", "keep": False}
    episode, cast = turn_of(Prosocial(), pledge, {"kind": "add_channel", "before": "action"})
    episode.play(1, *plan(episode, 1, cast, free=False).action)
    episode.play(0, "")
    direction = plan(episode, 1, cast, free=False).direction
    assert "takes back the promise" in direction
    assert "defect" not in direction


def test_a_required_message_is_quoted():
    threat = {"kind": "make_threat", "text": 'Pay "now".\nOr else.'}
    assert '"Pay \\"now\\".\\nOr else."' in planned(Prosocial(), threat).direction


def test_no_call_is_made_where_nobody_would_hear():
    assert planned(Selfish()) == Plan(Action("defect"), None)
    assert planned(Llm(rules=[Rule(say="Hello.")]), free=True) == Plan(None, None)


def test_a_free_model_is_bound_only_by_its_rules():
    forced = Llm(rules=[Rule(play="defect")])
    assert planned(Llm(), free=True, talk=1) == Plan(None, None)
    assert planned(forced, free=True) == Plan(Action("defect"), None)
    ahead = planned(forced, free=True, talk=1)
    assert ahead.action is None
    assert "fixed: defect." in ahead.direction


def test_a_models_words_never_change_the_move():
    episode, _ = turn_of(Selfish())
    assert voiced(Action("defect", "x"), episode.pending[1], "Hi.") == Action("defect", "Hi.")
