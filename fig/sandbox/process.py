"""The long-lived sandbox of each piece of code. It is replaced whenever it has to be stopped."""

import pickle
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from fig.sandbox.jail import CPU_SECONDS, Jail, Limits

MAX_LIVE = 8
_START_SECONDS = 120
_MAX_AGE = CPU_SECONDS / 2  # so that honest code never meets the kernel's cap
_COMMAND = (sys.executable, "-c", "from fig.sandbox.worker import main; main()")

_turn = RLock()  # one lock for all, since a call to one sandbox can lead to a call to another
_live: dict["Process", None] = {}  # the least recently used first


class Process:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.released: deque[int] = deque()
        self._jail: Jail | None = None
        self._depth = 0

    @contextmanager
    def turn(self) -> Iterator[Jail]:
        """The running sandbox. An error leaves it in mid-conversation, so it is then closed."""
        with _turn:
            jail = self._jail if self._depth and self._jail else self._ready()
            self._depth += 1
            try:
                yield jail
            except BaseException:
                jail.close()
                raise
            finally:
                self._depth -= 1

    def exchange(self, jail: Jail, message: tuple[Any, ...]) -> bytes:
        released = [self.released.popleft() for _ in range(len(self.released))]
        return jail.exchange(pickle.dumps((released, message)), self.limits.seconds)

    def _ready(self) -> Jail:
        _live.pop(self, None)
        if (
            not (self._jail and self._jail.alive)
            or time.monotonic() > self._jail.started + _MAX_AGE
        ):
            idle = [each for each in _live if not each._depth]
            for each in (self, *idle[: max(0, len(_live) + 1 - MAX_LIVE)]):
                _live.pop(each, None)
                if each._jail:
                    each._jail.close()
            self._jail = None
            jail = Jail(_COMMAND, self.limits)
            jail.exchange(b"", _START_SECONDS)
            self._jail = jail
        _live[self] = None
        return self._jail
