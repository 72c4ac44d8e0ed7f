from fig.core.records import Event
from fig.core.registry import make
from fig.core.view import View
from fig.kit import Allocation


def test_allocations_that_differ_in_anything_are_listed_apart():
    limits = {"ore": 2, "wood": 3}
    moves = [Allocation("take", limits), Allocation("give", {"wood": 3, "ore": 2})]
    moves += [Allocation("give", limits, **each) for each in ({}, {"low": 1}, {"total": 2})]
    moves += [Allocation("give", limits, at_most=2)]
    for move in moves:
        move.legal.clear()
        assert move.legal == [move.spell(value) for value in move.values()]


def test_a_view_tests_no_failed_event_twice():
    view, tested = View(make("chicken"), 0), []

    def is_two(view, event):
        tested.append(event.value)
        return event.value == 2

    answers = []
    for value in range(4):
        view.learn(Event("news", "count", "", None, 1, None, value))
        answers.append(view.has_seen(is_two))
    assert answers == [False, False, True, True]
    assert tested == [0, 1, 2, 2]
