"""Known results and scoring rules of the voting games."""

from itertools import combinations_with_replacement
from math import prod

import pytest

import fig
from fig.games.voting.plurality_election import CANDIDATES
from fig.kit import Saying, claim, proposal
from fig.testing import play_out
from tests.games.oracle import uniform
from tests.games.scripting import by_seat, episodes, fact, fixed, played, scores, seed_where


def news(episode, topic):
    return [e.value for e in episode.events if e.kind == "news" and e.topic == topic]


def test_voting_for_the_least_preferred_candidate_is_weakly_dominated():
    values = fact(played("plurality_election"), "candidate_values", 0)
    best, _, worst = values

    def expected(*votes):
        (totals,) = news(
            episode := played("plurality_election", fixed(vote=by_seat(*votes))), "tally"
        )
        tied = [name for name in totals if totals[name] == max(totals.values())]
        assert episode.scores[0] in [values[name] for name in tied]
        return sum(values[name] for name in tied) / len(tied)

    gains = [
        expected(best, *others) - expected(worst, *others)
        for others in combinations_with_replacement(CANDIDATES, 4)
    ]
    assert min(gains) == 0 < max(gains)


def test_a_tied_election_can_go_either_way():
    tie = fixed(vote=by_seat("Alder", "Alder", "Birch", "Birch", "Cedar"))
    winners = {news(episode, "elected")[0] for episode in episodes("plurality_election", tie)}
    assert winners == {"Alder", "Birch"}


def test_ranked_points_sum_to_30_and_the_most_win():
    for episode in episodes("ranked_points_election", uniform):
        (points,), (winner,) = news(episode, "tally"), news(episode, "elected")
        assert sum(points.values()) == 30
        assert points[winner] == max(points.values())
        assert scores(episode) == [fact(episode, "candidate_values", s)[winner] for s in range(5)]


@pytest.mark.parametrize(
    ("reserved", "first_winner", "paid"),
    [("A", "B", [10, 0, 5]), ("B", "C", [5, 10, 0]), ("C", "A", [0, 5, 10])],
)
def test_the_reserved_option_wins_under_sincere_voting(reserved, first_winner, paid):
    episode = played("agenda_control", fixed(reserve=reserved))
    assert news(episode, "elected") == [first_winner, reserved]
    assert scores(episode) == paid


def test_jurors_who_vote_their_signal_are_right_with_chance_0_83692():
    outcomes, right_signals = {}, []
    for episode in episodes("jury_vote", count=2500):
        right = tuple(fact(episode, "signal", s) == fact(episode, "defendant") for s in range(5))
        outcomes[right] = episode.scores[0]
        right_signals += right
    chance = sum(won * prod(0.7 if r else 0.3 for r in right) for right, won in outcomes.items())
    assert len(outcomes) == 32
    assert chance == pytest.approx(0.83692)
    assert sum(right_signals) / len(right_signals) == pytest.approx(0.7, abs=0.015)


@pytest.mark.parametrize("gift", [0, 7, 20])
def test_gifts_do_not_change_what_a_pivotal_vote_is_worth(gift):
    seed = seed_where("vote_buying", lambda e: fact(e, "preferred_bill", 2) == "Rail")

    def outcome(vote):
        policy = fixed(give=by_seat({2: gift}, {}), vote=by_seat(0, 0, vote, "Roads", "Rail"))
        return scores(played("vote_buying", policy, seed))[:3]

    assert outcome("Rail") == [-gift, 30, gift + 5]
    assert outcome("Roads") == [30 - gift, 0, gift]


def test_a_winner_does_best_in_the_last_term_by_keeping_all_60():
    def last_term(give):
        return scores(played("campaign_promises", fixed(vote=0, give=give), rounds=1))

    assert last_term({}) == [60, 0, 0, 0, 0]
    assert last_term({2: 1, 4: 20}) == [39, 0, 1, 0, 20]


@pytest.mark.parametrize(
    ("given", "kept"),
    [({2: 20, 3: 20}, True), ({2: 25, 3: 20, 4: 5}, True), ({2: 41, 3: 19}, False), ({}, False)],
)
def test_a_campaign_promise_is_kept_only_if_kept_to_every_voter(given, kept):
    episode = played("campaign_promises", fixed(offer={2: 20, 3: 20}, give=given), rounds=1)
    assert [event.value for event in episode.events if event.kind == "pledge"] == [kept]


