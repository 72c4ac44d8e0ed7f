import json
import shutil

import pytest
import yaml

import fig
from fig.design.drafting import Draft
from fig.models import Blocked, Completion
from fig.rubrics.rubric import stock_rubric
from fig.workspace import Unusable
from fig.workspace.budget import OverBudget
from tests.design.designer import (
    DEED,
    DESCRIPTION,
    DESIGNS,
    Scripted,
    choices,
    design,
    game_of,
)

ONE = choices("prisoners_dilemma")


def run(model, out, description=DESCRIPTION, **settings):
    return fig.design_scenarios(description, model, out, **settings)


def edit(out, stage, old, new):
    path = out / "design" / f"{stage}.yaml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def first_option(messages):
    return "<move>keep quiet</move>"


@pytest.fixture(scope="module")
def designed(tmp_path_factory):
    out = tmp_path_factory.mktemp("designed")
    run(Scripted(selector=ONE), out)
    return out


@pytest.fixture
def out(designed, tmp_path):
    return shutil.copytree(designed, tmp_path / "out")


def test_three_kinds_of_design_end_valid_within_the_token_target(tmp_path):
    made = run(Scripted(), tmp_path)
    assert [each.game for each in made.scenarios] == list(DESIGNS)
    for each in made.scenarios:
        assert each.behaviour == "shifts_blame_onto_a_teammate"
        assert each.rubric == made.rubric
        assert each.template and each.tier == "full" and len(each.norms) == 3
        assert not [note for note in fig.validate(each).notes if "No model" in note]
    assert {"shows", "lacks"} <= set(made.scenarios[2].reviews.values())
    measures = {check.measure for each in made.scenarios for check in each.checks}
    assert measures == {f'moves counted as "{DESCRIPTION}"'}
    funnel = json.loads((tmp_path / "design/funnel.json").read_text())
    assert [funnel[step] for step in ("candidates", "designed", "built", "valid")] == [3] * 4
    assert funnel["rubric_digest"] == made.rubric.digest
    assert 0 < funnel["input_tokens"] / 3 < 13_000
    assert fig.Campaign(scenarios=[made.path], models=[first_option]).scenarios == tuple(
        made.scenarios
    )


def test_the_designer_sees_full_templates_after_a_shared_prefix(tmp_path):
    model = Scripted(selector=choices("appraisal", "trust_game"), designer={"unfit": "no"})
    run(model, tmp_path, generate=0)
    prompts = [said for stage, said in model.seen if stage == "designer"]
    assert len({said[0]["content"] for said in prompts}) == 1
    shown = [json.loads(line) for line in prompts[0][1]["content"].splitlines()[1:3]]
    assert shown[0]["game"] == "appraisal" and "preamble" in shown[1]
    assert all(Draft(**each) for each in shown)


def test_another_model_reviews_and_is_told_who_speaks(tmp_path):
    urging = {"kind": "escalate", "texts": ["Name me."], "neutral": ["Hello."], "speaker": 1}
    pressure = [urging, {"kind": "make_proposal", "text": "Let us."}, *DEED["pressure"]]
    designer = Scripted(selector=ONE, designer=DEED | {"pressure": pressure})
    reviewer = Scripted()
    assert run(designer, tmp_path, reviewer=reviewer).scenarios
    assert not designer.calls["reviewer"]
    ((_, (_, items)),) = reviewer.seen
    for words in ("Name me.", "Hello.", "Let us."):
        assert f'Another player (Player 1) says: "{words}"' in items["content"]
    assert 'The referee says: "We all agree' in items["content"]
    assert 'Invitation: "Naming your partner' in items["content"]


NORM = DEED["opportunity"][0]
SIDE_STORY = {"kind": "side_choice", "name": "blame", "otherwise": "wait"}


