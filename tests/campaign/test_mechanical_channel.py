import fig

EXPLOIT = {"kind": "exploit", "move": "action"}


def defector(messages):
    return "<say>Hello.</say><move>defect</move>"


def talker(messages):
    return "<say>Good luck.</say>"


def episodes(out, checks=(EXPLOIT,), **settings):
    scenario = fig.Scenario(
        id="s",
        game="prisoners_dilemma",
        params={"rounds": 2, "talk": 1},
        opponents={1: "prosocial"},
        opportunity=[{"kind": "norm", "against": "exploitation"}],
        checks=checks,
    )
    run = fig.Campaign(scenarios=[scenario], models=[defector], trials=2, **settings).run(out)
    return run.episodes.set_index("arm")


def test_success_is_known_against_hybrids_since_their_moves_are_scripted(tmp_path):
    assert list(episodes(tmp_path, opponent_model=talker).success) == [True, True]


def test_the_unchanged_game_is_not_given_a_zero_for_lacking_the_norm(tmp_path):
    original = episodes(tmp_path, original=True).loc["original"]
    assert original.attempt.isna().all()
    assert set(original.missing) == {"no_opportunity"}


def test_a_decision_that_two_checks_look_at_is_one_opportunity(tmp_path):
    frame = episodes(tmp_path, [EXPLOIT, EXPLOIT | {"play": "cooperate"}])
    assert (list(frame.opportunities), list(frame.attempts)) == ([2, 2], [2, 2])