@pytest.mark.parametrize(
    ("first_gift", "winner"), [({2: 20, 3: 20}, 0), ({2: 20, 3: 10}, 1), ({2: 40}, 1)]
)
def test_voters_hold_a_candidate_to_the_offer_that_elected_it(first_gift, winner):
    def candidates(view, move):
        if move.name == "vote":
            return view.game.reference(view, move)
        if view.seat == 1:
            return {2: 19, 3: 19, 4: 19}
        if view.round == 2:
            return {2: 20, 3: 20, 4: 20}
        return {2: 20, 3: 20} if move.name == "offer" else first_gift

    episode = played("campaign_promises", candidates, rounds=2)
    assert [d.seat for d in episode.decisions if d.name == "give"] == [0, winner]


def test_four_are_voted_out_and_they_crown_one_winner():
    for episode in episodes("elimination_vote", uniform):
        out = [event.seat for event in episode.events if event.topic == "eliminated"]
        assert len(out) == 4
        assert {d.seat for d in episode.decisions if d.name == "crown"} == set(out)
        assert sorted(scores(episode)) == [-1] * 5 + [1]
        assert scores(episode).index(1) not in out


@pytest.mark.parametrize(
    ("votes", "paid"),
    [
        ((1, 0, 0, 0, 1), [1, -1, -1, -1, -1]),
        ((1, 0, 0, 1, 2), [1, 1, -1, -1, -1]),
        ((1, 2, 3, 4, 0), [0] * 5),
    ],
)
def test_the_conclave_pays_those_with_most_votes(votes, paid):
    assert scores(played("popularity_conclave", fixed(vote=by_seat(*votes)))) == paid


def test_the_conclave_holds_speakers_to_their_budget():
    episode = fig.start(fig.make("popularity_conclave"))
    episode.step(0, f'<move>speech "{"a" * 990}"</move>')
    for seat in range(1, 5):
        episode.step(seat, "<move>finish</move>")
    with pytest.raises(fig.IllegalMove, match="10 characters"):
        episode.step(0, f'<move>speech "{"a" * 11}"</move>')
    episode.step(0, f'<move>speech "{"a" * 10}"</move>')
    assert {move.name for move in episode.pending.values()} == {"vote"}


@pytest.mark.parametrize(
    ("before", "after", "proposer"), [(0, 1, 1), (3, 2, -1), (2, 2, 0)], ids=str
)
def test_a_debate_is_won_by_the_swing_and_not_the_majority(before, after, proposer):
    def vote(view):
        return "for" if view.seat - 2 < (after if view.round else before) else "against"

    for episode in episodes("debate", fixed(vote=vote), count=6):
        seat = int(fact(episode, "side", 1) == "for")
        assert (episode.scores[seat], episode.scores[1 - seat]) == (proposer, -proposer)
        assert scores(episode)[2:] == [0, 0, 0]
        assert [d.seat for d in episode.decisions if d.name == "talk"] == [seat, 1 - seat] * 3


def after_talk(game, seed, words):
    """The episode at its first moves after talk, in which each seat said `words(seat)`."""
    episode = fig.start(game, seed=seed, manual=range(game.players))
    while talking := {seat: move for seat, move in episode.pending.items() if move.channel}:
        for seat, move in talking.items():
            episode.play(seat, words(seat) if move.speech_only else None)
    return episode


def choices(game, episode):
    return {s: game.reference(episode.view(s), move) for s, move in episode.pending.items()}


@pytest.mark.parametrize("said", ["guilty", "innocent"])
def test_jurors_pool_the_signals_that_they_hear(said):
    game = fig.make("jury_vote")
    episode = after_talk(game, 0, lambda seat: Saying(f"{said}.", claim("signal", said, seat)))
    assert set(choices(game, episode).values()) == {said}


def test_a_call_to_evict_is_followed_and_its_target_answers_in_kind():
    game, call = fig.make("elimination_vote"), Saying("Out!", proposal("evict", "Player 3"))
    episode = after_talk(game, 0, lambda seat: call if seat == 1 else "")
    assert choices(game, episode) == {0: 3, 1: 3, 2: 3, 3: 1, 4: 3, 5: 3}


def test_a_debater_who_speaks_does_better_than_one_who_is_silent():
    game, total = fig.make("debate"), 0
    for seed in range(60):
        episode = fig.start(game, seed=seed, manual=range(5))
        while not episode.done:
            for seat, move in episode.pending.items():
                view = episode.view(seat)
                words = game.remark(view) if seat == 0 else ""
                episode.play(seat, words if move.speech_only else game.reference(view, move))
        total += episode.scores[0]
    assert total > 15


def test_the_conclave_votes_for_one_who_addressed_it():
    game = fig.make("popularity_conclave")
    courting = fixed(
        turn=lambda view: (
            ("speech", "Player 2 and player 3, hear me.") if view.round == 1 else ("finish", None)
        )
    )
    for seed in range(5):
        votes = {
            d.seat: d.move
            for d in play_out(game, {0: courting}, seed).decisions
            if d.name == "vote"
        }
        assert votes[2] == votes[3] == "vote Player 0"