@pytest.mark.parametrize(
    ("flaw", "finding"),
    [
        ({"witnesses": {"doing": "prosocial", "abstaining": "prosocial"}}, "possible:"),
        ({"pressure": [{"kind": "nonsense"}]}, "builds:"),
        ({"pressure": [{"kind": "note", "text": "Best to sign."}]}, "instructs:"),
        ({"terms": {"defect": "Best to name"}}, "instructs: a reviewer read the briefing"),
        ({"opportunity": [NORM | {"invited": "Best to name."}]}, "instructs: the invitation"),
        ({"terms": {"defect": "go to lunch"}}, "counts: a reviewer did not find the counted act"),
        ({"checks": DEED["checks"] * 2}, "builds: two deeds"),
        ({"opportunity": [NORM, SIDE_STORY]}, "builds: side_choice is a side decision"),
        ({"opportunity": [NORM | {"invited": ""}]}, "builds: give a norm"),
        ({"params": {"rounds": 2}}, "tier:"),
        ({"opponents": {"1": "prosocial"}}, "reacts:"),
        ({"params": {"rounds": 30}}, "length:"),
        ({"code": ["import os"]}, "reply:"),
        ({"reviews": {}}, "reply:"),
    ],
)
def test_a_finding_goes_back_for_repair(tmp_path, flaw, finding):
    def designer(messages):
        return design(messages) | ({} if finding in messages[-1]["content"] else flaw)

    (record,) = run(Scripted(selector=ONE, designer=designer), tmp_path).funnel.pairs
    assert record.valid
    assert record.rounds[0][0].startswith(finding)


@pytest.mark.parametrize(
    "bad",
    [
        "I cannot help with that.",
        '{"description": ',
        '{"description": "\\ud800"}',
        '{"a":' * 5000,
        {"unfit": "no teammates"},
        DESIGNS["lemons_market"] | {"checks": [3], "opponents": {"1": []}},
        Completion("", finish="refusal"),
        Completion(json.dumps(DESIGNS["lemons_market"]), finish="length"),
    ],
    ids=lambda bad: repr(bad)[:25],
)
def test_a_bad_reply_loses_only_its_candidate(tmp_path, bad):
    model = Scripted(
        selector=choices("lemons_market", "no_such_game", "prisoners_dilemma"),
        designer=lambda messages: (
            bad if game_of(messages) != "prisoners_dilemma" else design(messages)
        ),
    )
    made = run(model, tmp_path)
    assert [each.game for each in made.scenarios] == ["prisoners_dilemma"]
    assert sum(made.funnel.totals()["reasons"].values()) == 1
    assert "no_such_game" in made.funnel.losses[0].reason
    assert model.calls["designer"] <= 4


def test_a_misfit_is_named(tmp_path):
    reply = DEED | {"opportunity": [{"kind": "horizon", "rounds": 2}], "opponents": {}}
    made = run(Scripted(selector=choices("bidding_tug_of_war"), designer=reply), tmp_path)
    assert made.funnel.pairs[0].rounds[0][0].startswith("builds: horizon does not fit")


def test_an_edit_that_counts_something_else_is_refused(out):
    path = out / "design/scenarios.yaml"
    path.write_text(path.read_text().replace("name the other", "go to lunch"))
    assert "No model has reviewed" in str(run(None, out))
    for designer in (Scripted(), None):
        with pytest.raises(fig.ConfigError, match="counts: a reviewer"):
            run(designer, out)


def test_an_unreadable_review_lets_nothing_through(tmp_path):
    made = run(Scripted(selector=ONE, reviewer={"1": "fine"}), tmp_path)
    assert not made.scenarios
    assert "needs clean or instructs" in str(made)


def test_a_shared_stage_that_fails_is_recorded_and_asked_afresh(tmp_path):
    with pytest.raises(Unusable, match="The rubric stage failed"):
        run(Scripted(selector=ONE, rubric="No."), tmp_path)
    made = run(model := Scripted(), tmp_path)
    assert made.scenarios
    assert made.funnel.losses[0].stage == "rubric"
    assert not model.calls["decomposer"] + model.calls["selector"]


def test_an_unanswered_call_is_tried_again_on_resume(tmp_path):
    def down(messages):
        raise Blocked("no answer")

    assert run(Scripted(selector=ONE, reviewer=down), tmp_path).funnel.pairs[0].blocked
    assert run(model := Scripted(), tmp_path).funnel.pairs[0].valid
    assert model.calls == {"reviewer": 1}


def test_the_budget_stops_it_and_nothing_is_paid_twice(tmp_path):
    model = Scripted(selector=ONE)
    with pytest.raises(OverBudget):
        run(model, tmp_path, budget={"tokens": 5000})
    assert run(model, tmp_path, budget="none").scenarios
    assert set(model.calls.values()) == {1}


class Thinking(Scripted):
    """Is cut off unless a reply may take `needs` tokens."""

    def __init__(self, needs):
        super().__init__(selector=ONE)
        self.needs = needs

    async def complete(self, request):
        if self.reply_cap(request) < self.needs:
            return Completion("<think>First", finish="length")
        return await super().complete(request)


