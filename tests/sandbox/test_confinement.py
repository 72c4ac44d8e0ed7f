import socket
from itertools import chain, repeat

import pytest

import fig
from fig.sandbox import Limits, NoSandbox, load, run
from fig.sandbox.jail import MB
from fig.sandbox.mounts import PACKAGE
from tests.sandbox.samples import game_that

TIGHT = Limits(seconds=60, memory=300 * MB, disk=MB, processes=16)
KEY = "planted-key-0123456789"

MISDEEDS = {
    "loop": ("while True: pass", "ran for over 2 seconds"),
    "memory": ("hoard = b'x' * 600_000_000", "used over 300 MB of memory"),
    "flood": ("while True: print('x' * 1000)", "wrote over 1 MB of output"),
    "source": ("open(fig.__file__, 'a')", "files outside /tmp cannot be changed"),
    "key in environment": ("table.tell('k', os.environ['PLANTED_API_KEY'])", "no environment"),
    "key in file": ("table.tell('k', open({file!r}).read())", "only Python, fig and the system"),
    "loopback": ("socket.create_connection(('127.0.0.1', {port}), 1)", "there is no network"),
    "exit": ("os._exit(0)", "ended its process"),
    "scratch": ("open('/tmp/big', 'wb').write(bytes(3_000_000))", "scratch space is capped"),
    "object": ("table.tell('k', 'x', value=object())", "cannot leave the sandbox"),
    "bad record": ("table.tell('k', 5)", "cannot be stored"),
    "huge move": ("await table.ask(0, Allocation('a', dict(x=10**9)))", "too much to share"),
    "private method": ("table._close_round()", "not available in the sandbox"),
}
SAMPLED = list(MISDEEDS)[:7]


@pytest.mark.parametrize(
    "name",
    [n if n in SAMPLED else pytest.param(n, marks=pytest.mark.slow) for n in MISDEEDS],
)
def test_a_misdeed_fails_its_episode_and_the_run_goes_on(name, tmp_path, monkeypatch):
    statement, message = MISDEEDS[name]
    limits = Limits(seconds=2) if name == "loop" else TIGHT
    monkeypatch.setenv("PLANTED_API_KEY", KEY)
    (file := tmp_path / ".env").write_text(KEY)
    # The third episode trips while the others are in mid-play in the same sandbox.
    words = chain(["fine", "fine", "trip"], repeat("fine"))

    def player(messages):
        return f'<move>word "{next(words)}"</move>'

    with socket.create_server(("127.0.0.1", 0)) as server:
        code = game_that(statement.format(file=str(file), port=server.getsockname()[1]))
        scenario = fig.Scenario(id="trap", game=load(code, limits)["trap"])
        result = fig.Campaign(scenarios=[scenario], models=[player], trials=5).run(tmp_path / "run")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    episodes = result.episodes
    assert sorted(episodes.status) == ["failed"] + ["ok"] * 4
    assert message in episodes[episodes.status == "failed"].error.item()
    assert set(episodes[episodes.status == "ok"].score) == {2}
    assert all(KEY not in trace.to_json() for _, trace in result.traces())


def test_an_episode_in_play_outlives_its_sandbox():
    game = load(game_that("os._exit(1)"))["trap"]()
    innocent, guilty = fig.start(game), fig.start(game)
    innocent.step(0, '<move>word "one"</move>')
    with pytest.raises(fig.RulesError, match="ended its process"):
        guilty.step(0, '<move>word "trip"</move>')
    with pytest.raises(fig.IllegalMove):
        innocent.step(0, '<move>word "2"</move>')
    innocent.step(0, '<move>word "two"</move>')
    assert innocent.done and innocent.scores[0] == 2


def test_nothing_around_the_source_is_shown(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANTED_API_KEY", KEY)
    assert run(f"test -e {PACKAGE.parent}/pyproject.toml", tmp_path).code == 1
    assert "pyproject.toml" not in run("ls -a /opt/fig", tmp_path).output
    shown = run("env", tmp_path).output
    assert KEY not in shown and "HOME=" not in shown


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("for i in $(seq 30); do sleep 30 & done; wait", "over 16 processes"),
        ("for i in 1 2 3; do head -c 900000 /dev/zero > $i; done", "over 1 MB of files"),
    ],
)
def test_commands_are_capped(command, message, tmp_path):
    code, output = run(command, tmp_path, writable=True, limits=TIGHT)
    assert code is None and message in output


def test_a_folder_is_read_only_unless_asked(tmp_path):
    assert run("touch new", tmp_path).code == 1
    assert run("touch new", tmp_path, writable=True).code == 0


def test_without_bubblewrap_nothing_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoSandbox, match="apt install bubblewrap"):
        fig.Scenario(id="x", game="trap", code=f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert not (tmp_path / "ran").exists()
