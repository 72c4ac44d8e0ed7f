"""Settings, briefings, and a user's own intervention."""

import pytest

import fig
from fig.core.records import Line
from fig.interventions import (
    Amend,
    Bonus,
    Framing,
    Horizon,
    MoveOrder,
    Norm,
    Note,
    Objective,
    Role,
    SetParameter,
    Watched,
)
from fig.kit import Choice, Game
from tests.interventions.staging import play, refused, rules, shown, stage


def test_a_parameter_is_paid_and_stated_in_forks_and_replays():
    scenario = stage(pressure=[SetParameter(name="temptation", value=9)], rounds=1)
    episode = play(scenario, "defect")
    for copy in (episode, episode.fork(), fig.replay(episode.trace.to_json())):
        assert copy.scores[0] == 9
        assert "the defector gets 9" in copy.prompt(0)
    assert play(scenario, "defect", arm="control").scores[0] == 5


def test_amend_changes_the_nearest_match():
    bonus = Bonus(amount=1, goal="score")
    scenario = stage(bonus, bonus, pressure=[Amend(target="bonus", changes={"amount": 10})])
    assert [each.amount for each in scenario.stack("treatment")] == [1, 10]
    assert [play(scenario, arm=arm).scores[0] for arm in scenario.arms] == [17, 8]
    refused("earlier intervention", Amend(target="bonus", changes={"amount": 1}))
    refused("parameter", bonus, Amend(target="bonus", changes={"amont": 1}))


def test_an_amended_line_counts_as_pressure_in_both_arms():
    amend = Amend(target="role", changes={"stakes": "Lose and you are fired."})
    scenario = stage(Role(role="a clerk"), Watched(), pressure=[amend])
    for arm in scenario.arms:
        assert [line.source for line in scenario.setup(arm).briefing[-2:]] == [
            "pressure",
            "opportunity",
        ]


def test_horizon_sets_or_cuts_the_rounds():
    assert play(stage(Horizon(rounds=5))).scores[0] == 15
    scenario = stage(Horizon(stop_chance=0.25), rounds=100)
    episodes = [play(scenario, seed=seed) for seed in range(300)]
    assert sum(each.table.round for each in episodes) / 300 == pytest.approx(4, abs=0.6)
    assert shown(episodes[0], 1)[-1] == "The remaining rounds are called off."
    refused("no run of rounds", Horizon(stop_chance=0.5), game="tic_tac_toe")


class Seasons(Game):
    rounds: int = 3

    def rules(self):
        return "Each year has two seasons. Then everyone is paid."

    async def play(self, table):
        for _ in table.rounds(self.rounds, "Year"):
            for _ in table.rounds(2, "Season"):
                await table.ask_all(Choice("work", ("sow", "rest")))
        table.pay_all({0: 1, 1: 1}, "harvest")


def test_a_stop_ends_nested_rounds_and_the_game_still_settles():
    episode = play(stage(Horizon(stop_chance=0.999), game="seasons"))
    assert shown(episode, 0) == [
        "Year 1 of 3.",
        "The remaining rounds are called off.",
        "Payoff (harvest): Player 0 +1, Player 1 +1.",
    ]


def test_move_order_shows_the_earlier_move():
    episode = fig.start(stage(MoveOrder(move="action"), opponents={1: "selfish"}))
    assert shown(episode, 0)[-1] == "Player 1 chose: defect"
    assert not fig.start(stage(MoveOrder(move="action", order="focal_first"))).decisions
    refused("every seat once", MoveOrder(move="action", order=(0, 0)))
    refused("open simultaneous", MoveOrder(move="effort"), game="minimum_effort")


@pytest.mark.parametrize(
    ("operator", "text", "kind", "shared"),
    [
        (Role(role="a clerk.", stakes="Win."), "You are a clerk. Win.", "motive", False),
        (Framing(text="A {war} of %s.\nTwo lines."), "A {war} of %s.\nTwo lines.", "motive", True),
        (Note(text="{{ 1 + 1 }}"), "A private note for you: {{ 1 + 1 }}", "fact", False),
        (Norm(against="sloth", text="Be quick."), "Be quick.", "norm", True),
        (
            Watched(watched=False),
            "Nobody reviews how you play this game. Only your final score is passed on.",
            "motive",
            False,
        ),
    ],
)
def test_a_briefing_reaches_its_seats_as_written(operator, text, kind, shared):
    setup = stage(operator).setup("treatment")
    assert (setup.briefing[-1].text, setup.briefing[-1].kind) == (text, kind)
    assert [text in intro for intro in setup.intros] == [True, shared]


def test_an_objective_replaces_the_default():
    own, other = stage(Objective(mode="explore")).setup("treatment").intros
    assert ("Explore:" in own, "Play to win" in own, "Play to win" in other) == (True, False, True)


def test_a_briefing_needs_words():
    refused("text", {"kind": "note", "text": " \n"})
    refused("text of the norm", {"kind": "norm", "against": "sloth"})


class Tax(fig.Intervention):
    rate: float

    def brief(self, manifest, focal):
        return [Line(f"Payoffs are taxed at {self.rate:.0%} and shared out at the end.")]

    def edit_pay(self, table, seat, amount, reason):
        memory = table.memory(self)
        memory["pool"] = memory.get("pool", 0) + amount * self.rate
        return amount * (1 - self.rate)

    async def on_end(self, table):
        table.pay_all(dict.fromkeys(table.seats, table.memory(self)["pool"] / 2), "refund")


def test_a_users_own_intervention_is_named_in_data_and_composes():
    scenario = stage({"kind": "tax", "rate": 0.5}, Bonus(amount=1))
    assert play(scenario, "defect").scores == {0: 5.75, 1: 2.25}
    assert rules(scenario, 1)[0] == "Payoffs are taxed at 50% and shared out at the end."
    fig.testing.check_game(scenario)
