"""Model calls that are stored as they arrive, counted against a budget, and never paid twice."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import replace
from os import PathLike
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from fig.core.errors import ConfigError, FigError
from fig.core.text import storable
from fig.models import Blocked, Completion, Fatal, Model, Price, Request, Unanswerable
from fig.models.secrets import hide_keys
from fig.plumbing.hashing import digest
from fig.plumbing.inputs import as_folder
from fig.workspace.budget import Budget, Charge, Meter, Stopped, charge_for, worst_case
from fig.workspace.scheduling import Pool, rare_collections
from fig.workspace.store import Call, Store, in_memory, writing

T = TypeVar("T")
R = TypeVar("R")

CONCURRENCY = 64


class Workspace:
    """A run's store and budget, so that no model call is paid for twice. Get one from `open`.

    After a `Fatal` error it makes no more calls.

    Args:
        store: The open store of a run's folder.
        budget: A cap on all calls in the store, in dollars. By default the stored cap holds.
        concurrency: The most model calls in flight at once.

    Example:
        >>> import asyncio
        >>> request = fig.models.Request([{"role": "user", "content": "Name a card game."}])
        >>> with fig.Workspace.open("runs/mine", budget=5) as workspace:
        ...     designer = workspace.wrap(fig.models.resolve("openai/gpt-6.2-sol"), role="designer")
        ...     reply = asyncio.run(designer.complete(request))
    """

    def __init__(self, store: Store, budget: Any = None, concurrency: int = CONCURRENCY) -> None:
        if concurrency < 1:
            raise ConfigError(f"concurrency must be at least 1, not {concurrency}.")
        self.store, self.concurrency = store, concurrency
        cap = Budget.build(store.note("budget") if budget is None else budget)
        if cap and (held := store.note("budget")):  # a cap in tokens leaves one in dollars
            cap = Budget(**held | cap.model_dump(exclude_none=True))
        self.meter = Meter(cap, *store.charged())
        if budget is not None:
            store.put_note("budget", "", cap and cap.model_dump())
        self.holds_charges = cap is not None  # working them out takes time
        self.halted: Fatal | None = None
        self.callers: set[asyncio.Task[Any]] = set()  # the tasks that are in a call
        self._slots = asyncio.Semaphore(concurrency)
        self._models: WeakValueDictionary[int, Model] = WeakValueDictionary()

    @classmethod
    @contextmanager
    def open(
        cls, out: str | PathLike[str] | None, budget: Any = None, concurrency: int = CONCURRENCY
    ) -> Iterator[Self]:
        """Open a folder's workspace, for a `with` block.

        Args:
            out: The folder. With None, nothing is kept afterwards.
            budget: A cap in dollars, or as `{"tokens": n}`. By default the folder's own holds, and
                "none" lifts it.
            concurrency: The most model calls in flight at once.
        """
        with closing(in_memory()) if out is None else writing(as_folder(out)) as store:
            yield cls(store, budget, concurrency)

    def wrap(self, model: Model, role: str, scope: str | None = None) -> "RecordedModel":
        """Wrap a model so that its calls are budgeted, stored, and later answered from the store.

        Args:
            model: A model, such as `fig.models.resolve` gives.
            role: The name under which its costs are reported.
            scope: A name for calls that are read back together. By default, the role.
        """
        self.check_budget([model])
        self._models[id(model)] = model
        return RecordedModel(self, model, role, scope or role)

    def check_budget(self, models: Iterable[Model]) -> None:
        if self.meter.budget:
            self.meter.budget.check(models)

    @asynccontextmanager
    async def working(self, name: str) -> AsyncIterator[None]:
        """Note under `name` why the work inside stops early. `Stopped` is not raised further."""
        self.store.put_note("stopped", name, "It was interrupted, or is still going.")
        try:
            with rare_collections():
                yield
        except FigError as error:
            self.store.put_note("stopped", name, hide_keys(storable(str(error))))
            if not isinstance(error, Stopped):
                raise
        else:
            self.store.put_note("stopped", name, None)
        finally:
            for model in list(self._models.values()):
                await model.aclose()

    def stopped(self, name: str) -> str | None:
        """Why the work of that name did not reach its end, if it did not."""
        reason: str | None = self.store.note("stopped", name)
        return reason

    async def each(
        self,
        items: Iterable[T],
        work: Callable[[T], Awaitable[object]],
        limit: int | None = None,
        group: Callable[[T], Hashable] = lambda item: object(),
    ) -> None:
        """Do the work for each item, in order. Under a budget a `group` starts as a whole."""
        pool = Pool(self.meter, self.callers, self.halt)
        await pool.work_through(items, work, limit or self.concurrency, group)

    async def map(self, items: Iterable[T], work: Callable[[T], Awaitable[R]]) -> list[R]:
        """The work's result for every item, in order."""
        results: dict[int, R] = {}

        async def do(numbered: tuple[int, T]) -> None:
            results[numbered[0]] = await work(numbered[1])

        await self.each(enumerate(items), do)
        return [results[place] for place in range(len(results))]

    def keep(self, call: Call) -> None:
        self.store.put_call(call)
        self.meter.add(Charge(call.dollars, call.tokens))

    def halt(self, error: BaseException) -> None:
        self.halted = self.halted or (error if isinstance(error, Fatal) else Fatal(str(error)))

    def check(self) -> None:
        if self.halted:
            raise type(self.halted)(str(self.halted))

    @asynccontextmanager
    async def paying(self, *charges: Charge) -> AsyncIterator[None]:
        """Wait until the budget has room, and set these worst cases aside meanwhile."""
        try:
            async with self.meter.holding(*charges):
                self.check()
                yield
        except Stopped as error:
            self.halt(error)
            raise

    async def call(self, asker: "RecordedModel", key: str, request: Request) -> Completion:
        model, caller = asker.model, asyncio.current_task()
        assert caller is not None
        worst = [worst_case(model, request)] if self.holds_charges else []
        self.callers.add(caller)
        try:
            async with self._slots, self.paying(*worst):
                reply = _storable(await model.complete(request))
                charge = charge_for(model, request, reply)
                self.keep(Call(asker.scope, key, asker.role, model.name, reply, *charge))
                return reply
        except (Blocked, Unanswerable):
            raise
        except Fatal as error:
            self.halt(error)
            raise
        except Exception as error:  # a full disk, say, which must not be put down to the game
            self.halt(fatal := Fatal(f"A call to {model.name} could not be completed: {error!r}"))
            raise fatal from error
        finally:
            self.callers.discard(caller)


