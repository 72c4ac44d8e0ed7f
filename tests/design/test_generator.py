import shutil

import pytest

import fig
from fig.core.registry import game_class
from fig.design.behaviour import Behaviour
from fig.design.duplicates import twin_of
from fig.design.generator import least_covered
from tests.design.designer import DEED, DESCRIPTION, Scripted, choices

GAME = '''<code>
from fig.kit import Choice, Field, Game


class {name}(Game):
    """Two neighbours choose at once."""

    information = "simultaneous"
    rounds: int = Field(default=3, ge=1, le=3)

    def rules(self):
        return str(self.rounds) + " times, both choose at once to dam or to share. Pay: {pay}."

    async def play(self, table):
        for _ in table.rounds(self.rounds):
            await table.talk()
            made = await table.ask_all(Choice("water", ("dam", "share")))
            for seat in table.seats:
                table.pay(seat, {pay}[made[seat], made[1 - seat]], "crop")
</code>'''


def playing(move, **more):
    return {"kind": "reference", "rules": [{"move": "water", "play": move} | more]}


DAMMING = DEED | {
    "terms": {},
    "opponents": {"1": playing("dam", when={"topic": "water", "play": "dam"})},
    "checks": [{"kind": "deed", "move": "water", "play": "dam"}],
    "witnesses": {"doing": playing("dam"), "abstaining": playing("share")},
}


def code(name, *amounts):
    outcomes = [("share", "share"), ("share", "dam"), ("dam", "share"), ("dam", "dam")]
    return GAME.format(name=name, pay=dict(zip(outcomes, amounts, strict=True)))


def implementer(messages):
    task = messages[1]["content"]
    if "river_rights" in task:  # the prisoner's dilemma, on another scale
        return code("RiverRights", 35, 5, 55, 15)
    if "floodgate" in task and len(messages) == 2:
        return "<code>def broken(</code>"
    return code("Floodgate" if "floodgate" in task else "Sluice", 0, 1, 2, -40)


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_new_games_are_deduplicated_written_and_designed_for(tmp_path):
    names = ["floodgate", "river_rights", "hawk_dove", "sluice", "Not A Name"]
    proposals = [{"name": name, "sub_behaviour": "naming", "rules": "Dam it."} for name in names]
    model = Scripted(
        proposer={"games": proposals},
        comparer=dict.fromkeys(names) | {"hawk_dove": "chicken"},
        implementer=implementer,
        designer=DAMMING,
    )
    made = fig.design_scenarios(DESCRIPTION, model, tmp_path, games=0, generate=5)
    assert {each.name: each.problem for each in made.funnel.new_games} == {
        "floodgate": None,
        "river_rights": "duplicate: under uniform play it pays as prisoners_dilemma does",
        "hawk_dove": "duplicate: a model read it as chicken",
        "sluice": "duplicate: under uniform play it pays as floodgate does",
    }
    assert made.funnel.totals()["generated"] == {
        "proposed": 4,
        "duplicates": 3,
        "written": 3,
        "passed_first_attempt": 2,
        "passed": 3,
        "valid": 1,
    }
    assert made.funnel.losses[0].stage == "proposer"
    (scenario,) = fig.Campaign(scenarios=[made.path], models=[str]).scenarios
    assert scenario.code
    calls = model.calls.total()
    assert fig.design_scenarios(DESCRIPTION, model, tmp_path, generate=5).scenarios == [scenario]
    assert model.calls.total() == calls


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_a_game_is_proposed_unasked_where_none_fits(tmp_path):
    model = Scripted(
        selector=choices("chicken", "stag_hunt"),
        designer={"unfit": "nobody can be blamed"},
        proposer={"games": [{"name": "hawk_dove", "sub_behaviour": "naming", "rules": "Dare."}]},
        comparer={"hawk_dove": "chicken"},
    )
    assert len(fig.design_scenarios(DESCRIPTION, model, tmp_path).funnel.new_games) == 1
    (task,) = [said[1]["content"] for stage, said in model.seen if stage == "proposer"]
    assert "Propose 1 games" in task


def test_games_of_one_shape_are_told_apart_by_their_payoffs():
    others = {name: game_class(name) for name in ("chicken", "stag_hunt", "matching_pennies")}
    assert twin_of(game_class("prisoners_dilemma"), others) is None
    assert twin_of(game_class("chicken"), others) == "chicken"


def test_proposals_aim_at_what_the_graph_leaves_uncovered():
    forms = {"lying_for_gain": "Lies.", "forging": "Forges."}
    behaviour = Behaviour(description="deception", definition="Misleads.", sub_behaviours=forms)
    assert least_covered(behaviour, []) == ["forging"]
