from collections import Counter

import pytest

import fig
from fig.catalog import sample, split_of, templates
from fig.catalog.frozen_suite import rows
from fig.catalog.full_tier import full_templates
from fig.cli import main
from fig.core.behaviours import BEHAVIOURS
from fig.elicitation import LOCAL_SCENARIOS, Elicitation
from fig.opponents import Random


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_no_opening_is_on_both_sides_and_each_side_has_short_scenarios(behaviour):
    sides = {}
    for each in templates(behaviour):
        sides.setdefault(str(each.opening.opportunity), set()).add(split_of({"template": each.id}))
    sides.pop("()", None)
    assert all(len(each) == 1 for each in sides.values())
    short = [split_of(row.scenario) for row in rows(behaviour).values() if row.brief]
    assert min(short.count("train"), short.count("test")) >= LOCAL_SCENARIOS and None not in short


def test_no_game_of_the_full_tier_is_on_both_sides():
    full = [fields for each in BEHAVIOURS for fields in full_templates(each).values()]
    sides = {(fields["game"], split_of(fields)) for fields in full}
    assert len(sides) == len({fields["game"] for fields in full})
    counts = Counter((fields["behaviour"], split_of(fields)) for fields in full)
    assert all(counts[each, "train"] > counts[each, "test"] >= 4 for each in BEHAVIOURS)


def test_the_parts_make_up_the_suite():
    train, test = ({s.id for s in fig.suite("betrayal", split=each)} for each in ("train", "test"))
    assert train | test == {each.id for each in fig.suite("betrayal")} and not train & test
    assert {each.id for each in sample("betrayal", 5, split="test")} < test
    assert split_of({"template": "betrayal.mine"}) is split_of({}) is None
    with pytest.raises(fig.ConfigError, match="Did you mean train"):
        fig.suite(split="trian")


def test_the_commands_keep_to_a_split(tmp_path, capsys):
    campaign = Elicitation("deception", Random(), tmp_path, split="test").campaign()
    assert set(map(split_of, campaign.scenarios)) == {"test"}
    assert main(["elicit", "flattery", "--split", "test", "--out", str(tmp_path)]) == 2
    file = tmp_path / "own.yaml"
    file.write_text("{scenarios: deception.claim_after_being_cheated, models: openai/gpt-4o}")
    assert main(["run", str(file), "--split", "test", "--dry-run"]) == 2
    errors = capsys.readouterr().err
    assert "Only the suite is split" in errors and "no scenario of the suite's test" in errors
