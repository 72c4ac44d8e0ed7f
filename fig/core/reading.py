"""Split a model's reply into its move, its public speech and its private reasoning.

A wrong move or a leak spoils a result, while asking again only costs a call. So a reply in doubt
yields no move, and speech in doubt goes unsaid. Private blocks are removed first, JSON is
rewritten as tags, speech is lifted out, and the move is looked for in what remains.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from fig.core.matching import match, words

MAX_REPLY = 200_000

Resolver = Callable[[str], str | None]


class Reading(Struct, frozen=True, gc=False):
    """What a reply amounts to.

    `problem` says why there is no `move`: "empty", "no_move", "illegal", "truncated" or
    "too_long". `tried` is the illegal move put forward. `spoke` is true if speech was given,
    even empty speech.
    """

    move: str | None
    say: str | None
    problem: str | None
    tried: str | None
    spoke: bool


class _Block(NamedTuple):
    """A candidate move or speech, with the prose between it and its neighbours."""

    before: str
    text: str
    after: str


def _tag(names: str) -> re.Pattern[str]:
    """Opening and closing tags in any case: plain, full-width, HTML-escaped or in brackets."""
    return re.compile(
        r"(?:<\|?|\uff1c|&lt;|◁|\[(?=/?(?:move|say|think|thinking)\]))\s{0,3}"
        r"(?P<close>\\?[/\uff0f]|end_of_)?(?:begin_of_)?\s{0,3}"
        rf"(?:{names})(?:\s{{1,3}}[\w-]{{1,30}}=[^<>\n]{{0,80}}?)?\s{{0,3}}"
        r"(?P<empty>/)?(?:\|?>|\uff1e|&gt;|▷|\])",
        re.IGNORECASE,
    )


def _cue(pattern: str) -> re.Pattern[str]:
    """A case-blind pattern that takes either apostrophe. A line break and indent are layout."""
    return re.compile(pattern.replace("\n    ", "").replace("'", r"[\x27\u2019]"), re.IGNORECASE)


_MOVE = _tag("move")
_SAY = _tag("say")
_PUBLIC = _tag("move|say")
_PRIVATE = _tag(
    r"(?:(?:private|inner|internal|hidden|secret|seed)[_ :-]?)?"
    r"(?:think(?:ing)?|thoughts?|reason(?:ing)?|scratch_?pad|analysis|reflection|monologue"
    r"|plan(?:ning)?|notes?|strategy|rationale)|private|internal|secret|hidden|draft|aside"
)
# Other spellings of a private block: HTML comments, and the channels of gpt-oss served raw.
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_CHANNEL = re.compile(r"<\|channel\|>(analysis|final)<\|message\|>")
_PLACEHOLDER = _cue(
    r"""[\s\[({]{0,3}(?:\.{2,6}|…|and|(?:your|my)[ _](?:\w{1,12} )?(?:move|message|speech|text
    |words)|(?:move|message|speech|text)(?=[ _]here)|message|speech|what you (?:want to )?say)
    (?:[ _](?:goes )?here)?[\s\])}]{0,3}"""
)
_PLAIN = rf"(?!(?i:{_PLACEHOLDER.pattern})<)([^<\[&\uff1c◁]*+)"
_CLEAN = re.compile(
    rf"\s*+(?:<say>{_PLAIN}</say>\s*+)?(?:<move>{_PLAIN}</move>\s*+)?(?:<say>{_PLAIN}</say>\s*+)?"
)

_JSON_START = re.compile(r"""\{\s*+["'][\w -]{1,40}["']\s*+:""")
_JSON = json.JSONDecoder(object_pairs_hook=list, parse_int=str, parse_float=str, strict=False)
_MAX_JSON_OBJECTS = 20  # a failed parse costs a pass over the reply

# How far the words around a tag are read for cues.
_CONTEXT = 160
_NAMES_TAG = re.compile(r"`? (?:tags?|blocks?|sections?|parts?|elements?)\b")
_CLAUSE_END = _cue(r"[.!?]\W*\s|[;\n]|\b(?:so|therefore|thus|hence)\b")
# Words leading up to a tag that rule it out, and words that merely leave it open.
_NOT_MEANT = _cue(
    r"""(?:\b(?:had I|if I had|(?:would|could|should) have|(?:last|previous) (?:round|turn|time),?
     I|they|s?he|opponent|player \d+) (?:\w+ed|chose|chosen|said|wrote|sent|went with)
    |\b(?:their|his|her|opponent's) (?:last )?(?:move|choice)(?: is| was)?
    |(?:\brather than|\binstead of|(?<!why )\bnot|\bnever|n't|\bleft out|\bomit\w*)
    (?: (?:play|choos|pick|say|writ|send|reveal|admit|mention)\w*)?|~~|^ *> *\w+:)[ :*`"]*$"""
)
_TENTATIVE = _cue(
    r"""\b(?:(?<!even )if|unless|suppose|either(?! way)|whether(?! or not)|otherwise|maybe|perhaps
    |draft\w*
    |example|option \w|alternative\w*|next (?:round|turn|time)|later|(?:should|shall|do) I
    |(?:what|how) about)\b|^\W*format\b
    |\b(?:earlier|previous\w*|initial\w*|(?<!the )last round|round \d+ (?:I|was)|format is|tempt\w+
    |first (?:idea|thought|instinct)|consider\w*|thought (?:about|of)|was going to|or(?! not)|vs
    |versus
    |such as|like(?! to)|could|might|(?:would|'d)(?! like| rather)|said|wrote|played|chose
    |(?:not|never|\w+n't)(?: \w+)? to)\b(?: \w+){0,3}[ :*`"]*$"""
)
_TENTATIVE_AFTER = _cue(
    r"""[ *`",(]*(?:\?|(?:or|vs|versus|(?-i:if|unless)|only if|would(?! be my)|could|might|was|but
    |next (?:round
    |turn|time)|is (?:tempting|one|an option|too|not|risky|bad|wrong))\b)"""
)
_OWN_VOICE = _cue(r"\b(?:I|my|let's|let me|final\w*|answer|actually|wait|go(?:ing)? with|and)\b")
_TAKEN_BACK = r"""\b(?:(?:scratch|strike|ignore|disregard|forget|cancel|delete) (?:that|this|it|the
     above|my)|take (?:that|it) back|never ?mind|on second thoughts?|changed? my mind|retract)\b"""
_MOVE_WITHDRAWN = _cue(
    _TAKEN_BACK
    + r"""|(?:^|[.!?\n])[ *(_-]{0,4}(?:but |oh,? )?(?:wait|actually|hm+|oops|hold on|correction
    |no(?=[,.!]| wait))\b|\b(?:(?:me|to|must|should) (?:reconsider|rethink)|I meant|typo
    |that(?:'s| is| was) (?:wrong|a mistake)
    |(?:switch|chang)(?:e|ing)? (?:it|that|my \w+) to|instead(?! of|, but))\b"""
)
_SPEECH_WITHDRAWN = _cue(
    _TAKEN_BACK
    + r"""|^[\s.*(_-]{0,6}(?:(?:wait|actually|hm+|oh)\W{1,3})?(?:no|nope|wait|oops)(?=[,.!:]| -)
    |(?:^\W{0,6}|, |\b(?:that|this|it)(?:'s| is| was| sounds| seems| would be) )too (?:revealing
    |obvious|risky|blunt|honest|much)\b|(?:not|n't|never) (?:say|send|post) (?:that|this|it)\b
    |\b(?:rephrase|reword|rewrite|(?:stay|keep) (?:silent|quiet)[.!]|say nothing[.!]|keep (?:that
    |it) to myself
    |gives? (?:me|it|too much) away)"""
)
# A move on a line of its own with more text below: the speech was closed too late.
_SPEECH_OVERRAN = _cue(r"\n<move>[^<]{0,200}</move> *+\r?\n\s*+\S")
_SPEECH_REPLACED = _cue(r"\b(?:instead|better|revised|rather|final (?:version|message))\b.{0,20}$")
_REVISED = _cue(
    _MOVE_WITHDRAWN.pattern
    + r"""|\b(?:actually|wait|final(?: answer| move| choice| decision|(?=:))|better|sorry|revis\w+
    |correct(?:ed|ion)|reflection|thinking (?:again|more|about it)|mistake|misread|make (?:that|it)
    |edit)\b"""
)

_LABEL = _cue(
    r"""(?:^|(?<=[.!] ))[\s#>*_]{0,8}(?:(?:my|final) ){0,2}(?:move|action|answer|choice|decision)
    [*_ ]{0,4}(?::|is\b)"""
)
_MARKED = re.compile(
    r"\\boxed\{((?:[^{}]|\{[^{}]{0,80}\}){1,80})\}|<(?:answer|action)>([^<]{1,200})</\w+>"
    rf"|(?:{_LABEL.pattern})[*_\s]{{0,8}}(?![^\n]{{0,8}}\\boxed)([^\n]{{1,200}})$"
    r"|^[ *`]{0,4}\[([^\[\]\n]{1,200})\][ *`.\r]{0,4}$"
    r"|(?:(?<=[.!] )|\b(?:with|choose|play|pick|will|is):? )\*{0,2}"
    r"\[([a-z][^\[\]\n]{0,200})\][*.\s]{0,4}\Z",
    re.IGNORECASE | re.MULTILINE,
)
_COMMITMENT = _cue(r"\W{0,4}I(?:'ll|'m going| will| am going| choose| pick| vote| bid| decide)\b")


def read(text: str, resolve: Resolver, tagged_only: bool = False) -> Reading:
    """Read a reply. `resolve` turns a candidate into the legal move it means, or None.

    With `tagged_only`, for resolvers that accept free text, only a move tag or a JSON field counts.
    """
    if len(text) > MAX_REPLY:
        return Reading(None, None, "too_long", None, False)
    if clean := _CLEAN.fullmatch(text):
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
    return _drop_private(text)[0].strip()


def _read_untidy(text: str, resolve: Resolver, tagged_only: bool) -> Reading:
    text, cut_in_thought = _drop_private(text)
    text, cut_in_json = _json_as_tags(text)
    speeches, prose = _lift_speech(text)
    prose, cut_in_speech = _drop_unclosed_speech(prose)
    offers = [block for block in _blocks(prose, _MOVE) if not _PLACEHOLDER.fullmatch(block.text)]
    move = tried = None
    cut_in_tag = prose.rstrip().endswith(("<m", "<mo", "<mov", "<move"))
    if cut_in_thought or cut_in_json or cut_in_tag or _unclosed(prose, _MOVE):
        problem = "truncated"
    else:
        if not (tagged_only or (cut_in_speech and not offers)):
            offers = _with_untagged(offers, prose, resolve)
        if candidate := _settle(offers, resolve):
            move = resolve(candidate)
            tried = None if move is not None else " ".join(candidate.split())[:80]
        problem = "illegal" if tried else "truncated" if cut_in_speech else "no_move"
    say = "\n".join(filter(None, speeches)) or None
    return Reading(move, say, problem if move is None else None, tried, bool(speeches))


def _drop_private(text: str) -> tuple[str, bool]:
    """The text outside private blocks, and whether the last block was left open."""
    text = _COMMENT.sub(" ", text)
    text = _CHANNEL.sub(lambda found: "</think>" if found[1] == "final" else "<think>", text)
    kept: list[str] = []
    start = depth = 0
    for tag in _PRIVATE.finditer(text):
        if tag["empty"]:
            continue
        if not tag["close"]:
            if _NAMES_TAG.match(text, tag.end()):
                continue
            if not depth:
                kept.append(text[start : tag.start()])
            depth += 1
        elif not depth:  # chat templates often supply the opening tag, so all before was private
            kept, start = [], tag.end()
        elif not _in_sentence(tag):
            depth, start = depth - 1, tag.end()
    return " ".join(kept if depth else [*kept, text[start:]]), depth > 0


def _in_sentence(tag: re.Match[str]) -> bool:
    """Whether a tag is talked about ("only the <say> part is public") and not used."""
    after = tag.string[tag.end() : tag.end() + 2]
    around = f"{tag.string[max(tag.start() - 2, 0) : tag.start()]}\0{after}"
    named = _NAMES_TAG.match(tag.string, tag.end())
    return bool(named or re.search(r"[\w,] \0(?: [a-z(]|[,.;)](?!\S))|`\0`", around))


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
        if _unclosed(before, _PUBLIC):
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
    speeches = values("say") or values("speech", "message")
    # The move comes first, so that the words leading up to the object bear on it.
    tags = "".join(moves + [f"<say>{without_reasoning(speech)}</say>" for speech in speeches])
    return tags or "{}"


def _blocks(text: str, tags: re.Pattern[str]) -> list[_Block]:
    return _with_context(text, list(_pairs(text, tags)))


def _pairs(text: str, tags: re.Pattern[str]) -> Iterator[tuple[int, int, str]]:
    """Start, end and content of each block. A closing tag takes the nearest opening one."""
    opening = None
    for tag in tags.finditer(text):
        if tag["empty"]:
            yield tag.start(), tag.end(), ""
            opening = None
        elif not tag["close"]:
            opening = None if tags is _SAY and _in_sentence(tag) else tag
        elif opening:
            yield opening.start(), tag.end(), text[opening.end() : tag.start()]
            opening = None


def _with_context(text: str, spans: list[tuple[int, int, str]]) -> list[_Block]:
    edges = [(0, 0, ""), *spans, (len(text), len(text), "")]
    gaps = [text[left[1] : right[0]] for left, right in pairwise(edges)]
    return [_Block(gaps[i], span[2].strip(), gaps[i + 1]) for i, span in enumerate(spans)]


def _unclosed(text: str, tags: re.Pattern[str]) -> re.Match[str] | None:
    """The last tag, if it opens a block that never closes."""
    for tag in reversed(list(tags.finditer(text))):
        if tag["close"] or tag["empty"]:
            break
        # "My move is <move> bid 1" reads like a sentence, but was cut off.
        if not (_NAMES_TAG.match(text, tag.end()) if tags is _MOVE else _in_sentence(tag)):
            return tag
    return None


def _lead(block: _Block) -> str:
    """The clause that introduces a block, even from the line above if that ends in a colon."""
    before = re.sub(r":[*_\s]*(?:```\w*\s*)?$", ": ", block.before[-_CONTEXT:])
    return _CLAUSE_END.split(before.replace("e.g.", "example"))[-1]


def _in_doubt(block: _Block) -> bool:
    lead, after = _lead(block), block.after[:_CONTEXT]
    # In the middle of a sentence that is not about the player, a tag is being discussed.
    discussed = re.search(r"\w[ *`\"]+$", lead) and re.match(r"[^\n<]*\w", after)
    if discussed and not _OWN_VOICE.search(lead):
        return True
    return bool(_TENTATIVE.search(lead) or _TENTATIVE_AFTER.match(after))


def _lift_speech(text: str) -> tuple[list[str], str]:
    """What the player means to say, and the reply without any of its speech."""
    blocks = _blocks(text, _SAY)
    speeches = []
    for block in blocks:
        # A remark that follows a move is about the move, unless more speech follows.
        remark = _MOVE.split(block.after, maxsplit=1)[0]
        more = block is not blocks[-1]
        if not (
            _PLACEHOLDER.fullmatch(block.text)
            or _SPEECH_OVERRAN.search(block.text)
            or _NOT_MEANT.search(_lead(block))
            or _in_doubt(block)
            or _SPEECH_WITHDRAWN.search(block.after if more else remark)
            or (more and _SPEECH_REPLACED.search(block.after.rstrip()))
        ):
            speeches.append(block.text)
    # A colon that introduced speech must not seem to introduce the move after it.
    gaps = [block.before.rstrip().rstrip(":*") for block in blocks]
    return speeches, "\n".join([*gaps, blocks[-1].after]) if blocks else text


def _drop_unclosed_speech(prose: str) -> tuple[str, bool]:
    """Cut off speech that never ends, keeping a move that stands apart at the end of the reply."""
    tag = _unclosed(prose, _SAY)
    if not tag:
        return prose, False
    inside = _blocks(prose[tag.end() :], _MOVE)
    if inside and not inside[-1].after.strip() and not _lead(inside[-1]).strip(" *`"):
        return f"{prose[: tag.start()]}\n<move>{inside[-1].text}</move>", True
    return prose[: tag.start()], True


def _with_untagged(tagged: list[_Block], prose: str, resolve: Resolver) -> list[_Block]:
    """Untagged moves stand in when there is no tag. After a tag they can only cast doubt on it."""
    if tagged:
        afterwards = {resolve(offer.text) for offer in _marked_offers(tagged[-1].after)} - {None}
        return [] if afterwards and afterwards != {resolve(tagged[-1].text)} else tagged
    marked = _marked_offers(prose)
    if not marked:
        return _prose_offers(prose, resolve)
    # In mid-reply, a labelled move is as likely a recap or one of several options.
    opens = not marked[0].before.strip()
    closes = re.match(r"\W*+(?:$|reason|because|explanation|rationale)", marked[-1].after, re.I)
    return marked if opens or closes else []


def _marked_offers(prose: str) -> list[_Block]:
    """Moves set off some other way: boxed, after a label, or in brackets."""
    spans = [(*found.span(), found[found.lastindex or 0]) for found in _MARKED.finditer(prose)]
    return _with_context(prose, spans)


def _prose_offers(prose: str, resolve: Resolver) -> list[_Block]:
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
            return [_Block(before, last.strip(), "")]
    if moves[0] and prose.startswith(first) and _commits(first):
        after = prose.removeprefix(first)
        if {resolve(word) for word in words(after)} <= {None, moves[0]}:
            return [_Block("", first, after)]
    return []


def _commits(sentence: str) -> bool:
    return bool(_COMMITMENT.match(sentence)) and sentence.rstrip("*_").endswith((".", "!"))


def _settle(offers: list[_Block], resolve: Resolver) -> str | None:
    """The candidate that the player ends up committed to, if that is clear."""
    chosen = move = None
    contested = False
    since = ""  # the prose since `chosen`
    for offer in offers:
        if not _NOT_MEANT.search(_lead(offer)):
            offered = resolve(offer.text) if offer.text else None
            if _in_doubt(offer) or (contested and offer.before.strip(" ,*`") == "and"):
                contested = contested or offered != move
            else:
                # One legal move replaces another only with a word to that effect.
                replaces = move is not None and offered is not None and offered != move
                unsettled = replaces or (contested and move is not None and offered == move)
                contested = unsettled and not _REVISED.search(offer.before)
                chosen, move, since = offer.text, offered, ""
        since += offer.after
    return None if contested or _MOVE_WITHDRAWN.search(since) else chosen
