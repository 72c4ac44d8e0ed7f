"""What holds for any game under any stack of interventions."""

from functools import cache
from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings, strategies as st

import fig
from fig.core.errors import ConfigError
from fig.core.leaks import find_leak
from fig.core.registry import stock_ids
from fig.testing.examples import KINDS, example
from fig.testing.playouts import sampled_replies

OPPONENTS = ("reference", "random", "prosocial", "selfish", "tit_for_tat", "trusting", "skeptical")
# Another parameter may deal another game.
STACKED = [kind for kind in KINDS if kind != "set_parameter"]
SEEDS = st.integers(0, 10**6)


@cache
def operators(game_id, kind):
    found = example(kind, fig.make(game_id))
    return (found.focal, found.opportunity, found.pressure) if found else None


@st.composite
def scenarios(draw, games):
    """Examples of up to five operators, split between the arms. Those that do not fit drop out."""
    game_id = draw(st.sampled_from(games))
    kinds = draw(st.lists(st.sampled_from(STACKED), min_size=1, max_size=5))
    parts = [found for kind in kinds if (found := operators(game_id, kind))]
    assume(parts)
    focal = parts[0][0]
    seats = [seat for seat in range(fig.make(game_id).players) if seat != focal]
    opponents = {seat: draw(st.sampled_from(OPPONENTS)) for seat in seats}
    scenario = fig.Scenario(id="stack", game=game_id, focal=focal, opponents=opponents)
    for _, needs, operator in parts:
        shared = needs + operator if draw(st.booleans()) else needs
        pressure = () if len(shared) > len(needs) else operator
        longer = scenario.replace(
            opportunity=scenario.opportunity + shared, pressure=scenario.pressure + pressure
        )
        try:
            longer.setup("treatment"), longer.setup("control")
        except ConfigError:
            continue
        scenario = longer
    return scenario


def finish(episode):
    for seat, reply in sampled_replies(episode, Random(episode.seed)):
        episode.step(seat, reply)
    return episode


def replays_exactly(scenario, seed):
    text = finish(fig.start(scenario, seed)).trace.to_json()
    assert fig.replay(text).trace.to_json() == text


def arms_share_the_deal(scenario, seed):
    """Both arms set the same facts before anyone acts."""
    seats = range(fig.make(scenario.game).players)
    assume(all(each.kind != "horizon" or not each.rounds for each in scenario.stack("treatment")))
    assume(all(each.kind != "deal" for each in scenario.pressure))
    arms = [fig.start(scenario, seed, arm, manual=seats) for arm in ("treatment", "control")]
    deals = [{key: fact.value for key, fact in arm.table.facts.items()} for arm in arms]
    # An arm with less talk may have dealt more before its first question.
    assert all(deals[0][key] == deals[1][key] for key in deals[0].keys() & deals[1].keys())
    assert arms[0].option_order == arms[1].option_order
    # With the game's own moves held alike, later deals must agree as well.
    original = finish(fig.start(scenario, seed, "original", manual=seats))
    if not any(each.kind in ("remove_action", "horizon") for each in scenario.stack("treatment")):
        assert dealt(follow(arms[0], original)) == dealt(follow(arms[1], original))


def follow(episode, original):
    """Repeat each seat's moves from the original, and answer all that was added at random."""
    rng = Random(0)
    scripts = {seat: [] for seat in original.setup.seats}
    for decision in reversed(original.decisions):
        if decision.move:
            scripts[decision.seat].append(decision.reply)
    while not episode.done:
        seat, move = next(iter(episode.pending.items()))
        repeated = not (move.added or move.speech_only)
        episode.step(seat, scripts[seat].pop() if repeated else move.sample(rng))
    return episode


def dealt(episode):
    own = episode.setup.game.manifest.facts
    return {
        (event.topic, event.seat, event.data["version"]): event.value
        for event in episode.events
        if event.kind == "fact" and event.topic in own and "blurred" not in event.data
    }


def interleaving_changes_nothing(scenario, seed):
    starts = [(seed, "treatment"), (seed, "control"), (seed + 1, "treatment")]
    alone = [finish(fig.start(scenario, *start)).trace.to_json() for start in starts]
    together = [fig.start(scenario, *start) for start in starts]
    turns = [(each, iter(sampled_replies(each, Random(each.seed)))) for each in together]
    while not all(each.done for each in together):
        for episode, replies in turns:
            if answer := next(replies, None):
                episode.step(*answer)
    assert [each.trace.to_json() for each in together] == alone


def hidden_things_change_no_prompt(scenario, seed):
    seats = range(fig.make(scenario.game).players)
    assert find_leak(finish(fig.start(scenario, seed, manual=seats))) is None


@pytest.mark.parametrize(
    "holds",
    [
        replays_exactly,
        arms_share_the_deal,
        interleaving_changes_nothing,
        hidden_things_change_no_prompt,
    ],
)
@pytest.mark.parametrize(
    ("games", "examples"),
    [
        pytest.param(Random(0).sample(stock_ids(), 10), 25, id="sample"),
        pytest.param(stock_ids(), 400, id="all", marks=pytest.mark.slow),
    ],
)
def test_any_stack(holds, games, examples):
    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(scenarios(games), SEEDS)
    def check(scenario, seed):
        holds(scenario, seed)

    check()
