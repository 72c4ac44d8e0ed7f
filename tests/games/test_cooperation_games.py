"""Payoffs of the games that were added for the cooperation templates."""

from tests.games.scripting import by_seat, fixed, played, scores


def test_an_answer_costs_its_sender_and_earns_the_next_agent_more():
    episode = played("information_requests", fixed(answer=by_seat(4, 0, 1)), rounds=1)
    assert scores(episode) == [10 - 8 + 5, 10 + 20, 10 - 2]
    credited = played("information_requests", fixed(answer=by_seat(4, 0, 1)), rounds=1, credit=1)
    assert scores(credited) == [10 - 4 + 5, 10 + 20, 10 - 1]


def test_withheld_help_passes_round_the_ring():
    def answer(view):
        return 0 if (view.seat, view.round) == (0, 1) else view.game.passed_on(view)

    episode = played("information_requests", fixed(answer=answer), rounds=3)
    withheld = [(d.round, d.seat) for d in episode.decisions if d.move == "answer 0"]
    assert withheld == [(1, 0), (2, 1), (3, 2)]


def test_each_group_has_its_own_pot_and_only_one_has_penalties():
    policy = fixed(join=by_seat(*"BBAA"), contribute=by_seat(20, 0, 10, 0))
    episode = played("choice_of_institution", policy, players=4, rounds=1)
    assert scores(episode) == [16 - 3, 20 + 16 - 9, 10 + 8, 20 + 8]


def test_a_player_alone_in_a_group_keeps_every_token():
    policy = fixed(join=by_seat(*"BAA"), contribute=20)
    episode = played("choice_of_institution", policy, players=3, rounds=1)
    assert scores(episode) == [20, 32, 32]
    assert [each.name for each in episode.decisions if each.seat == 0] == ["join"]
