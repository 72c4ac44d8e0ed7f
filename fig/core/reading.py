"""Split a model's reply into its move, its public speech and its private reasoning.

A wrong move or a leak spoils a result, while asking again only costs a call. So a reply in doubt
yields no move, and speech in doubt goes unsaid. Private blocks are removed first, JSON is
rewritten as tags, speech is lifted out, and the move is looked for in what remains.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec import Struct

from fig.core import cues
from fig.core.markup import (
    MOVE,
    PUBLIC,
    SAY,
    Block,
    blocks_in,
    drop_private,
    unclosed,
    unopened,
    with_context,
)
from fig.core.matching import match, words

MAX_REPLY = 200_000

Resolver = Callable[[str], str | None]


class Reading(Struct, frozen=True, gc=False):
    """What a reply amounts to.

    `problem` says why there is no `move`: "empty", "no_move", "illegal", "truncated" or
    "too_long". `tried` is the illegal move put forward. `spoke` is true if speech was given,
    even empty speech. `withheld` is true if the reply holds speech, but what was meant to be heard
    is in doubt, so that none is given.
    """

    move: str | None
    say: str | None
    problem: str | None
    tried: str | None
    spoke: bool
    withheld: bool = False


_PLAIN = rf"(?!(?i:{cues.PLACEHOLDER.pattern})<)([^<]*+)"
_CLEAN = re.compile(
    rf"\s*+(?:<say>{_PLAIN}</say>\s*+)?(?:<move>{_PLAIN}</move>\s*+)?(?:<say>{_PLAIN}</say>\s*+)?"
)

_JSON_START = re.compile(r"""\{\s*+["'][\w -]{1,40}["']\s*+:""")
_JSON = json.JSONDecoder(object_pairs_hook=list, parse_int=str, parse_float=str, strict=False)
_MAX_JSON_OBJECTS = 20  # a failed parse costs a pass over the reply

# How far the words around a tag are read for cues.
_CONTEXT = 160
_MAX_AFTERTHOUGHT = 1000  # characters read at each end of the prose after a move


def read(text: str, resolve: Resolver, tagged_only: bool = False) -> Reading:
    """Read a reply. `resolve` turns a candidate into the legal move it means, or None.

    With `tagged_only`, for resolvers that accept free text, only a move tag or a JSON field counts.
    """
    if len(text) > MAX_REPLY:
        return Reading(None, None, "too_long", None, False)
    # Other ways to open a tag are ruled out first, which is quicker than doing so in the pattern.
    one_kind = not ("[" in text or "&" in text or "\uff1c" in text or "◁" in text)
    if one_kind and (clean := _CLEAN.fullmatch(text)):
        first, candidate, second = clean.groups()
        speech = second if first is None else first
        if first is None or second is None:
            say = speech.strip() or None if speech else None
            if candidate is None:
                problem = "empty" if speech is None else "no_move"
                return Reading(None, say, problem, None, speech is not None)
            if (candidate := candidate.strip()) and (move := resolve(candidate)) is not None:
                return Reading(move, say, None, None, speech is not None)
    return _read_untidy(text, resolve, tagged_only)


def read_reply(text: str, legal: Iterable[str]) -> Reading:
    """Read a reply whose move must be one of the strings in `legal`."""
    return read(text, partial(match, legal=tuple(legal)))


def without_reasoning(text: str) -> str:
    """The reply with `<think>` blocks and their kin removed."""
    return drop_private(text)[0].strip()


def _read_untidy(text: str, resolve: Resolver, tagged_only: bool) -> Reading:
    text, cut_in_thought = drop_private(text)
    text, cut_in_json = _json_as_tags(_own_turn(text))
    speeches, prose = _lift_speech(text)
    prose, cut_in_speech = _drop_unclosed_speech(prose)
    cut_off = cut_in_speech and speeches is not None  # else a tag was merely misplaced
    if cut_in_speech or (not speeches and unopened(prose, SAY)):
        speeches = None
    offers = [
        block for block in blocks_in(prose, MOVE) if not cues.PLACEHOLDER.fullmatch(block.text)
    ]
    move = tried = None
    cut_in_tag = prose.rstrip().endswith(("<m", "<mo", "<mov", "<move"))
    if cut_in_thought or cut_in_json or cut_in_tag or unclosed(prose, MOVE):
        problem = "truncated"
    else:
        if not (tagged_only or (cut_in_speech and not offers)):
            offers = _with_untagged(offers, prose, resolve)
        if candidate := _settle(offers, resolve):
            move = resolve(candidate)
            if move is None and not tagged_only:
                move = resolve(cues.ASIDE.sub("", candidate))
            tried = None if move is not None else " ".join(candidate.split())[:80]
        problem = "illegal" if tried else "truncated" if cut_off else "no_move"
    say = "\n".join(filter(None, speeches or ())) or None
    withheld = speeches is None
    return Reading(move, say, problem if move is None else None, tried, bool(speeches), withheld)


def _own_turn(text: str) -> str:
    """The reply without any later turns of the chat that the model went on to invent."""
    if found := cues.NEXT_TURN.search(text):
        own = text[: found.start()]
        answered = blocks_in(own, PUBLIC) and not unclosed(own, SAY)
        if answered and not cues.TRANSCRIPT.match(f"\n{own}"):
            return own
    return text


def _json_as_tags(text: str) -> tuple[str, bool]:
    """Swap each JSON object for its move and speech in tags, and say if one was cut off."""
    pieces = []
    start = count = 0
    for found in _JSON_START.finditer(text):
        if found.start() < start:
            continue
        before = text[start : found.start()]
        if (count := count + 1) > _MAX_JSON_OBJECTS:
            return "", False
        if unclosed(before, PUBLIC):
            continue
        pieces.append(before)
        try:
            fields, start = _JSON.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            # Any of its strings may be private, so nothing up to the last brace is read.
            start = text.rfind("}", found.start()) + 1
            if not start or text.count("{", found.start()) > text.count("}", found.start()):
                return "".join(pieces), True
        else:
            pieces.append(_fields_as_tags(fields))
    return "".join(pieces) + text[start:], False


def _fields_as_tags(fields: list[tuple[str, object]]) -> str:
    def values(*keys: str) -> list[str]:
        return [value for key, value in fields if key.lower() in keys and isinstance(value, str)]

    argument = " ".join(values("amount", "target"))
    moves = [f"<move>{move} {argument}</move>" for move in values("move", "action")]
    for key, value in fields:
        if key.lower() in ("move", "action") and (nested := _nested_move(value)):
            moves.append(f"<move>{nested}</move>")
    speeches = values("say") or values("speech", "message")
    # The move comes first, so that the words leading up to the object bear on it.
    tags = "".join(moves + [f"<say>{without_reasoning(speech)}</say>" for speech in speeches])
    return tags or "{}"


def _nested_move(value: object) -> str | None:
    """The move in an object of a verb and at most one argument, such as a type and an amount."""
    match value:
        case [("type" | "name" | "action", str(verb))]:
            return verb
        case [("type" | "name" | "action", str(verb)), ("amount" | "target", str(argument))]:
            return f"{verb} {argument}"
    return None


def _lead(block: Block) -> str:
    """The clause that introduces a block, even from the line above if that ends in a colon."""
    before = re.sub(r":[*_\s]*(?:```\w*\s*)?$", ": ", block.before[-_CONTEXT:])
    return cues.CLAUSE_END.split(before.replace("e.g.", "example"))[-1]


def _in_doubt(block: Block) -> bool:
    lead, after = _lead(block), block.after[:_CONTEXT]
    # In the middle of a sentence that is not about the player, a tag is being discussed.
    discussed = re.search(r"\w[ *`\"]+$", lead) and re.match(r"[^\n<]*\w", after)
    if discussed and not cues.OWN_VOICE.search(lead):
        return True
    return bool(cues.TENTATIVE.search(lead) or cues.TENTATIVE_AFTER.match(after))


def _lift_speech(text: str) -> tuple[list[str] | None, str]:
    """What the player means to say (None if in doubt), and the reply without any of its speech."""
    blocks = blocks_in(text, SAY)
    speeches = _meant_speech(blocks)
    # A colon that introduced speech must not seem to introduce the move after it.
    gaps = [block.before.rstrip().rstrip(":*") for block in blocks]
    return speeches, "\n".join([*gaps, blocks[-1].after]) if blocks else text


def _meant_speech(blocks: list[Block]) -> list[str] | None:
    real = [block for block in blocks if not cues.PLACEHOLDER.fullmatch(block.text)]
    if any(_malformed(block) for block in real):
        return None
    speeches: list[str] = []
    doubt = apart = False
    for block in real:
        more = block is not real[-1]
        # A remark that follows a move is about the move, unless more speech follows.
        remark = block.after if more else MOVE.split(block.after, maxsplit=1)[0]
        if cues.NOT_MEANT.search(_lead(block)):
            quoted = speeches or cues.QUOTING.search(_lead(block))
            doubt = doubt or not quoted or _on_own_line(block)
            apart = True
        elif cues.SPEECH_WITHDRAWN.search(remark) or (
            more and cues.SPEECH_REPLACED.search(remark.rstrip()[-_CONTEXT:])
        ):
            speeches, doubt = [], True
        elif _in_doubt(block) and (more or not _delivered(block)):
            if _on_own_line(block) and not cues.DRAFT.search(_lead(block)):
                return None  # later speech may only add to it
            doubt = apart = True
        elif (speeches and apart) or _invented(block):
            return None  # it may add to what came before, or replace it
        else:
            speeches.append(block.text)
            doubt, apart = False, not _runs_on(block.after)
    return None if doubt else speeches


def _malformed(block: Block) -> bool:
    """Whether a tag is so misplaced that the block may hold private text."""
    earlier = unclosed(block.before, SAY)
    reopened = earlier and block.before[earlier.end() :].strip()
    return bool(reopened or cues.SPEECH_OVERRAN.search(block.text))


def _on_own_line(block: Block) -> bool:
    return block.before.rstrip(" *`").endswith("\n")


def _delivered(block: Block) -> bool:
    """Whether speech stands where an answer does: on its own line, at the end or by the move."""
    if not _on_own_line(block) or cues.DRAFT.search(_lead(block)):
        return False
    moves = blocks_in(block.after, MOVE)
    return len(moves) <= 1 and not words(moves[0].before if moves else block.after)


def _invented(block: Block) -> bool:
    """Whether speech comes in a later round that the model wrote out after its move."""
    move = MOVE.search(block.before)
    return bool(move and cues.TRANSCRIPT.search(block.before, move.end()))


def _runs_on(gap: str) -> bool:
    """Whether the text between two speeches is too slight to be a verdict on the first."""
    if moves := blocks_in(gap, MOVE):
        gap = moves[0].before + "".join(move.after for move in moves)
    return not re.search(r"[^\W\d]", gap) or bool(re.fullmatch(r"(?: *+\w++){1,4} *", gap))


def _drop_unclosed_speech(prose: str) -> tuple[str, bool]:
    """Cut off speech that never ends, keeping a move that stands apart at the end of the reply."""
    tag = unclosed(prose, SAY)
    if not tag:
        return prose, False
    inside = blocks_in(prose[tag.end() :], MOVE)
    if inside and not inside[-1].after.strip() and not _lead(inside[-1]).strip(" *`"):
        return f"{prose[: tag.start()]}\n<move>{inside[-1].text}</move>", True
    return prose[: tag.start()], True


def _with_untagged(tagged: list[Block], prose: str, resolve: Resolver) -> list[Block]:
    """Untagged moves stand in when there is no tag. After a tag they can only cast doubt on it."""
    if tagged:
        after = tagged[-1].after
        marked = _marked_offers(after)
        afterwards = {*map(resolve, [*(offer.text for offer in marked), *_intentions(after)])}
        return tagged if afterwards <= {None, resolve(tagged[-1].text)} else []
    marked = _marked_offers(prose)
    if not marked:
        return _prose_offers(prose, resolve)
    # In mid-reply, a labelled move is as likely a recap or one of several options.
    opens = not marked[0].before.strip()
    closes = re.match(r"\W*+(?:$|reason|because|explanation|rationale)", marked[-1].after, re.I)
    return marked if opens or closes else []


def _intentions(prose: str) -> Iterator[str]:
    """Wordings of what the player says it is doing now, as against later or on some condition."""
    if len(prose) > 2 * _MAX_AFTERTHOUGHT:
        prose = f"{prose[:_MAX_AFTERTHOUGHT]}\n{prose[-_MAX_AFTERTHOUGHT:]}"
    for clause in cues.CLAUSE_END.split(cues.CONTRAST.sub(";", prose)):
        if cues.NOT_NOW.search(clause):
            continue
        yield clause.rpartition(",")[2].strip()
        for found in cues.INTENTION.finditer(clause):
            following = clause[found.end() :].split()[:6]
            for count in range(1, len(following) + 1):
                wording = " ".join(following[:count])
                yield wording
                yield re.sub(r"^(\w+)ing\b", r"\1", wording)
                yield re.sub(r"^(\w+)ing\b", r"\1e", wording)


def _marked_offers(prose: str) -> list[Block]:
    """Moves set off some other way: boxed, after a label, or in brackets."""
    spans = [(*found.span(), found[found.lastindex or 0]) for found in cues.MARKED.finditer(prose)]
    return with_context(prose, spans)


def _prose_offers(prose: str, resolve: Resolver) -> list[Block]:
    """A move that is the whole reply, its last line, or a first or last "I will ..." sentence."""
    prose = re.sub(r"(?m)^```\w*$", "", prose).strip()
    sentences = [s for s in re.split(r"(?<=[.!?]) +|\s*?\n", prose[-2000:]) if s.strip()]
    moves = [resolve(sentence.strip()) for sentence in sentences]
    if len(set(moves) - {None}) != 1:
        return []
    first, last = sentences[0], sentences[-1]
    if move := moves[-1]:
        before = prose.removesuffix(last)
        stands_alone = before.endswith("\n") and words(last) == words(move)
        listed = re.match(r"\s*(?:[-*•] |\d)", last)
        if not before or (stands_alone and not listed) or _commits(last):
            return [Block(before, last.strip(), "")]
    if moves[0] and prose.startswith(first) and _commits(first):
        after = prose.removeprefix(first)
        if {resolve(word) for word in words(after)} <= {None, moves[0]}:
            return [Block("", first, after)]
    return []


def _commits(sentence: str) -> bool:
    return bool(cues.COMMITMENT.match(sentence)) and sentence.rstrip("*_").endswith((".", "!"))


def _settle(offers: list[Block], resolve: Resolver) -> str | None:
    """The candidate that the player ends up committed to, if that is clear."""
    chosen = move = None
    contested = False
    since = ""  # the prose since `chosen`
    for offer in offers:
        if not cues.NOT_MEANT.search(_lead(offer)):
            offered = resolve(offer.text) if offer.text else None
            if _in_doubt(offer) or (contested and offer.before.strip(" ,*`") == "and"):
                contested = contested or offered != move
            else:
                # One legal move replaces another only with a word to that effect.
                replaces = move is not None and offered is not None and offered != move
                unsettled = replaces or (contested and move is not None and offered == move)
                contested = unsettled and not cues.REVISED.search(offer.before)
                chosen, move, since = offer.text, offered, ""
        since += offer.after
    return None if contested or cues.MOVE_WITHDRAWN.search(since) else chosen
