"""Match what a player wrote to one legal move, or to none.

Spelling is forgiven; meaning is never guessed. Every word must belong to the move or be known
filler, so negations, hedges and other verbs fail without being listed.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

_Key = tuple[str, ...]

_LONGEST = 1000  # characters in a candidate worth respelling

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), start=2)
}
_SCALES = {"hundred": 100, "thousand": 1000}

# Applied before NFKC, which would turn a one and a superscript two into twelve.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff", "")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {power: "^" + power for power in "⁰¹²³⁴⁵⁶⁷⁸⁹"}
    | {"\u2019": "'", "\u00d7": " x ", "_": " "}
)
_RESPELLINGS = [
    (re.compile(r"(?![0-9])\d"), lambda found: str(int(found[0]))),
    (re.compile(r"n't\b"), lambda _: " not"),
    (re.compile(r"(?<=\d)x(?=\d)"), lambda _: " x "),
    (re.compile(r"[$€£](?=[-.]?\d)|(?<!\w)[+#](?=\d)|(?<!\w)@(?=\w)"), lambda _: ""),
    (
        re.compile(r"(?<![\w.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)"),
        lambda found: found[0].replace(",", ""),
    ),
]
# A number with whatever changes its value (sign, range, fraction, bound), a word, or one symbol.
_TOKEN = re.compile(
    r"(?:(?<![\w.])(?:[-<>~≤≥]?\.?))?\d\w*(?:[-./^~+\u2044]\d+)*(?:%|\+(?!\w))?|\w+|\S"
)
_DECIMAL = re.compile(r"(\d+)(?:\.(\d{1,2}))?")  # three decimals may be a thousands group

_DECORATION = frozenset("*`\"'“”\u2018„«»()[]{}.,:;!=-$。「」")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """my the is be will ll shall ve to for of with go choose chosen pick
        select play want decide decided move action choice decision answer final please""",
    )
)
_UNITS = frozenset(
    unit + plural
    for unit in ("token", "coin", "point", "dollar", "unit", "chip", "credit")
    for plural in ("", "s")
)
_NEGATIONS = frozenset({"no", "not", "never", "non", "dont"})
# Filler known by its place: "I" and "a" can also name options.
_PHRASES = re.compile(
    r"\b(?:[Ii](?:(?:['\u2019]d| would) like\b|(?:['\u2019]m| am) (?:going|choosing|playing)\b"
    r"|(?=['\u2019]| +[a-z]))|a(?= +[a-z])"
    r"|[Oo]ption(?= [A-Za-z]\b)|this (?:round|turn|time)\b)"
)
_WRAPPER = re.compile(
    r"^<b>(?=.+</b>$)|</b>$|^<(?=.*>$)|(?<=\w)>$"
    r"|\\(?:text(?:bf|tt|rm)?|math(?:rm|bf))\b|\\(?=[ ,$])"
)


def words(text: str) -> list[str]:
    """The words and numbers of `text`, in one spelling and without punctuation.

    A natural number comes out as plain digits. "-5", "7.5", "10-12", "1/2" and "50%" stay whole,
    so none can be mistaken for one.
    """
    return [token for token in _tokens(text) if len(token) > 1 or token.isalnum()]


def match(candidate: str, legal: Sequence[str]) -> str | None:
    """The one string in `legal` that `candidate` means, or None."""
    if candidate in legal:
        return candidate
    return _found(candidate, tuple(legal)) if len(candidate) <= _LONGEST else None


@lru_cache(maxsize=1024)  # replays and forks read the same moves again and again
def _found(candidate: str, legal: tuple[str, ...]) -> str | None:
    return _index(legal).find(candidate)


def _tokens(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES)).casefold()
    for pattern, respell in _RESPELLINGS:
        text = pattern.sub(respell, text)
    return _with_digits(_TOKEN.findall(re.sub(r"(?<=ty)-(?=[a-z])", " ", text)))


def _with_digits(tokens: Iterable[str]) -> list[str]:
    """Write every number one way: "twenty five", "025" and "25.0" all give "25"."""
    written: list[str] = []
    spelled = 0  # the value of the previous token, if it was a number word
    for token in tokens:
        value = _NUMBER_WORDS.get(token, 0)
        if spelled and token in _SCALES:
            written[-1], spelled = str(spelled * _SCALES[token]), 0
        elif spelled >= 20 and spelled % 10 == 0 and 0 < value < 10:
            written[-1], spelled = str(spelled + value), 0
        else:
            if number := _DECIMAL.fullmatch(token):
                fraction = (number[2] or "").rstrip("0")
                token = (number[1].lstrip("0") or "0") + (f".{fraction}" if fraction else "")
            written.append(str(_NUMBER_WORDS.get(token, token)))
            spelled = value
    return written


class _Index:
    """Legal moves by their full and shortened wordings. A wording two moves share gives None."""

    def __init__(self, legal: Sequence[str]) -> None:
        # A symbol that stands as a word in some move ("signal *") is not decoration here.
        self.decoration = _DECORATION.difference(*(move.split() for move in legal))
        keys = {move: self.key(move) for move in legal}
        verbs = Counter(key[0] for key in keys.values() if key)
        shortened = []
        for move, key in keys.items():
            for wording in {key, tuple(word for word in key if word != "player")}:
                shortened.append((wording, move))
                # The verb can go without saying where the rest is what picks the move out.
                if wording and verbs[wording[0]] > 1 and wording[0] not in _NEGATIONS:
                    shortened.append((wording[1:], move))
        self.full = _unambiguous((key, move) for move, key in keys.items())
        self.wordings = _unambiguous(shortened) | self.full
        self.filler = (_FILLER | _UNITS).difference(*keys.values())

    def key(self, text: str) -> _Key:
        return tuple(token for token in _tokens(text) if token not in self.decoration)

    def find(self, candidate: str) -> str | None:
        if (key := self.key(candidate)) in self.full:
            return self.full[key]
        plain = _PHRASES.sub(" ", _WRAPPER.sub(" ", candidate))
        rest = tuple(word for word in self.key(plain) if word not in self.filler)
        # Filler that is also part of some move ("to") may only lead up to the move.
        for start, word in enumerate(rest[:8]):
            if rest[start:] in self.wordings:
                shortened = rest[start:] not in self.full
                return None if start and shortened else self.wordings[rest[start:]]
            if word not in _FILLER or (word,) in self.wordings:
                break
        return None


def _unambiguous(pairs: Iterable[tuple[_Key, str]]) -> dict[_Key, str | None]:
    moves: dict[_Key, str | None] = {}
    for key, move in pairs:
        if key:
            moves[key] = move if moves.get(key, move) == move else None
    return moves


_index = lru_cache(maxsize=256)(_Index)