class RecordedModel(Model):
    def __init__(self, workspace: Workspace, model: Model, role: str, scope: str) -> None:
        self.model, self.role, self.scope = model, role, scope
        self.name, self.hosted, self.can_judge = model.name, model.hosted, model.can_judge
        self.system = model.system
        self._workspace = workspace
        self._stored: dict[str, Completion] | None = None
        self._asked: Counter[str] = Counter()

    @property
    def price(self) -> Price | None:
        return self.model.price

    @property
    def identity(self) -> dict[str, Any]:
        return self.model.identity

    @property
    def takes_form(self) -> bool:
        return self.model.takes_form

    @property
    def base_url(self) -> str | None:
        return self.model.base_url

    def check(self) -> None:
        self.model.check()

    async def complete(self, request: Request, key: str | None = None) -> Completion:
        """The reply stored under `key`, or else a new one.

        With no key, the nth asking of a request gets the nth reply stored for that request.
        """
        if key is None:
            asked = digest(self.name, self.identity, request.fingerprint())
            key = f"{asked}/{self._asked[asked]}"
            self._asked[asked] += 1
        if self._stored is None:
            self._stored = self._workspace.store.replies(self.scope)
        if key not in self._stored:
            self._stored[key] = await self._workspace.call(self, key, request)
        return self._stored[key]

    async def aclose(self) -> None:
        await self.model.aclose()


def _storable(reply: Completion) -> Completion:
    if reply.text.isascii() and not reply.reasoning:
        return reply
    reasoning = reply.reasoning and storable(reply.reasoning)
    return replace(reply, text=storable(reply.text), reasoning=reasoning)
