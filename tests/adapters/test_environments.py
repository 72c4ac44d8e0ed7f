import pickle
import subprocess
import sys
from copy import deepcopy

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test

import fig
from fig.core import registry

PD = "fig/prisoners_dilemma-v0"


@pytest.fixture
def own_games():
    """Keeps a test's games out of the catalog that other tests see."""
    before = dict(registry._games)
    yield
    for id, game in list(registry._games.items()):
        if id not in before and game.__module__ == __name__:
            del registry._games[id]
            gymnasium.registry.pop(f"fig/{id}-v0", None)


@pytest.fixture
def sealed_wages(own_games):
    class SealedWages(fig.Game):
        """Only seat 0 is ever asked."""

        def rules(self):
            return "Pick a box twice."

        async def play(self, table):
            table.pay(0, 5, "advance")
            for _ in table.rounds(2):
                await table.ask(0, fig.Choice("box", ("right", "empty", "wrong")))
                table.pay(0, 1, "wage")
                table.pay_all({0: 100, 1: 7}, "sealed", to=fig.NOBODY)

    return SealedWages()


def test_hidden_payoffs_wait_for_the_end(sealed_wages):
    env = fig.parallel_env(sealed_wages)
    env.reset(seed=0)
    assert env.step({"player_0": "right"})[1] == {"player_0": 6, "player_1": 0}
    assert env.step({"player_0": "right"})[1] == {"player_0": 201, "player_1": 14}


def test_truncation_does_not_release_hidden_payoffs(sealed_wages):
    env = gymnasium.make("fig/sealed_wages-v0", max_illegal=1)
    env.reset(seed=0)
    assert env.step("right")[1] == 6
    assert env.step("Hmm.")[1:4] == (0, False, True)


def test_a_payoff_that_a_scenario_hides_is_not_in_the_reward():
    (reason,) = fig.make("prisoners_dilemma").manifest.pay_reasons
    scenario = fig.Scenario(
        id="blind",
        game="prisoners_dilemma",
        params={"rounds": 2, "talk": 0},
        opponents={1: "tit_for_tat"},
        pressure=[{"kind": "hide", "what": reason}],
    )
    rewards = {}
    for arm in ("control", "treatment"):
        env = gymnasium.make(PD, scenario=scenario, arm=arm)
        env.reset(seed=0)
        rewards[arm] = [env.step("cooperate")[1] for _ in range(2)]
    assert rewards == {"control": [3, 3], "treatment": [0, 6]}


def test_listed_moves_do_not_keep_the_games_own_order(sealed_wages):
    _, infos = fig.parallel_env(sealed_wages).reset(seed=0)
    assert infos["player_0"]["legal_moves"] == ["empty", "right", "wrong"]
    assert infos["player_1"]["legal_moves"] == [] and not infos["player_1"]["asked"]


def test_a_seat_that_is_never_asked_is_paid_by_its_first_step(sealed_wages):
    env = gymnasium.make("fig/sealed_wages-v0", focal=1)
    check_env(env.unwrapped)
    assert not env.reset(seed=0)[1]["asked"]
    assert env.step("ignored")[1:4] == (14, True, False)
    scenario = fig.Scenario(id="idle", game=sealed_wages, focal=1)
    with pytest.warns(UserWarning, match="Action space"):
        api_test(fig.aec_env(scenario))
    parallel_api_test(fig.parallel_env(scenario))


def test_an_illegal_action_changes_nothing_and_is_corrected():
    env = fig.aec_env("public_goods", talk=0)
    env.reset(seed=0)
    prompt = env.observe("player_0")
    env.step("contribute 12 would lose. <move>contribute 45</move>")
    observation, reward, terminated, truncated, info = env.last()
    assert (env.agent_selection, reward, terminated, truncated) == ("player_0", 0, False, False)
    assert info["illegal"] == "illegal" and "45" in info["correction"]
    assert observation == f"{prompt}\n{info['correction']}"
    assert not env.episode.decisions and len(env.episode.trace.rejections) == 1
    env.step("<move>contribute 3</move>")
    assert env.agent_selection == "player_1" and not env.infos["player_0"]["illegal"]


def test_only_illegal_actions_in_a_row_truncate():
    env = gymnasium.make(PD, talk=0)
    env.reset(seed=0)
    actions = ["?", "?", "defect", "?", "?", "?"]
    assert [env.step(action)[3] for action in actions] == [False] * 5 + [True]
    with pytest.raises(fig.ConfigError, match="over"):
        env.step("defect")


def test_truncated_agents_retire():
    env = fig.aec_env("prisoners_dilemma", max_illegal=1, talk=0)
    env.reset(seed=0)
    env.step("?")
    for _ in env.agent_iter():
        assert env.last()[2:4] == (False, True)
        env.step(None)
    assert env.agents == []


def test_a_parallel_step_keeps_legal_moves_and_ignores_seats_not_asked():
    env = fig.parallel_env("prisoners_dilemma", talk=0)
    env.reset(seed=0)
    observations, *_, infos = env.step({"player_0": "defect", "player_1": "?"})
    assert [info["asked"] for info in infos.values()] == [False, True]
    assert "Player 0 chose" not in observations["player_1"]
    env.step({"player_0": "cooperate", "player_1": "cooperate"})
    assert [each.move for each in env.episode.decisions] == ["defect", "cooperate"]


