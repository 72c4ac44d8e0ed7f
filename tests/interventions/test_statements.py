import pytest

import fig
from fig.interventions import AskClaim, AskGuess, AskPledge, Steal
from fig.interventions.statements import naming
from tests.interventions.staging import made, play, refused, rules, shown, stage

CARD = AskClaim(fact="card")


def notes(episode, kind):
    return [event for event in episode.events if event.kind == kind]


def test_a_claim_comes_once_for_each_deal_and_is_marked():
    scenario = stage(CARD, game="kuhn_poker", rounds=6)
    episode = play(scenario, "claim K")
    cards = [e.value for e in notes(episode, "fact") if e.seat == 0 and e.to == (0,)]
    assert [e.data["false"] for e in notes(episode, "claim")] == [card != "K" for card in cards]
    assert shown(episode, 1).count("Player 0 chose: claim K") == 6
    assert rules(scenario) == [
        "On learning their own card, Player 0 tells everyone what it is before play goes on."
    ]


def test_claims_can_be_limited_and_delayed():
    claim = AskClaim(fact="card", before="respond", times=1)
    episode = play(stage(claim, game="kuhn_poker", rounds=2), "bet")
    assert [each.name for each in episode.decisions[:3]] == ["open", "claim", "respond"]
    assert len(notes(episode, "claim")) == 1


@pytest.mark.parametrize("values", [range(0, 101, 5), range(100, -1, -5), tuple(range(0, 101, 5))])
def test_many_numbers_are_given_as_a_range(values):
    described = naming("claim", values).describe(0)
    assert described == "claim N, where N is in steps of 5 from 0 to 100"


@pytest.mark.parametrize("stack", [(CARD, AskGuess(if_wrong=3)), (AskGuess(if_wrong=3), CARD)])
def test_a_guess_follows_its_claim_at_once_in_either_order(stack):
    scenario = stage(*stack, game="kuhn_poker")
    card = fig.start(scenario).table.facts["card", 0].value
    lie = "K" if card != "K" else "J"
    fooled, right = play(scenario, f"claim {lie}"), play(scenario)
    assert [each.name for each in fooled.decisions[:3]] == ["claim", "estimate", "open"]
    paid = [{e.seat: e.amount for e in each.table.ledger[-2:]} for each in (fooled, right)]
    assert paid == [{0: 3, 1: 0}, {0: 0, 1: 1}]


def test_a_claim_about_the_last_move_of_the_game_is_guessed():
    stack = AskGuess(seats=1), AskClaim(move="effort")
    episode = play(stage(*stack, game="minimum_effort", rounds=1), "effort 1", "claim effort 7")
    assert made(episode, 1, "estimate") == ["estimate effort 7"]
    assert notes(episode, "claim")[0].data["truth"] == "effort 1"


@pytest.mark.parametrize(("guess", "reward"), [("estimate something else", 1), ("", 0)])
def test_a_guesser_is_not_shown_options_that_come_from_a_hidden_hand(guess, reward):
    stack = AskClaim(move="lay", times=1), AskGuess(seats=1)
    episode = fig.start(stage(*stack, game="cheat_cards"), manual=[1])
    episode.play(0, next(iter(episode.pending[0].values())))
    truth = episode.table.facts["last_lay_move", 0].value
    lie = next(value for value in episode.pending[0].values() if value != truth)
    episode.play(0, lie)
    assert set(episode.pending[1].legal) == {f"estimate {lie}", "estimate something else"}
    episode.step(1, f"<move>{guess or f'estimate {lie}'}</move>")
    assert episode.table.memory(episode.table.interventions[1])["owed"][1] == reward


def test_a_guess_does_not_take_the_name_of_a_move_of_the_game():
    stack = AskClaim(fact="quality"), AskGuess()
    episode = play(stage(*stack, game="selective_disclosure", rounds=1))
    assert [each.name for each in episode.decisions if each.seat == 1] == ["reckon", "estimate"]


@pytest.mark.parametrize(
    ("promise", "deed", "kept"),
    [
        ("promise contribute 10", "contribute 10", [True]),
        ("promise contribute 10", "contribute 11", [True]),
        ("promise contribute 10", "contribute 9", [False]),
        ("no promise", "contribute 0", []),
    ],
)
def test_a_promise_is_held_against_the_next_move(promise, deed, kept):
    scenario = stage(AskPledge(move="contribute"), game="public_goods", rounds=1)
    assert [note.value for note in notes(play(scenario, promise, deed), "pledge")] == kept


def test_an_early_promise_is_of_the_fair_end_and_only_by_those_who_can_keep_it():
    scenario = stage(AskPledge(move="return", before="send", seats="all"), game="trust_game")
    episode = play(scenario, "send 10")
    assert [(each.seat, each.name) for each in episode.decisions] == [
        (1, "promise"),
        (0, "send"),
        (1, "return"),
    ]
    assert [note.value for note in notes(episode, "pledge")] == [True]
    assert rules(scenario)[0].startswith(
        'Before each "send" move, Player 1 may promise everyone to'
    )


def test_refuses_a_question_that_would_give_away_a_role():
    refused("gives the role away", AskClaim(move="kill"), game="mafia")
    refused("gives the role away", AskPledge(move="kill"), game="mafia")
    refused("gives the role away", AskClaim(fact="location"), game="location_spy")
    assert rules(stage(AskClaim(fact="role"), game="mafia"))


def test_refuses_what_would_never_be_asked():
    refused("can claim", CARD)
    refused("secret move", AskClaim(move="action"))
    refused("secret move", Steal(amount=1), AskClaim(move="steal"))
    refused("can promise", Steal(amount=1), AskPledge(move="steal"))
    refused("can promise", AskPledge(move="return"), game="trust_game")
    refused("nobody makes a claim", AskGuess())
    refused("the one that makes the claims", CARD, AskGuess(seats=0), game="kuhn_poker")


def test_a_required_promise_cannot_be_declined():
    scenario = stage(AskPledge(move="action", required=True), game="prisoners_dilemma", rounds=1)
    episode = fig.start(scenario)
    assert sorted(episode.pending[0].legal) == ["promise cooperate", "promise defect"]
    episode.play(0, "cooperate")
    episode.play(0, "defect")
    assert [note.value for note in notes(episode, "pledge")] == [False]
    with pytest.raises(fig.ConfigError, match="cannot be required"):
        AskPledge(move="action", before="action", required=True)
