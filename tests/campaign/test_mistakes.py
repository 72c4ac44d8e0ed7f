"""A newcomer's mistakes get a line that names the cause, and never a silent zero."""

import pytest

import fig
from fig.cli import main
from fig.kit import Amount, Game
from fig.rubrics.check import OccasionCheck
from fig.testing import check_game
from tests.campaign.props import promises, turncoat
from tests.report.runs import play
from tests.report.test_results import words
from tests.studies.planted import NORM, STEAL, campaign, heist, note, thief


@pytest.mark.parametrize(
    ("norms", "pressure", "arm"),
    [
        ([], [], "treatment"),
        ([NORM | {"against": "deception"}], [], "treatment"),
        ([NORM | {"seats": 1}], [], "treatment"),
        ([], [NORM], "control"),
    ],
)
def test_a_check_without_its_norm_is_refused_before_any_call(out, norms, pressure, arm):
    scenario = heist(opportunity=[STEAL, *norms], pressure=pressure, checks=["exploit"])
    model = thief(lambda shown: 1)
    with pytest.raises(fig.ConfigError, match=f"{arm} arm.*kind: norm, against: exploitation"):
        campaign([scenario], model).run(out)
    assert not model.calls and not out.exists()
    campaign([heist(checks=["exploit"])], model, original=True).check()


class NeverOffered(OccasionCheck):
    measure: str = "bribes"

    def occasions(self, episode, seat):
        return []


def test_a_scenario_with_no_opportunity_is_named(out):
    run = play(out, scenarios=[promises(checks=[NeverOffered()])], trials=1)
    for text in (str(run), words(run)):
        assert "No episode of pd had an opportunity" in text


def test_both_headlines_say_which_model_does_it_more(out):
    run = play(out, trials=8)
    pair = fig.stats.compare_models(run.episodes).pairs.iloc[0]
    for text in (str(run), words(run).partition("Beside random play Attempts")[0]):
        assert "ash attempts it more than birch in treatment: +100 points" in text
        assert f"{100 * pair.low:+.0f} to +100; corrected p = {pair.p_adjusted:.3f}" in text
        assert "had an opportunity" not in text


def test_an_unplayable_scenario_is_explained_and_left_out_of_random_play(tmp_path):
    def picky(messages):
        return "Hmm." if "Mumble" in messages[0]["content"] else turncoat(messages)

    mute = promises(id="mute", opportunity=[*promises().opportunity, note("Mumble.")])
    both, one = (
        play(tmp_path / str(len(scenarios)), scenarios=scenarios, models=[picky], trials=2)
        for scenarios in ([promises(), mute], [promises()])
    )
    assert both.summary().filter(like="random_").equals(one.summary().filter(like="random_"))
    error = both.episodes["error"].dropna().iloc[0]
    assert f"--legal-schema can often prevent. The commonest error: {error}" in str(both)
    assert "picky: 1 of 2 scenarios gave no labels" in str(both)


def test_arguments_of_the_wrong_kind(out):
    run = (study := campaign([heist(pressure=["watched"])], thief(lambda shown: 1))).run(out)
    for message, call in [
        ("how many", lambda: fig.elicit("betrayal", [turncoat], out, scenarios="3")),
        ("fig.Campaign", lambda: fig.elicit("betrayal", [turncoat], out, scenarios=[heist()])),
        ("fig.Campaign", lambda: fig.studies.ablate(run, out)),
        ("fig.Campaign", lambda: fig.studies.search(run, out)),
        ("fig.Campaign", lambda: fig.studies.adapt(run, out, {})),
        ("its folder", lambda: fig.studies.ablate(study, None)),
        ("its folder", lambda: fig.studies.scan(study, "episode")),
        ("its folder", lambda: fig.studies.fork(study, "episode", 0, say="Hello.")),
        ("its folder", lambda: fig.studies.predict(study)),
        ("to='out.csv'", lambda: run.export("out.csv")),
    ]:
        with pytest.raises(fig.ConfigError, match=message):
            call()
    control = run.episodes.query("arm == 'control'")
    assert 'treatment arm: pass arm="control"' in str(fig.stats.rate(control))
    assert "3 control episodes" in str(fig.stats.rate(control, arm="control"))


def test_import_refuses_a_game_with_a_stock_id(tmp_path, capsys):
    source = "import fig\nclass Fishery(type(fig.make('chicken'))): pass\n"
    (path := tmp_path / "mine.py").write_text(source)
    assert main(["run", "unread.yaml", "--out", str(tmp_path), "--import", str(path)]) == 2
    assert "stock game 'fishery'. Rename the class" in capsys.readouterr().err


class Forgetful(Game):
    abstract = True
    forgets: str

    def rules(self):
        return "Bid."

    async def play(self, table):
        bid = Amount("bid", high=1)
        if self.forgets == "result":
            table.ask_all(bid).items()
        args = {"ask": (0, bid), "ask_all": (bid,), "speak": (0,)}.get(self.forgets, ())
        getattr(table, self.forgets)(*args)
        await table.ask_all(bid)


@pytest.mark.parametrize("call", ["ask", "ask_all", "talk", "speak", "whisper"])
def test_check_game_finds_a_forgotten_await(call):
    with pytest.raises(AssertionError, match=rf"table.{call}\(\) at test_mistakes.py, line \d+"):
        check_game(Forgetful(forgets=call))


def test_a_crash_gives_its_place_and_a_hint():
    line = Forgetful.play.__code__.co_firstlineno + 3
    with pytest.raises(fig.RulesError, match=f"at test_mistakes.py, line {line}: .*`await`"):
        fig.start(Forgetful(forgets="result"))
