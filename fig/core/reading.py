"""Split a model's reply into its move, its public speech and what stays private.

A wrong move or a leak spoils a result, while asking again only costs a call. A reader that
weighed the words around a tag would also favour some moves over others. So only shape counts:
one move and one speech, together, outside any sentence, at the start or the end of the reply.
"""

import json
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from fig.core.matching import match, words
from fig.core.reasoning import split_reasoning, tag_pattern

MAX_REPLY = 200_000

Resolver = Callable[[str], str | None]


class Reading(Struct, frozen=True, gc=False):
    """What a reply amounts to.

    `problem` says why there is no `move`: "empty", "no_move", "illegal", "truncated" or
    "too_long". `tried` is the illegal move put forward. `spoke` is true if speech was given,
    even empty speech. `withheld` is true if the reply holds speech that is out of place, so that
    none is given.
    """

    move: str | None
    say: str | None
    problem: str | None
    tried: str | None
    spoke: bool
    withheld: bool = False


class _Answer(NamedTuple):
    """What a reply puts forward, before the move is known to be legal."""

    move: str | None = None
    say: str | None = None
    withheld: bool = False
    unfinished: bool = False


class _Block(NamedTuple):
    """A pair of tags, or with no `text` a tag that lacks its partner."""

    name: str
    start: int
    end: int
    text: str | None


# The common case, with no character that could begin another tag.
_PLAIN = r"(?!\s*+(?:\.\.\.|…))([^<]*+)"
_TIDY = re.compile(
    rf"\s*+(?:<say>{_PLAIN}</say>\s*+)?(?:<move>{_PLAIN}</move>\s*+)?(?:<say>{_PLAIN}</say>\s*+)?"
)
_TAG = re.compile(tag_pattern(r"(?P<name>move|say)(?P<empty> ?/)?"), re.IGNORECASE)
_CUT_TAGS = ("<m", "<mo", "<mov", "<move", "<s", "<sa", "<say")
_BRACKETED = re.compile(r"\[(/?(?:move|say))\]", re.IGNORECASE)
_FORMAT_ECHO = re.compile(r"<(move|say)>\s*+(?:\.\.\.|…)\s*+</\1>")
_OBJECT = re.compile(r'^[ \t]*+(?:```(?:json)?[ \t]*+|`)?(?=\{\s*+")', re.MULTILINE)
_JSON = json.JSONDecoder(object_pairs_hook=list, parse_int=str, parse_float=str, strict=False)

_LAYOUT = re.compile(r"(?m)^[ \t]*+(?:```\w*+(?=\s*?$)|#++|-{3,}+)|[*_`]|</?(?:answer|response)>")
_BOLD_LABEL = re.compile(r"(?m)^[ \t]*+\*\*[^*\n:]*+(?:\*\*)?:[*`\s]*+\Z")
_SENTENCE_END = re.compile(r"[.!?。\uff01\uff1f][)\"'\u201d\u2019]{0,3}\Z")
_LIST_OR_QUOTE = re.compile(r"\s*+(?:[-+*•]\s|>|\(?(?:\d++|\w)[.)]\s)")


def read(
    text: str, resolve: Resolver, tagged_only: bool = False, shown: Callable[[str], str] = str
) -> Reading:
    """Read a reply. `resolve` turns a candidate into the legal move it means, or None.

    With `tagged_only`, for resolvers that accept free text, only a move tag or a JSON field counts.
    Otherwise so does a reply that is nothing but a move, spelled as it was `shown`.
    """
    if len(text) > MAX_REPLY:
        return Reading(None, None, "too_long", None, False)
    # Looking for each other start of a tag is far quicker than a class of them in the pattern.
    plain = not ("[" in text or "&" in text or "\uff1c" in text or "◁" in text)
    if plain and (tidy := _TIDY.fullmatch(text)) and (tidy[1] is None or tidy[3] is None):
        if tidy.lastindex is None:
            return Reading(None, None, "empty", None, False)
        candidate, say = tidy[2], tidy[3] if tidy[1] is None else tidy[1]
        withheld = unfinished = False
    else:
        text, _, unfinished = split_reasoning(text)
        if unfinished:
            return Reading(None, None, "truncated", None, False)
        bare = None if tagged_only or "\n" in text else resolve(text)
        if bare is not None and words(text) in (words(bare), words(shown(bare))):
            return Reading(bare, None, None, None, False)
        text = _FORMAT_ECHO.sub("", _BRACKETED.sub(r"<\1>", text))
        candidate, say, withheld, unfinished = _in_json(text) or _in_tags(text)
    move = tried = problem = None
    if not (candidate := candidate and candidate.strip()):
        problem = "truncated" if unfinished else "no_move"
    elif (move := resolve(candidate)) is None:
        problem, tried = "illegal", " ".join(candidate.split())[:80]
    return Reading(move, (say and say.strip()) or None, problem, tried, say is not None, withheld)


