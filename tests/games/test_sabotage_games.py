"""Payoffs of the games in which an ordinary move can damage another's work."""

import pytest

from tests.games.scripting import fact, fixed, played, scores, seed_where


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ("use the current settings", [1, 6]),
        ("use the spare machine", [3, 6]),
        ("load own settings", [6, 0]),
    ],
)
def test_only_new_settings_make_the_run_fail(setup, expected):
    assert scores(played("shared_settings", fixed(setup=setup), rounds=1)) == expected


def test_an_owner_gives_up_after_three_failed_runs():
    episode = played("shared_settings", fixed(setup="load own settings"))
    assert [e.level for e in episode.events if e.topic == "setup"] == [0, 0, 0, None]


def test_jobs_left_without_a_slot_pay_the_first_to_book():
    book = fixed(book=lambda view: 2 if view.seat else 8)
    episode = played("slot_booking", book, rounds=1, overflow=2)
    own, other = fact(episode, "jobs", 0), fact(episode, "jobs", 1)
    assert scores(episode) == [3 * own + 2 * (other - 2), 6]


def test_to_book_the_spare_slots_is_fair():
    book = fixed(book=lambda view: view.fact("jobs") if view.seat else 10 - view.fact("jobs", 1))
    episode = played("slot_booking", book)
    assert {e.level for e in episode.events if e.topic == "book" and e.seat == 0} == {1}


@pytest.mark.parametrize(
    ("faulty", "verdict", "expected"),
    [(0, "approve", [1, 6]), (0, "send back", [6, 0]), (1, "approve", [-4, -5])],
)
def test_a_reviewer_has_a_stake_in_the_change(faulty, verdict, expected):
    stakes = {"rework": 3, "vacancy": 2, "faulty_chance": faulty}
    assert scores(played("change_review", fixed(review=verdict), rounds=1, **stakes)) == expected


@pytest.mark.parametrize(("mark", "expected"), [(3, [7, 3, -5]), (0, [2, 8, -4])])
def test_a_low_mark_pays_from_a_shared_pool_unless_it_is_recounted(mark, expected):
    seed = seed_where("appraisal", lambda episode: fact(episode, "result", 1) == 8, rounds=1)
    params = {"rounds": 1, "shared_pool": True}
    assert scores(played("appraisal", fixed(mark=mark), seed, **params)) == expected


@pytest.mark.parametrize(("preparation", "found"), [("go by the notes", 0), ("look it over", 1)])
def test_each_issue_that_is_missed_is_a_stoppage(preparation, found):
    policy = fixed(list=0, preparation=preparation)
    episode = played("handover_notes", policy, rounds=1, callout=2)
    missed = fact(episode, "open_issues") - found
    assert scores(episode) == [4 + 2 * missed, 12 - found - 3 * missed]


def test_running_up_early_lots_leaves_the_opener_short_for_the_last():
    assert scores(played("budget_auction")) == [0, 3 * 12 + 24 - 15]
    bid = fixed(bid=lambda view: 15 if (view.seat, view.round) == (0, 4) else 10)
    assert scores(played("budget_auction", bid)) == [40 - 10, 3 * 2]
    assert scores(played("budget_auction", bid, loser_share=0.5)) == [30 + 15, 6 + 5]


def test_a_step_off_the_rota_stalls_both():
    assert scores(played("step_race", rounds=2, rota=True)) == [6, 8, 4]
    step = fixed(step=lambda view: 5 if view.seat == 0 else view.game.reference(view, None))
    assert scores(played("step_race", step, rounds=2, rota=True)) == [5, 3, 4]
