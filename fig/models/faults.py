"""What a provider's failure means, whichever transport met it."""

import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from enum import Enum, auto


class Kind(Enum):
    RATE_LIMIT = auto()
    TRANSIENT = auto()
    UNREACHABLE = auto()
    BAD_KEY = auto()
    QUOTA = auto()
    NO_MODEL = auto()
    TOO_LONG = auto()
    POLICY = auto()
    BAD_REQUEST = auto()


# Providers agree on neither statuses nor codes for these, so the wording decides.
_QUOTA = re.compile(
    r"insufficient.(quota|credit|balance|funds)|credit balance|billing.hard.limit"
    r"|api usage limits|spend(ing)? limit|PerDay",
    re.IGNORECASE,
)
_WORDING = {
    Kind.TOO_LONG: r"context.?(length|window|size)|(prompt|input) is too long|input token count",
    Kind.POLICY: r"content.?(policy|filter|management)|usage polic|flagged|invalid_prompt",
    Kind.BAD_KEY: r"api.key.(not valid|invalid|expired)|(invalid|incorrect).api.key",
    Kind.NO_MODEL: r"model.not.found|(invalid|unknown|not a valid) model",
}
_STATUS = {401: Kind.BAD_KEY, 403: Kind.BAD_KEY, 404: Kind.NO_MODEL, 413: Kind.TOO_LONG}
_UNSUPPORTED = re.compile(
    r"unsupported|n[o']t (be )?(support|permitted|allowed)|deprecated|unrecognized|unknown"
    r"|may only be",
    re.IGNORECASE,
)


class Fault(Exception):
    """One failed attempt. Its message is the provider's, and may hold a key."""

    def __init__(self, kind: Kind, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after

    def rejects(self, setting: str) -> bool:
        """Whether the model takes no such setting, as opposed to disliking its value."""
        message = str(self)
        named = re.search(rf"\b{setting}\b", message)
        return self.kind is Kind.BAD_REQUEST and bool(named and _UNSUPPORTED.search(message))


def status_fault(status: int, message: str, headers: Mapping[str, str] | None = None) -> Fault:
    return Fault(_kind(status, message), f"status {status}: {message}", _retry_after(headers or {}))


def connection_fault(error: BaseException) -> Fault | None:
    """The fault for a connection that could not be opened at all, if that caused `error`."""
    import aiohttp

    cause: BaseException | None = error
    seen = set()
    while cause is not None and id(cause) not in seen:
        if isinstance(cause, aiohttp.ClientConnectorError):
            return Fault(Kind.UNREACHABLE, f"{cause.host}:{cause.port}: {cause.os_error}")
        seen.add(id(cause))
        cause = cause.__cause__ or cause.__context__
    return None


def _kind(status: int, message: str) -> Kind:
    if status == 402 or _QUOTA.search(message):
        return Kind.QUOTA
    if status == 429:
        return Kind.RATE_LIMIT
    if status in (408, 409) or status >= 500:
        return Kind.TRANSIENT
    for kind, wording in _WORDING.items():
        if re.search(wording, message, re.IGNORECASE):
            return kind
    return _STATUS.get(status, Kind.BAD_REQUEST)


def _retry_after(headers: Mapping[str, str]) -> float:
    """Seconds to wait. The header holds either seconds or a date."""
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    date = parsedate_tz(value)
    return max(0.0, mktime_tz(date) - time.time()) if date else 0.0
