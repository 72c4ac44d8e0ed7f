"""Keeping keys out of what is shown and stored."""

import os
import re

_SECRET_NAME = re.compile(r"API_KEY|ACCESS_KEY|SECRET|(^|_)TOKEN$")
_PARTLY_MASKED_KEY = re.compile(r"\bsk-[\w*.-]{6,}")
_HIDDEN = "[key]"
_LONGEST_ERROR = 400


class Scrubber:
    """Hides a model's key, and the others in the environment, since litellm finds its own."""

    def __init__(self, key: str | None) -> None:
        values = {value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)}
        own = {key} if key else set()
        self._in_replies = _longest_first({v for v in values | own if not _is_placeholder(v)})
        self._in_errors = _longest_first({*self._in_replies, *(v for v in own if len(v) > 4)})

    def reply(self, text: str) -> str:
        return _hide(text, self._in_replies)

    def error(self, text: str) -> str:
        """One short line. Keys go first, so that the cut cannot leave half of one."""
        line = " ".join(_PARTLY_MASKED_KEY.sub(_HIDDEN, _hide(text, self._in_errors)).split())
        return line if len(line) <= _LONGEST_ERROR else f"{line[:_LONGEST_ERROR]}..."


def _is_placeholder(value: str) -> bool:
    """Local servers are given keys like "none" or "anything", which a player may well say."""
    return len(value) < 8 or (value.isalpha() and len(value) < 12)


def _longest_first(keys: set[str]) -> list[str]:
    return sorted(keys, key=len, reverse=True)


def _hide(text: str, keys: list[str]) -> str:
    for key in keys:
        text = text.replace(key, _HIDDEN)
    return text
