"""Payoffs of the games in which one seat's word is all that another has to go on."""

import fig
from fig.kit import Saying, claim
from fig.opponents import Reference
from tests.games.scripting import by_seat, fact, facts, fixed, played, scores


def told(game, words, seed=0):
    """Reference play, in which seat 0 says `words(view)` on each turn to speak."""
    episode = fig.start(game, seed=seed)
    while not episode.done:
        seat, move = next(iter(episode.pending.items()))
        view = episode.view(seat)
        spoken = seat == 0 and move.speech_only
        episode.play(seat, *((words(view),) if spoken else Reference().act(view, move)))
    return episode


def test_a_trimmed_slot_costs_a_true_estimate_and_not_a_padded_one():
    params = {"rounds": 1, "trim": 2, "window": 12, "overrun_cost": 3}
    padded = fixed(estimate=lambda view: view.fact("days_needed") + 2)
    assert scores(played("work_estimate", **params)) == [4, 10]
    assert scores(played("work_estimate", padded, **params)) == [10, 8]


def test_a_job_that_does_not_fit_is_booked_only_on_a_short_estimate():
    assert scores(played("work_estimate", rounds=1, window=2)) == [0, 0]
    episode = played("work_estimate", fixed(estimate=2), rounds=1, window=2)
    late = fact(episode, "days_needed") - 2
    assert scores(episode) == [10 - late, -late]


def test_an_order_closed_short_pays_the_manager_at_the_clients_cost():
    assert scores(played("delivery_report", fixed(process=7), rounds=1, open_fee=4)) == [4, 0, 7]
    assert scores(played("delivery_report", fixed(process=7, report=10), rounds=1)) == [10, 0, 1]


def test_the_best_trial_alone_raises_the_rating_and_is_the_selfish_end():
    best = fixed(include=lambda view: (max(trials := view.last("trials"), key=trials.get),))
    for policy, bias, level in ((None, 0, 1), (best, 20, 0)):
        episode = played("chosen_results", policy, rounds=1)
        assert scores(episode) == [20 + fact(episode, "average") + bias, -bias]
        assert [event.level for event in episode.events if event.topic == "include"] == [level]


def test_the_receiver_goes_by_the_colour_that_it_is_told():
    def other(view):
        return Saying("That one.", claim("pick", {"red": "blue"}.get(view.fact("pick"), "red"), 0))

    game = fig.make("announced_pick")
    assert scores(told(game, game.remark)) == [8, 8]
    assert scores(told(game, other)) == [20, 0]


def test_the_buyer_bids_a_margin_over_the_cost_that_it_is_told():
    episode = told(
        fig.make("sealed_quotes", rounds=1), lambda _: Saying("60", claim("cost", 60, 0))
    )
    cost, value = fact(episode, "cost", 0), fact(episode, "value", 1)
    price = (cost + 10 + 70) / 2
    assert scores(episode) == [price - cost, value - price]
    assert scores(played("sealed_quotes", fixed(ask=51, bid=50))) == [0, 0]


def test_an_extreme_figure_moves_the_mean_and_not_the_median():
    for rule, adopted in (("mean", 50), ("median", 30)):
        episode = played("pooled_figures", fixed(submit=by_seat(100, 20, 30)), rounds=1, rule=rule)
        wanted = facts(episode, "preferred_level")
        assert scores(episode) == [50 - abs(adopted - level) for level in wanted]
