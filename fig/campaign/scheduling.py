"""Working through a stream of tasks, a bounded number at a time, within a budget."""

import asyncio
import gc
from collections.abc import Callable, Coroutine, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from fig.campaign.budget import OverBudget
from fig.campaign.recording import Recorder
from fig.campaign.store import Store
from fig.core.errors import FigError
from fig.core.text import storable
from fig.models import Fatal

T = TypeVar("T")

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_GRACE = 3  # Seconds for which calls in flight, which are paid for, may still land after an error.


async def work_through(
    items: Iterable[T],
    work: Callable[[T], Coroutine[Any, Any, None]],
    recorder: Recorder,
    limit: int,
    group: Callable[[T], Hashable] = lambda item: item,
) -> None:
    """Do the work for each item, in order. Under a budget a `group` starts as a whole."""
    pool, last = _Pool(recorder), None
    try:
        for item in items:
            opens_group, last = group(item) != last, group(item)
            while not (pool.error or pool.has_room(limit, opens_group)):
                await pool.next_end()
            if pool.error:
                break
            pool.start(work(item))
            await asyncio.sleep(
                0
            )  # Tasks that start in step stay in step, and wait for each other.
        while pool.tasks and not pool.error:
            await pool.next_end()
        # A panel's other judges, say, are still in their calls after one of them has failed.
        if unfinished := pool.tasks | recorder.callers:
            urgent = pool.error and not isinstance(pool.error, OverBudget)
            await asyncio.wait(unfinished, timeout=_GRACE if urgent else None)
        if pool.error:
            raise pool.error
    finally:
        unfinished = pool.tasks | recorder.callers
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)


@contextmanager
def rare_collections() -> Iterator[None]:
    """At its usual pace the collector rescans every call in flight, for a fifth of all CPU time."""
    usual = gc.get_threshold()
    if 0 < usual[0] < _OBJECTS_BETWEEN_COLLECTIONS:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        if usual[0] != _OBJECTS_BETWEEN_COLLECTIONS:  # else an overlapping run restores it
            gc.set_threshold(*usual)


@contextmanager
def noting_stop(store: Store, work: str) -> Iterator[None]:
    """Record why the work inside did not reach its end. A spent budget is not an error."""
    store.put_note("stopped", work, "It was interrupted, or is still going.")
    try:
        yield
    except FigError as error:
        store.put_note("stopped", work, storable(str(error)))
        if not isinstance(error, OverBudget):
            raise
    else:
        store.put_note("stopped", work, None)


class _Pool:
    def __init__(self, recorder: Recorder) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self.error: BaseException | None = None
        self._recorder, self._meter = recorder, recorder.meter
        self._used_before = self._meter.used()
        self._ended = 0
        self._one_ended = asyncio.Event()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._end)

    async def next_end(self) -> None:
        self._one_ended.clear()
        await self._one_ended.wait()

    def has_room(self, limit: int, opens_group: bool) -> bool:
        return len(self.tasks) < limit and (not opens_group or self._can_afford_more())

    def _can_afford_more(self) -> bool:
        """Whether the open tasks will leave money over, going by those that have ended.

        Opening all at once would spend a tight budget on the first halves of many episodes.
        """
        if self._meter.budget is None or not self.tasks:
            return True
        used = self._meter.used()
        if not self._ended:
            return False
        return used + len(self.tasks) * (used - self._used_before) / self._ended < 1

    def _end(self, task: asyncio.Task[None]) -> None:
        self.tasks.remove(task)
        self._ended += 1
        self._one_ended.set()
        if not task.cancelled() and (error := task.exception()) and not self.error:
            self.error = error
            self._recorder.halted = self._recorder.halted or Fatal(str(error))
