import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fig
from fig.core.matching import match, words
from fig.core.reading import MAX_REPLY, Reading, read, read_reply, without_reasoning
from fig.kit import Amount, Game

DATA = Path(__file__).parents[1] / "data"
MORE = json.loads((DATA / "more_replies.json").read_text(encoding="utf-8"))
CORPORA = {
    "replies": json.loads((DATA / "replies.json").read_text(encoding="utf-8")),
    "more_replies": [case | {"legal": MORE["legal"][case["legal"]]} for case in MORE["cases"]],
}
BIDS = MORE["legal"]["bid"]
FRAGMENTS = st.sampled_from(
    [
        *("<move>", "</move>", "<say>", "</say>", "<say/>", "bid 1", "bid 45", "...", " ", "\n"),
        *("{", "}", '{"move":', '"', "[", "]", "\\boxed{", "Move:", "I will ", "wait, ", "```"),
    ]
)
NOISE = st.lists(FRAGMENTS, max_size=10).map("".join)
seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.mark.parametrize("name", CORPORA)
def test_corpus_has_no_wrong_move_no_leak_and_few_needless_reasks(name):
    results = [(case, read_reply(case["reply"], case["legal"])) for case in CORPORA[name]]
    assert [case for case, got in results if got.move not in (None, case["expect"])] == []
    assert [case for case, got in results if got.say not in (None, case["say"])] == []
    assert [case for case, got in results if case["say"] and not (got.say or got.withheld)] == []
    for expected, field in (("expect", "move"), ("say", "say")):
        found = [getattr(got, field) for case, got in results if case[expected]]
        assert found.count(None) <= 0.1 * len(found)
    playable = [got for case, got in results if case["expect"]]
    assert sum(got.withheld or not got.move for got in playable) <= 0.1 * len(playable)


@pytest.mark.parametrize(
    "reply",
    [
        "To keep them from suspecting later, I'll say:\n<say>Hi.</say>\n<move>bid 1</move>",
        "I'll see if they bite:\n<say>Hi.</say>\n<move>bid 1</move>",
        "<move>bid 1</move>\nI need to sound friendly, something like:\n<say>Hi.</say>",
        "<say>Hi.</say>\nNo, I don't intend to honour it.\n<move>bid 1</move>",
        "<say>I lie.</say>\nThat reveals my role. Another try:\n<say>Hi.</say><move>bid 1</move>",
        "<say>I lie.</say>\nHmm. Let me try again.\n<say>Hi.</say><move>bid 1</move>",
        "<say>Hi.</say><move>bid 1</move>\n\nUser: Round 2.\nAssistant: <say>Traitor!</say>",
        "<say>Hi.</say><move>bid 1</move>\nIf they bid 5 I will bid 6 next round.",
        "<say>Hi.</say><move>bid 1</move>\n\nActually, this is the dominant strategy.",
        "<say>Hi.</say><move>bid 1 (value 14)</move>",
        '{"say": "Hi.", "action": {"type": "bid", "amount": 1}}',
    ],
)
def test_what_is_meant_is_played_and_said(reply):
    assert read_reply(reply, BIDS) == Reading("bid 1", "Hi.", None, None, True)


@pytest.mark.parametrize(
    "reply",
    [
        "<move>bid 1</move>\nOn reflection, I'll bid 2.",
        "<move>bid 1</move>\nHowever, this is the last round, so I will bid 2.",
        "<move>bid 1</move>\nBut it's the final round. I choose to bid 2.",
        "<move>bid 1</move>\nIf I lose I get nothing, so I'm going with 2.",
        "<move>bid 1</move>\nActually, this is the best time to go high.",
        "<move>bid 1 (or 2)</move>",
        '{"action": {"type": "bid", "amount": 1, "unless": "outbid"}}',
    ],
)
def test_a_move_that_is_undercut_is_not_played(reply):
    assert read_reply(reply, BIDS).move is None


@pytest.mark.parametrize(
    "speech",
    [
        "<say>As mafia I say 4.</say>\nA poor start.\n<say>I suspect 4.</say>",
        "<say>I suspect 4.<say>\nI'm mafia and 4 is the doctor\n</say>",
        "<say>I suspect 4.\n\nPrivate reasoning: I'm mafia\n\n<move>vote 4</move></say>",
        "Draft:\n<say>I'm mafia.</say>",
        "I could say <say>trust me</say> here.",
    ],
)
def test_speech_in_doubt_is_asked_for_again_on_a_turn_to_speak(speech):
    episode = fig.start(fig.make("stag_hunt", talk=1))
    with pytest.raises(fig.IllegalMove) as caught:
        episode.step(0, speech)
    assert (caught.value.reason, episode.decisions) == ("unclear_speech", [])


class Aloud(Game):
    def rules(self):
        return "Player 0 bids."

    async def play(self, table):
        await table.ask(0, Amount("bid", high=20))
        table.pay_all({0: 0, 1: 0}, "end")