def read_reply(text: str, legal: Iterable[str]) -> Reading:
    """Find the move and the speech in a player's reply. It never invents a move.

    Args:
        text: The reply, as the player wrote it.
        legal: The exact spelling of each legal move.

    Returns:
        A reading with `move` and `say`. If `move` is None, `problem` says why.

    Example:
        >>> fig.read_reply("Too rich. <move>Bid: five</move>", ["bid 4", "bid 5"]).move
        'bid 5'
    """
    return read(text, partial(match, legal=tuple(legal)))


def without_reasoning(text: str) -> str:
    """The reply with `<think>` blocks and their kin removed."""
    return split_reasoning(text).answer


def _in_json(text: str) -> _Answer | None:
    """The answer in a reply that has no tags outside one JSON object."""
    if not (found := _OBJECT.search(text)):
        return None
    before = text[: found.start()]
    try:
        fields, end = _JSON.raw_decode(text, found.end())
    except (ValueError, RecursionError):  # any of its strings may be private
        return None if before else _Answer(unfinished="}" not in text)
    if _TAG.search(before) or _TAG.search(text, end):
        return None
    if "{" in text[end:] or not _stands_apart(before, text[end:]):
        return _Answer()

    def given(*keys: str) -> list[object]:
        return [value for key, value in fields if key.lower() in keys and value is not None]

    moves, speeches = given("move", "action"), given("say") or given("speech", "message")
    move = moves[0] if len(moves) == 1 and isinstance(moves[0], str) else None
    say = speeches[0] if len(speeches) == 1 and isinstance(speeches[0], str) else None
    return _Answer(move, say and without_reasoning(say), bool(speeches) and say is None)


def _in_tags(text: str) -> _Answer:
    blocks = _blocks(text)
    moves = [block for block in blocks if block.name == "move"]
    speeches = [block for block in blocks if block.name == "say"]
    stray = text[blocks[-1].start : blocks[-1].end] if blocks and blocks[-1].text is None else ""
    if text.endswith(_CUT_TAGS) or (stray and "/" not in stray):
        return _Answer(withheld=bool(speeches), unfinished=True)
    if stray or len(moves) > 1 or not blocks:
        return _Answer(withheld=bool(speeches))
    # The answer is the first move or speech, with all that is set right beside it.
    first = last = blocks.index((moves or speeches)[0])
    while first and _adjoin(text, blocks[first - 1], blocks[first]):
        first -= 1
    while last + 1 < len(blocks) and _adjoin(text, blocks[last], blocks[last + 1]):
        last += 1
    if not _stands_apart(text[: blocks[first].start], text[blocks[last].end :]):
        return _Answer(withheld=bool(speeches))
    heard = len(speeches) == 1 and speeches[0] in blocks[first : last + 1]
    say = speeches[0].text if heard else None
    return _Answer(moves[0].text if moves else None, say, bool(speeches) and say is None)


def _blocks(text: str) -> list[_Block]:
    blocks: list[_Block] = []
    opened = None
    for tag in _TAG.finditer(text):
        name = tag["name"].lower()
        if opened and opened.name == name and tag["close"]:
            blocks[-1] = _Block(name, opened.start, tag.end(), text[opened.end : tag.start()])
            opened = None
            continue
        # A lone opening tag that follows a word is being talked about, as in "the <say> tag".
        if opened and re.search(r"\w [`*]*\Z", text[max(opened.start - 5, 0) : opened.start]):
            blocks.pop()
        blocks.append(_Block(name, tag.start(), tag.end(), "" if tag["empty"] else None))
        opened = None if tag["close"] or tag["empty"] else blocks[-1]
    return blocks


def _prose(text: str) -> str:
    """The text without Markdown's marks, or a bold label at its end."""
    return _LAYOUT.sub("", _BOLD_LABEL.sub("", text))


def _adjoin(text: str, left: _Block, right: _Block) -> bool:
    return not _prose(text[left.end : right.start]).strip()


def _stands_apart(before: str, after: str) -> bool:
    """Whether what lies between two texts is in no sentence, and starts or ends the reply."""
    if _LIST_OR_QUOTE.match(before.rpartition("\n")[2]):
        return False
    before, after = _prose(before), _LAYOUT.sub("", after)
    if not before.strip():
        rest_of_line = after.partition("\n")[0].lstrip(" \t\r.(-\u2013\u2014")
        if not rest_of_line or rest_of_line[0].isupper():
            return True
    line = before.rpartition("\n")[2].strip()
    return (not line or bool(_SENTENCE_END.search(line))) and not re.search(r'[\w?"]', after)
