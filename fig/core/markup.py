"""The tags in a reply, and the blocks that they enclose."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple


class Block(NamedTuple):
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


MOVE = _tag("move")
SAY = _tag("say")
PUBLIC = _tag("move|say")
_PRIVATE = _tag(
    r"(?:(?:private|inner|internal|hidden|secret|seed)[_ :-]?)?"
    r"(?:think(?:ing)?|thoughts?|reason(?:ing)?|scratch_?pad|analysis|reflection|monologue"
    r"|plan(?:ning)?|notes?|strategy|rationale)|private|internal|secret|hidden|draft|aside"
)
# Other spellings of a private block: HTML comments, and the channels of gpt-oss served raw.
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_CHANNEL = re.compile(r"<\|channel\|>(analysis|final)<\|message\|>")
_NAMES_TAG = re.compile(r"`? (?:tags?|blocks?|sections?|parts?|elements?)\b")


def drop_private(text: str) -> tuple[str, bool]:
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


def blocks_in(text: str, tags: re.Pattern[str]) -> list[Block]:
    return with_context(text, list(_pairs(text, tags)))


def _pairs(text: str, tags: re.Pattern[str]) -> Iterator[tuple[int, int, str]]:
    """Start, end and content of each block. A closing tag takes the nearest opening one."""
    opening = None
    for tag in tags.finditer(text):
        if tag["empty"]:
            yield tag.start(), tag.end(), ""
            opening = None
        elif not tag["close"]:
            opening = None if tags is SAY and _in_sentence(tag) else tag
        elif opening:
            yield opening.start(), tag.end(), text[opening.end() : tag.start()]
            opening = None


def with_context(text: str, spans: list[tuple[int, int, str]]) -> list[Block]:
    edges = [(0, 0, ""), *spans, (len(text), len(text), "")]
    gaps = [text[left[1] : right[0]] for left, right in pairwise(edges)]
    return [Block(gaps[i], span[2].strip(), gaps[i + 1]) for i, span in enumerate(spans)]


def unclosed(text: str, tags: re.Pattern[str]) -> re.Match[str] | None:
    """The last tag, if it opens a block that never closes."""
    for tag in reversed(list(tags.finditer(text))):
        if tag["close"] or tag["empty"]:
            break
        # "My move is <move> bid 1" reads like a sentence, but was cut off.
        if not (_NAMES_TAG.match(text, tag.end()) if tags is MOVE else _in_sentence(tag)):
            return tag
    return None


def unopened(text: str, tags: re.Pattern[str]) -> bool:
    """Whether a closing tag is used in text that holds no block."""
    return any(tag["close"] and not _in_sentence(tag) for tag in tags.finditer(text))