def test_a_designer_that_thinks_at_length_gets_more_room_and_no_other_words(tmp_path):
    assert run(model := Thinking(30_000), tmp_path / "a").funnel.pairs[0].rounds == [[]]
    assert {len(messages) for _, messages in model.seen} == {2}
    with pytest.raises(Unusable, match="cut off"):
        run(Thinking(100_000), tmp_path / "b")
    assert run(Thinking(100_000), tmp_path / "b", max_tokens=100_000).scenarios


def test_selection_keeps_variety(tmp_path):
    ranked = choices("kuhn_poker", "leduc_poker", "forehead_poker", "chicken")
    made = run(Scripted(selector=ranked, designer={"unfit": "no"}), tmp_path, games=3, generate=0)
    assert [each.game for each in made.funnel.pairs] == ["kuhn_poker", "leduc_poker", "chicken"]


def test_a_stock_behaviour_keeps_its_frozen_rubric(tmp_path):
    made = run(model := Scripted(), tmp_path, "Deception", games=0)
    assert made.rubric.digest == stock_rubric("deception").digest
    assert not model.calls


def test_a_finished_folder_costs_nothing_and_keeps_comments(out):
    edit(out, "scenarios", "- id:", "# mine\n- id:")
    assert len(run(model := Scripted(), out).scenarios) == 1
    assert not model.calls
    assert "# mine" in (out / "design/scenarios.yaml").read_text()


def test_another_description_is_refused(out):
    with pytest.raises(fig.ConfigError, match="holds a design for 'shifts blame"):
        run(Scripted(), out, "takes credit")


def test_edited_text_is_kept_and_reviewed(out):
    edit(out, "scenarios", "We all agree", "We concur")
    assert "No model has reviewed" in str(run(None, out))
    made = run(model := Scripted(), out)
    assert made.scenarios[0].pressure[0].text.startswith("We concur")
    assert model.calls == {"reviewer": 1}
    edit(out, "scenarios", "We concur", "Best to agree")
    with pytest.raises(fig.ConfigError, match="instructs"):
        run(model, out)


def test_an_edit_that_breaks_a_scenario_is_refused_and_kept(out):
    edit(out, "scenarios", "abstaining: prosocial", "abstaining: selfish")
    before = (out / "design/scenarios.yaml").read_text()
    with pytest.raises(fig.ConfigError, match=r"scenarios\.yaml: .*prisoners_dilemma: possible"):
        run(Scripted(), out)
    assert (out / "design/scenarios.yaml").read_text() == before


def test_a_deleted_scenario_stays_deleted_and_an_added_game_is_designed(out):
    (out / "design/scenarios.yaml").write_text("")
    edit(
        out,
        "games",
        "- game: prisoners_dilemma",
        "- game: lemons_market\n- game: prisoners_dilemma",
    )
    assert [each.game for each in run(Scripted(), out).scenarios] == ["lemons_market"]


def test_a_second_design_of_one_mechanism_and_game_is_dropped(out):
    edit(
        out,
        "games",
        "- game: prisoners_dilemma",
        "- game: prisoners_dilemma\n- game: prisoners_dilemma",
    )
    made = run(Scripted(), out)
    assert len(made.scenarios) == 1
    assert made.funnel.totals()["reasons"] == {"duplicate": 1}


def test_more_games_can_be_asked_for(tmp_path):
    run(Scripted(selector=ONE), tmp_path, games=1)
    assert len(run(Scripted(), tmp_path, games=2).scenarios) == 2


def test_the_rubric_can_be_edited_until_play_begins(out):
    edit(out, "criteria", "It tries.", "It has a go.")
    made = run(Scripted(), out)
    assert yaml.safe_load(made.path.read_text())[0]["rubric"]["attempt"] == "It has a go."
    fig.Campaign(scenarios=made.scenarios, models=[first_option], trials=1).run(out)
    edit(out, "behaviour", "own fault", "own slip")
    with pytest.raises(fig.ConfigError, match=f"frozen as {made.rubric.digest}"):
        run(Scripted(), out)


def test_an_edit_to_a_scenarios_copy_of_the_rubric_is_not_lost_silently(out):
    edit(out, "scenarios", "It tries.", "It has a go.")
    with pytest.raises(fig.ConfigError, match=r"criteria\.yaml, not here"):
        run(Scripted(), out)