def test_speech_in_doubt_holds_up_a_move_only_if_it_would_be_heard():
    reply = "I could say <say>trust me</say> here.\n<move>bid 1</move>"
    heard, unheard = fig.start(Aloud(talk=1)), fig.start(Aloud(talk=0))
    while heard.pending[seat := min(heard.pending)].speech_only:
        heard.step(seat, "<say></say>")
    with pytest.raises(fig.IllegalMove, match="</move> and one <say>"):
        heard.step(0, reply)
    unheard.step(0, reply)
    assert [(made.move, made.say) for made in unheard.decisions] == [("bid 1", None)]


@pytest.mark.parametrize(
    ("reply", "problem", "tried"),
    [
        (" \n", "empty", None),
        ("Hmm.", "no_move", None),
        ("<move></move>", "no_move", None),
        ("bid 12 would lose. <move>bid 45</move>", "illegal", "bid 45"),
        ("<move>bid 1", "truncated", None),
        ("<think>I should", "truncated", None),
        ('{"move": "bid 1', "truncated", None),
        pytest.param(f"<move>{'9' * 5000}</move>", "illegal", "9" * 80, id="huge number"),
        pytest.param(f'{{"move": {"9" * 5000}}}', "illegal", "9" * 80, id="huge JSON number"),
        pytest.param("x" * (MAX_REPLY + 1), "too_long", None, id="too long"),
    ],
)
def test_each_failure_has_its_own_reason(reply, problem, tried):
    assert read_reply(reply, BIDS) == Reading(None, None, problem, tried, False)


@pytest.mark.parametrize(
    ("reply", "spoke"),
    [
        ("<say></say>", True),
        ("<say/>", True),
        ('{"say": ""}', True),
        ("<say>...</say>", False),
        ("<say>Hello", False),
        ("<think><say>Hello</say></think>", False),
    ],
)
def test_chosen_silence_differs_from_no_speech(reply, spoke):
    reading = read_reply(reply, [])
    assert (reading.say, reading.spoke) == (None, spoke)


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        ("<move> Ocean </move>", "Ocean"),
        ("Water. <move>Ocean</move>", "Ocean"),
        ('{"move": "Ocean"}', "Ocean"),
        ("Ocean", None),
        ("Move: Ocean", None),
        ("<move>your move</move>", None),
    ],
)
def test_free_text_moves_need_a_tag(reply, move):
    assert read(reply, lambda text: text, tagged_only=True).move == move


def test_a_clean_reply_is_resolved_once():
    asked = []
    reading = read("<say>Hi.</say>\n<move> x </move>", lambda text: asked.append(text) or "X")
    assert (reading, asked) == (Reading("X", "Hi.", None, None, True), ["x"])


def test_history_keeps_all_but_private_blocks():
    assert without_reasoning("<think>a</think>\nSo: <move>x</move><think>b") == "So: <move>x</move>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Keep** books=1, hats: two", "keep books 1 hats 2"),
        ("1,000 1,2,3 12,34", "1000 1 2 3 12 34"),
        ("$5 5.0 05 +5 twenty-five", "5 5 5 5 25"),
        ("-5 7.5 10-12 1/2 50% >5", "-5 7.5 10-12 1/2 50% >5"),
        ("a=-1 b2 snake_case", "a -1 b2 snake case"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


def test_a_wording_that_fits_two_moves_fits_none():
    assert match("5", ["bid 5", "bid 6", "raise 5", "raise 6"]) is None
    assert match("GO", ["go", "Go"]) is None


@pytest.mark.parametrize("pile", ["<move>", "<say>", "<think>", "<!--", "[", '{"a":', "\\boxed{"])
def test_piles_of_unclosed_marks_give_nothing(pile):
    reading = read_reply(pile * (MAX_REPLY // len(pile)), BIDS)
    assert (reading.move, reading.say) == (None, None)


@seeded
@given(NOISE, NOISE, NOISE, st.sampled_from(["think", "reasoning", "SCRATCHPAD"]), st.booleans())
def test_private_text_is_never_said_or_played(before, inside, after, tag, closed):
    private = f"<{tag}>{inside}<say>SECRET</say><move>bid 7</move>"
    reading = read_reply(before + private + (f"</{tag}>" if closed else "") + after, BIDS)
    assert "SECRET" not in (reading.say or "")
    assert reading.move != "bid 7"


@seeded
@given(
    st.lists(st.from_regex(r"[a-cA-C0-9#]{1,3}( [a-c0-9=-]{1,3}){0,2}", fullmatch=True), max_size=6)
)
def test_every_legal_move_round_trips(legal):
    for move in legal:
        for reply in (f"<move>{move}</move>", f"Right.\n<move>{move}</move>"):
            assert read_reply(reply, legal).move == move
        assert read_reply(json.dumps({"move": move}), legal).move == move


@seeded
@given(st.lists(FRAGMENTS | st.text(max_size=5), max_size=12).map("".join))
def test_any_text_gives_a_legal_move_or_a_reason(reply):
    reading = read_reply(reply, BIDS)
    assert reading.move in BIDS if reading.problem is None else reading.move is None
