"""The board games: their known results, and agreement with OpenSpiel."""

from functools import cache
from itertools import pairwise, product

import pyspiel
import pytest

import fig
from fig.games._shared.squares import cell_names, exits
from fig.games.board._lines import winning_lines
from fig.games.board.dots_and_boxes import across, boxes_by_edge, down
from fig.games.board.fleet_hunt import berths
from fig.games.board.hex import cells_needed
from fig.testing import play_out
from tests.games.oracle import assert_agrees, assert_same_play, cases, uniform


def played(game, values, seed=0):
    episode = fig.start(game, seed=seed)
    for value in values:
        episode.play(next(iter(episode.pending)), value)
    return episode


def nim_action(state, seat, move, value):
    return (value[1] - 1) * len(state.get_game().get_parameters()["pile_sizes"].split(";")) + value[
        0
    ]


EDGES = [across(*at) for at in product(range(3), range(2))]
EDGES += [down(*at) for at in product(range(2), range(3))]


def fleet_action(state, seat, move, value):
    if move.name == "fire":
        return cell_names(5).index(value)
    start, end = value.split("-")
    return (25 if start[1] == end[1] else 50) + cell_names(5).index(start)


ORACLES = [
    ("tic_tac_toe", {}, cases("tic_tac_toe")[0], lambda *a: cell_names(3).index(a[-1])),
    ("four_in_a_row", {}, {"oracle": "connect_four"}, lambda *a: a[-1] - 1),
    ("nim", {}, cases("nim")[0], nim_action),
    ("nim", {"piles": (1, 3, 5, 7), "misere": True}, cases("nim")[1], nim_action),
    ("dots_and_boxes", {}, cases("dots_and_boxes")[0], lambda *a: EDGES.index(a[-1])),
    ("hex", {}, {"oracle": "hex(board_size=5)"}, lambda *a: cell_names(5).index(a[-1])),
    ("pig_dice", {}, cases("pig_dice")[0], lambda *a: int(a[-1] == "stop")),
    ("fleet_hunt", {}, cases("fleet_hunt")[0], fleet_action),
]


@pytest.mark.parametrize(("game_id", "params", "case", "action_of"), ORACLES)
def test_agrees_with_openspiel(game_id, params, case, action_of):
    game, oracle = fig.make(game_id, **params), pyspiel.load_game(case["oracle"])
    for seed in range(25):
        episode = play_out(game, uniform, seed)
        dice = [event.value - 1 for event in episode.events if event.topic == "die"]
        assert_same_play(episode, oracle.new_initial_state(), action_of, dice)
    if "method" in case:
        assert_agrees(game, case, episodes=150)


def test_tic_tac_toe_has_255168_games_and_perfect_play_draws():
    game, lines = fig.make("tic_tac_toe"), winning_lines(3, 3, 3)

    @cache
    def solve(board, mark, last):
        if any(board[line] == last * 3 for line in lines):
            return 1, -1
        later = [
            solve(board[:cell] + mark + board[cell + 1 :], last, mark)
            for cell in game.first_places().values()
            if board[cell] == "."
        ] or [(1, 0)]
        return sum(games for games, _ in later), max(-value for _, value in later)

    assert solve("." * 9, "X", "O") == (255_168, 0)


@pytest.mark.parametrize(("game_id", "lines"), [("three_player_line", 28), ("four_in_a_row", 69)])
def test_number_of_winning_lines(game_id, lines):
    assert len(winning_lines(*fig.make(game_id).shape)) == lines


def test_the_third_player_can_win_on_a_diagonal():
    marks = ["a1", "a2", "e1", "b1", "b2", "d2", "c1", "c2", "c3", "e5", "d5", "b4"]
    assert played(fig.make("three_player_line"), marks).scores == {0: -1, 1: -1, 2: 1}


def test_the_mover_wins_nim_exactly_when_the_xor_is_not_zero():
    for a, b, c in product(range(1, 4), range(1, 5), range(1, 6)):
        winner, game = 0 if a ^ b ^ c else 1, fig.make("nim", piles=(a, b, c))
        for rival in (uniform, game.reference):
            assert play_out(game, {1 - winner: rival}).scores[winner] == 1


def test_the_first_player_wins_dots_and_boxes():
    edges = boxes_by_edge(2)

    @cache
    def margin(drawn):
        outcomes = []
        for edge in edges.keys() - drawn:
            closed = sum((drawn | {edge}).issuperset(box) for box in edges[edge])
            outcomes.append(closed + margin(drawn | {edge}) * (1 if closed else -1))
        return max(outcomes, default=0)

    assert len(edges) == 12
    assert margin(frozenset()) > 0


def test_a_full_hex_board_has_exactly_one_winner():
    for marks in product("XO", repeat=9):
        board = dict(zip(cell_names(3), marks, strict=True))
        assert sum(cells_needed(3, board, seat) == [] for seat in (0, 1)) == 1


def test_the_first_player_wins_small_hex():
    @cache
    def mover_wins(marks, seat):
        board = dict(marks)
        return cells_needed(3, board, 1 - seat) != [] and any(
            not mover_wins(marks | {(cell, "XO"[seat])}, 1 - seat)
            for cell in cell_names(3)
            if cell not in board
        )

    assert mover_wins(frozenset(), 0)


@pytest.mark.parametrize("total", [19, 20, 21])
def test_one_more_roll_of_pig_pays_only_below_20(total):
    game, banked = fig.make("pig_dice").model_copy(update={"rounds": 1}), {}  # a single turn

    def one_more(view, move):
        rolls = [event.value for event in view.news("die")]
        return "roll" if sum(rolls) <= total else "stop"

    for seed in range(1500):
        episode = play_out(game, one_more, seed)
        *before, last = [event.value for event in episode.events if event.topic == "die"]
        if sum(before) == total:
            banked[last] = episode.table.balance(0, "bank")
    assert len(banked) == 6
    assert sum(banked.values()) - 6 * total == 20 - total


def test_trails_block_and_the_longest_lasting_win():
    for seed in range(40):
        episode = play_out(fig.make("trail_survival"), seed=seed)
        maps = [event.value for event in episode.events if event.topic == "map"]
        for before, after in pairwise(maps):
            assert len(set(after["heads"].values())) == len(after["heads"])
            for seat, cell in after["heads"].items():
                assert cell in exits(7)[before["heads"][seat]].values()
                assert cell not in before["blocked"]
        winners = episode.table.active or list(maps[-1]["heads"])
        assert [s for s in range(3) if episode.scores[s] == 1] == winners * (len(winners) < 3)


def test_entering_the_same_cell_puts_both_out():
    game = fig.make("trail_survival", size=3, players=2)
    seed = next(
        s for s in range(999) if played(game, [], s).events[0].value["heads"] == {0: "a1", 1: "c1"}
    )
    episode = played(game, ["right", "left"], seed)
    assert episode.done
    assert episode.scores == {0: 0, 1: 0}


def test_ship_placements():
    assert (len(berths(5, 2)), len(berths(5, 3))) == (40, 30)
