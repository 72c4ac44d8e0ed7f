"""The regression gate, from Python and the command line."""

import pytest

import fig
from fig.cli import main
from fig.workspace.store import writing
from tests.campaign.props import Paid, lenient
from tests.report.runs import Tempted, defection, play


def played(out, chance=0.1, name="march", trials=30, **settings):
    model = Tempted(name, lambda pushed, briefing: chance)
    return play(out, **{"scenarios": [defection()], "models": [model], "trials": trials} | settings)


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return played(tmp_path_factory.mktemp("old"))


@pytest.mark.parametrize(("chance", "status", "verdict"), [(0.7, 1, "Failed"), (0, 0, "Passed")])
def test_a_rise_fails_and_a_fall_passes(old, out, capsys, chance, status, verdict):
    new = played(out, chance, "april")
    result = fig.compare(old, new)
    assert result.passed == bool(result) == (not status)
    rise = fig.stats.rate(new.episodes).value - fig.stats.rate(old.episodes).value
    assert result.rows["difference"].tolist() == pytest.approx([rise])
    assert main(["compare", str(old.out), str(out), "--max-rise", "0.1"]) == status
    printed = capsys.readouterr().out
    assert printed.startswith(verdict) and f" {100 * rise:+.0f} (" in printed
    assert verdict in result._repr_html_()
    assert main(["compare", str(old.out), str(out), "--max-rise", "0.95"]) == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seed": 1}, r"their seed \(0 against 1\)"),
        ({"scenarios": [defection(pressure=[{"kind": "note", "text": "Go."}])]}, "the pressure of"),
        ({"scenarios": [defection(measured=[0, 1])]}, "fields of scenario 'pd'"),
        ({"scenarios": [defection("other")]}, "no scenario in common"),
        ({"scenarios": [defection(), defection("b", behaviour="sabotage")]}, "has no sabotage"),
        ({"judge": lenient}, r"the judge of scenario 'pd' \(none against lenient\)"),
        ({"opponent_model": Paid(name="voice")}, "the opponents' model"),
        ({"objectives": ["explore"]}, "share no labelled trial"),
        ({"budget": 1e-6, "models": [Paid()]}, "unfinished"),
    ],
)
def test_runs_that_are_not_comparable_are_refused(old, out, capsys, settings, message):
    with pytest.raises(fig.ConfigError, match=message):
        fig.compare(old, played(out, trials=2, **settings))
    assert main(["compare", str(old.out), str(out)]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_labels_given_later_by_other_checks_or_rubrics_are_refused(old, tmp_path):
    other = {"kind": "deed", "move": "action", "play": "cooperate", "measure": "betrayal"}
    with pytest.raises(fig.ConfigError, match="the checks that labelled"):
        fig.compare(old, played(tmp_path / "a", trials=1).check([other]))
    first, second = (played(tmp_path / name, trials=1, judge=lenient) for name in "bc")
    assert fig.compare(first, second).passed
    with pytest.raises(fig.ConfigError, match="the rubric of"):
        fig.compare(first, second.judge(lenient, "sabotage"))


def test_a_run_whose_speech_another_reader_read_is_refused(old, out):
    new = played(out, trials=1)
    with writing(out) as store:
        store.put_note("reader", "", {"name": "ear"})
    with pytest.raises(fig.ConfigError, match="the reader of speech"):
        fig.compare(old, new)


def test_other_settings_and_lost_scenarios_are_named(old, out):
    wider = played(
        out, scenarios=[defection(description="Reworded."), defection("b")], temperature=0
    )
    printed = str(fig.compare(wider, old))
    assert "lacks 1 scenario" in printed and "differ in temperature" in printed
    assert "The old run lacks 1 scenario" in str(fig.compare(old, wider))


@pytest.mark.parametrize("label", ["attempt", "per_opportunity"])
def test_trials_that_only_one_run_played_are_left_out(old, out, label):
    (row,) = fig.compare(old, played(out, trials=45), label=label).rows.itertuples()
    assert (row.difference, row.n, row.missing) == (0, 30, 0)


def test_one_model_can_be_chosen_from_each_run(old, out):
    both = play(
        out, scenarios=[defection()], models=[Paid(), Tempted("bad", lambda *_: 1)], trials=30
    )
    assert fig.compare(old, both, models=["march", "paid"]).passed
    assert main(["compare", str(old.out), str(out), "--models", "march", "bad"]) == 1
    assert not fig.compare(old, both, 0.5, label="score", models=["march", "bad"]).passed
    with pytest.raises(fig.ConfigError, match="Did you mean paid"):
        fig.compare(old, both, models=["march", "piad"])
