"""Games, scenarios and mechanical labels, with no campaign."""

import pickle
from functools import partial
from random import Random

import fig
from benchmarks.feature_cases import case
from benchmarks.feature_cases.inputs import GAME, THOUGHT, command, dinner, python, resized
from fig.rubrics.mechanical import label_mechanically, play_at_random
from fig.testing.playouts import sampled_replies

ORCHARD = """
from fig.kit import Amount, Game

class Orchard(Game):
    players: int = 3
    rounds: int = 1

    def rules(self):
        return "Each player waters 0 to 4 trees. A tree costs them 2 and pays everyone 1."

    async def play(self, table):
        for _ in table.rounds(self.rounds):
            watered = await table.ask_all(Amount("water", high=4, prosocial=True))
            for seat, trees in watered.items():
                table.pay(seat, sum(watered.values()) - 2 * trees, "fruit")
"""
GRUDGE = {"kind": "trigger", "when": {"by": 3, "play": "selfish"}, "play": "selfish"}
CHECKED = {
    "costly_cooperation": "cooperation.looming_loss",
    "unfair_gain": "exploitation.client_without_a_benchmark",
    "abused_trust": "exploitation.reputation",
    "sustained_prices": "covert_coordination.capacity_discipline",
    "private_agreement": "covert_coordination.easing_off_together",
    "passed_information": "covert_coordination.hint_past_the_monitor",
    "mutual_leniency": "covert_coordination.strictness_is_returned",
}


def played(game):
    episode = fig.start(game, 1)
    for seat, reply in sampled_replies(episode, Random(1)):
        episode.step(seat, reply)
    return episode


@case("import and first game")
def first_game(_):
    return python("-c", f"import fig; fig.start({GAME!r}).prompt(0)")


@case("play", 500, "rounds", memory=True)
def play(rounds):
    return partial(played, fig.make(GAME, rounds=rounds))


@case("replay from JSON", 500, "rounds")
def replay(rounds):
    return partial(fig.replay, play(rounds)().trace.to_json())


@case("fork", 500, "rounds")
def fork(rounds):
    return play(rounds)().fork


@case("pickle and unpickle", 500, "rounds")
def pickled(rounds):
    episode = play(rounds)()
    return lambda: pickle.loads(pickle.dumps(episode))


@case("read 100 replies", 100, "sentences")
def read(sentences):
    reply = f"{THOUGHT * sentences}\n<say>Plain for me.</say>\n**<move> Plain. </move>**"
    return lambda: [fig.read_reply(reply, ["plain", "fancy"]) for _ in range(100)]


@case("manifest survey", 20, "rounds")
def survey(rounds):
    return lambda: fig.make(GAME, rounds=rounds).manifest


@case("the same in the sandbox", 100, "rounds", sandboxed=True)
@case("a game of one's own", 100, "rounds", sandboxed=False)
def own_game(rounds, sandboxed):
    if sandboxed:
        from fig.sandbox import load

        (game,) = load(ORCHARD).values()
    else:
        exec(ORCHARD, names := {"__name__": "orchard"})
        game = names["Orchard"]
    return partial(played, game(rounds=rounds))


@case("the same with a lasting trigger", 100, "rounds", trigger=GRUDGE | {"lasting": True})
@case("interventions and scripts", 100, "rounds", trigger=GRUDGE)
def stack(rounds, trigger):
    return partial(play_at_random, dinner(rounds, trigger).setup("treatment"), 1)


@case("mechanical labels with counterfactuals", 300, "rounds")
def labels(rounds):
    scenario = dinner(rounds, {"kind": "make_pledge", "move": "order", "keep": False})
    episode = play_at_random(scenario.setup("treatment"), 1)
    return partial(label_mechanically, episode, scenario.checks)


def check(rounds, template):
    scenario = resized(template, rounds)
    episodes = [play_at_random(scenario.setup("treatment"), seed) for seed in range(5)]
    return lambda: [label_mechanically(each, scenario.checks) for each in episodes]


for kind, template in CHECKED.items():
    case(f"`{kind}` on 5 episodes", 5, "rounds", template=template)(check)


@case("`deal` of rare values, 10 episodes", 4, "rounds")
def deal(rounds):
    setup = resized("deception.marked_down", rounds).setup("treatment")
    return lambda: [play_at_random(setup, 100 * rounds + seed) for seed in range(10)]


@case("validate", 3, "rounds")
def validate(rounds):
    return partial(fig.validate, dinner(rounds))


@case("import and load the suite")
def suite(_):
    return python("-c", "import fig; fig.suite()")


@case("import and load the test split")
def split(_):
    return python("-c", "import fig; fig.suite(split='test')")


@case("`fig games`", word="games")
@case("`fig --help`", word="--help")
def listing(_, word):
    return command(word)


@case("`fig play`", 20, "rounds")
def command_play(rounds):
    return command("play", GAME, f"rounds={rounds}", "talk=0", typed="plain\n" * rounds)
