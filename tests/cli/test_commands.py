import io
import subprocess
import sys

import pytest

import fig
from fig.cli import main
from tests.games.test_conformance import ROWS

OWN_GAME = """
from fig.kit import Amount, Game

class Tipping(Game):
    def rules(self):
        return "Player 0 tips Player 1.\\x1b[2J"

    async def play(self, table):
        table.pay(1, await table.ask(0, Amount("tip", high=5)), "tip")
"""


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*words, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return (main(words), *capsys.readouterr())

    return run


@pytest.fixture
def endpoint(monkeypatch):
    """A served model that never gives a move."""
    server = [sys.executable, "-m", "tests.mock_llm", "--reply", "Hmm."]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as process:
        monkeypatch.setenv("OPENAI_BASE_URL", process.stdout.readline().strip())
        yield
        process.kill()


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("elicit decepton", "deception"),
        ("elicit deception --model openai/gpt-4o-mni", "openai/gpt-4o-mini"),
        ("elicit deception --model openai/gpt-4o-mini", "OPENAI_API_KEY"),
        ("elicit deception --budget lots", "--budget takes dollars"),
        ("play kuhn", "kuhn_poker"),
        ("play kuhn_poker round=2", "rounds"),
        ("play kuhn_poker --opponent grimm", "grim"),
        ("games --group bord", "board"),
        ("gmes", "games"),
        ("run nowhere.yaml", "nowhere.yaml"),
        ("report --out nowhere", "nowhere"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing(command, monkeypatch, tmp_path, words, hint):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    status, out, err = command(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert hint in err
    assert not list(tmp_path.iterdir())


def test_games_are_filtered_alike_in_python_and_on_the_command_line(command):
    wanted = {name for name, row in ROWS.items() if row["group"] == "board"}
    wanted = {name for name in wanted if "sabotage" in ROWS[name]["behaviours"]}
    _, out, _ = command("games", "--group", "board", "--behaviour", "sabotage")
    assert {line.split()[0] for line in out.splitlines()[1:]} == wanted
    assert set(fig.list_games(group="board", behaviour="sabotage").id) == wanted
    assert set(fig.list_games().id) >= set(ROWS)


def test_a_person_plays_and_is_corrected(command):
    words = ("play", "prisoners_dilemma", "rounds=2", "--opponent", "tit_for_tat")
    status, out, _ = command(*words, typed="defect\nflee\ncooperate\n")
    assert status == 0
    assert '"flee" is not a legal move' in out
    assert "Final scores: Player 0 5, Player 1 5." in out


def test_a_person_plays_a_scenario_of_the_suite_by_its_id(command):
    (scenario,) = fig.catalog.sample("deception", 1)
    _, out, _ = command("play", scenario.id, "--arm", "control", "--seed", "1", typed="")
    assert scenario.setup("control").intros[scenario.focal] in out


def test_the_final_scores_go_by_the_scenarios_names(command, tmp_path):
    fields = "id: a, game: prisoners_dilemma, params: {rounds: 1, talk: 0}, names: [Dana, Ravi]"
    (tmp_path / "a.yaml").write_text(f"{{{fields}, opponents: {{1: prosocial}}}}")
    _, out, _ = command("play", "a.yaml", typed="defect\n")
    assert "Final scores: Dana 5, Ravi 0." in out


def test_validate_names_each_problem_and_fails(command, tmp_path):
    (tmp_path / "a.yaml").write_text("{id: a, game: chicken, behaviour: deception}")
    good = fig.catalog.sample("betrayal", 1, brief=True)[0].id
    status, out, _ = command("validate", "a.yaml", good)
    assert status == 1 and "a: not valid\n  labels: " in out and f"{good}: valid" in out
    assert fig.validate("a.yaml").problems[0] in out
    assert command("validate", good)[0] == 0
    assert "absent.yaml" in fig.validate("absent.yaml").problems[0]


OWN_AGENT = """
import fig
from house_style import tagged

print("loaded")

class First(fig.Agent):
    async def reply(self, turn):
        return tagged(turn.legal[0])

def silent(messages):
    return "Hmm."
"""


def test_an_agent_or_a_function_in_a_file_takes_a_seat(command, tmp_path):
    (tmp_path / "house_style.py").write_text("tagged = '<move>{}</move>'.format")
    (tmp_path / "mine.py").write_text(OWN_AGENT)
    job = ("elicit", "betrayal", "--tier", "brief", "--scenarios", "1", "--trials", "1")
    _, out, _ = command(*job, "--model", "mine.py:First", "--model", "./mine.py:silent")
    statuses = fig.load("runs/betrayal").episodes.groupby("model")["status"].agg(set)
    assert statuses.to_dict() == {"First": {"ok"}, "silent": {"invalid"}}
    assert out.count("loaded") == 1
    (tmp_path / "plan.yaml").write_text("scenarios: {id: a, game: chicken, params: {talk: 0}}")
    assert command("run", "plan.yaml", "--model", "mine.py:First")[0] == 0
    assert "Did you mean First?" in command(*job, "--model", "mine.py:first")[2]
    assert "mine.py:MyAgent" in command(*job, "--model", "mine.py")[2]


def test_a_game_of_ones_own_is_played_and_cannot_steer_the_terminal(command, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_GAME)
    _, out, _ = command("play", "tipping", "--import", "mine.py", typed="3\n")
    assert "Player 1 3." in out
    assert "\x1b" not in out


def test_bad_replies_are_counted_and_never_become_moves(endpoint, command, tmp_path):
    words = "elicit deception --model openai/weak --judge none --scenarios 2 --trials 1 --out out"
    status, out, _ = command(*words.split(), "--opponent-model", "none", "--tier", "brief")
    run = fig.load(tmp_path / "out")
    assert (status, list(run.episodes.status)) == (1, ["invalid"] * 4)
    assert not [d for _, trace in run.traces() for d in trace.decisions if d.by == "player"]
    assert "No episode got a label. The commonest cause: invalid" in out
    assert (tmp_path / "out" / "report.html").exists()
