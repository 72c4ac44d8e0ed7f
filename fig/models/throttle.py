"""How many calls a provider may have in flight, learned from its 429s."""

import asyncio
import math
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

from fig.models.faults import Fault, Kind

_TOLERATED_SHARE = 0.2  # A smaller share of 429s is noise, which fewer calls would not cure.
_LEAST_EVIDENCE = 6  # 429s before a cut.
_LEAST_WINDOW = 64  # Recent calls that the share is taken over.
_CUT = 0.7
_GROWTH = 0.2  # Places gained by each success, so the limit grows by a fifth each round trip.


class Throttle:
    """No limit until 429s are common. Then the limit is cut, and successes win it back."""

    def __init__(self) -> None:
        self.limit = math.inf
        self._in_flight = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._started = 0.0
        self._refused = 0.0
        self._cuts = 0

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        await self._enter()
        cuts_before = self._cuts
        self._count_start()
        try:
            yield
            self.limit += _GROWTH
        except Fault as fault:
            # A call sent before the last cut says nothing about the present limit.
            if fault.kind is Kind.RATE_LIMIT and cuts_before == self._cuts:
                self._count_refusal()
            raise
        finally:
            self._leave()

    async def _enter(self) -> None:
        if self._in_flight < self.limit and not self._waiting:
            self._in_flight += 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # It had just been given a place.
                self._leave()
            raise

    def _leave(self) -> None:
        self._in_flight -= 1
        while self._waiting and self._in_flight < self.limit:
            turn = self._waiting.popleft()
            if not turn.cancelled():
                self._in_flight += 1
                turn.set_result(None)

    def _count_start(self) -> None:
        # The share is of calls started, not finished: a 429 comes back long before an answer.
        self._started += 1
        if self._started > 2 * max(_LEAST_WINDOW, self._in_flight):
            self._started /= 2
            self._refused /= 2

    def _count_refusal(self) -> None:
        self._refused += 1
        if self._refused >= max(_LEAST_EVIDENCE, _TOLERATED_SHARE * self._started):
            self.limit = max(1.0, _CUT * min(self.limit, self._in_flight))
            self._started = self._refused = 0
            self._cuts += 1


_throttles: WeakKeyDictionary[asyncio.AbstractEventLoop, defaultdict[str, Throttle]]
_throttles = WeakKeyDictionary()


def throttle_for(provider: str) -> Throttle:
    """The throttle that all of this provider's models share on the running event loop."""
    return _throttles.setdefault(asyncio.get_running_loop(), defaultdict(Throttle))[provider]