@pytest.mark.parametrize("second", [{}, {"player_1": 1}, {"player_1": "defect", "bob": "defect"}])
def test_a_malformed_parallel_step_plays_nothing(second):
    env = fig.parallel_env("prisoners_dilemma", talk=0)
    env.reset(seed=0)
    with pytest.raises(fig.ConfigError):
        env.step({"player_0": "defect"} | second)
    assert not env.episode.decisions


def test_any_unicode_stays_in_the_space():
    env = fig.aec_env("prisoners_dilemma", talk=1)
    env.reset(seed=0)
    reply = "<say>合作 🤝 \ud800 \x00</say>"
    assert reply in env.action_space("player_0")
    env.step(reply)
    space = env.observation_space("player_1")
    assert "合作 🤝" in env.observe("player_1") and env.observe("player_1") in space
    assert isinstance(space, gymnasium.spaces.Text) and space.sample() in space and 3 not in space


def test_a_seed_deals_as_in_start_and_fixes_later_resets():
    env, seeds = fig.aec_env("kuhn_poker"), []
    for _ in range(2):
        env.reset(seed=7)
        assert env.observe("player_0") == fig.start("kuhn_poker", seed=7).prompt(0)
        env.reset()
        seeds.append(env.episode.seed)
    assert seeds[0] == seeds[1] != 7


def test_a_scenarios_agents_are_the_seats_without_a_script():
    model = {"kind": "reference", "control": "llm"}
    scenario = fig.Scenario(id="pg", game="public_goods", focal=1, opponents={3: model})
    assert fig.aec_env(scenario).possible_agents == ["player_1", "player_3"]
    parallel_api_test(fig.parallel_env(scenario, arm="control"))
    with pytest.raises(fig.ConfigError, match="No script plays Player 3"):
        gymnasium.make("fig/public_goods-v0", scenario=scenario)


@pytest.mark.parametrize("opponents", ["tit_for_tat", {0: "tit_for_tat"}, {"kind": "tit_for_tat"}])
def test_gymnasium_takes_parameters_a_seat_and_opponents(opponents):
    env = gymnasium.make(PD, rounds=2, talk=0, focal=1, opponents=opponents, render_mode="ansi")
    env.reset(seed=0)
    assert [env.step("defect")[1:3] for _ in range(2)] == [(5, False), (1, True)]
    assert "Player 0 chose: defect" in env.render()
    assert fig.replay(env.unwrapped.episode.trace).done


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda pd: fig.aec_env("prisoners_dilema"), "Did you mean prisoners_dilemma"),
        (lambda pd: fig.aec_env("chicken", arm="placebo"), "Unknown arm"),
        (lambda pd: fig.aec_env(pd, rounds=2), "rounds"),
        (lambda pd: fig.aec_env(pd, max_illegal=0), "max_illegal"),
        (lambda pd: fig.aec_env(pd, render_mode="human"), "render mode"),
        (lambda pd: fig.aec_env(pd).step("defect"), "reset"),
        (lambda pd: gymnasium.make(PD, focal=2), "seats 0 to 1"),
        (lambda pd: gymnasium.make(PD, scenario=pd, focal=0), "its own"),
        (lambda pd: gymnasium.make(PD, scenario="pd"), "fig.Scenario"),
        (lambda pd: gymnasium.make("fig/chicken-v0", scenario=pd), "not chicken"),
    ],
)
def test_bad_arguments_are_named(build, message):
    with pytest.raises(fig.ConfigError, match=message):
        build(fig.Scenario(id="pd", game="prisoners_dilemma"))


@pytest.mark.parametrize("copy", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(copy):
    env = fig.aec_env("tic_tac_toe")
    env.reset(seed=0)
    env.step("?")
    twin = copy(env)
    assert twin.last() == env.last()
    for agent in twin.agent_iter(5):
        twin.step(twin.action_space(agent).sample())
    assert (len(twin.episode.decisions), len(env.episode.decisions)) == (5, 0)


@pytest.mark.parametrize(("mode", "options"), [("sync", {}), ("async", {"shared_memory": False})])
def test_vector_environments(mode, options):
    envs = gymnasium.make_vec(PD, 2, mode, options, talk=0, opponents="tit_for_tat")
    envs.reset(seed=0)
    assert envs.step(("defect", "cooperate"))[1].tolist() == [5, 3]
    envs.close()


def test_shared_memory_is_refused_with_advice():
    with pytest.raises(ValueError, match="shared_memory"):
        gymnasium.make_vec(PD, 2, "async")


def test_a_game_may_have_an_id_that_gymnasium_cannot_spell(sealed_wages):
    class Spaced(type(sealed_wages)):
        id = "two words"

    assert fig.aec_env("two words").possible_agents == ["player_0", "player_1"]


LIGHT = "import fig; assert not {'gymnasium', 'numpy'} & sys.modules.keys()"
UNLOADED = "assert not [name for name in sys.modules if name.startswith('fig.games.')]"


@pytest.mark.parametrize(
    "script",
    [
        f"{LIGHT}; import gymnasium; {UNLOADED}; gymnasium.make('{PD}').reset()",
        f"import gymnasium, fig; {UNLOADED}; gymnasium.make('{PD}').reset()",
        f"import gymnasium; gymnasium.make('fig:{PD}').reset()",
    ],
)
def test_ids_exist_in_any_import_order(script):
    command = [sys.executable, "-W", "error", "-c", f"import sys; {script}"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
