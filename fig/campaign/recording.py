"""Model calls that are stored as they arrive, counted against a budget, and never paid twice."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from fig.campaign.budget import Budget, Charge, Meter, charge_for, worst_case
from fig.campaign.hashing import digest
from fig.campaign.store import Call, writing
from fig.core.text import storable
from fig.models import Blocked, Completion, Fatal, Model, Price, Request, TooLong


class Ledger(Protocol):
    """Where calls are kept."""

    def replies(self, scope: str) -> dict[str, Completion]: ...

    def put_call(self, call: Call) -> None: ...


class Notebook:
    """A ledger in memory, for one scope."""

    def __init__(self, replies: dict[str, Completion] | None = None) -> None:
        self.calls: list[Call] = []
        self._replies = replies or {}

    def replies(self, scope: str) -> dict[str, Completion]:
        return dict(self._replies)

    def put_call(self, call: Call) -> None:
        self.calls.append(call)


class Recorder:
    """Makes calls, at most `concurrency` at a time. After a `Fatal` error it makes no more."""

    def __init__(self, ledger: Ledger, meter: Meter, concurrency: int = 64) -> None:
        self.ledger, self.meter = ledger, meter
        self.halted: Fatal | None = None
        self.callers: set[asyncio.Task[Any]] = set()  # the tasks that are in a call
        self._slots = asyncio.Semaphore(concurrency)

    def wrap(self, model: Model, role: str, scope: str | None = None) -> "RecordedModel":
        """`model`, answering from the store what it has answered before.

        Costs are reported by `role`. `scope` groups calls that are read back together.
        """
        if self.meter.budget:
            self.meter.budget.check([model])
        return RecordedModel(self, model, role, scope or role)

    def keep(self, call: Call) -> None:
        self.ledger.put_call(call)
        self.meter.add(Charge(call.dollars, call.tokens))

    def check(self) -> None:
        if self.halted:
            raise type(self.halted)(str(self.halted))

    async def call(self, asker: "RecordedModel", key: str, request: Request) -> Completion:
        model, caller = asker.model, asyncio.current_task()
        assert caller is not None
        worst = [worst_case(model, request)] if self.meter.budget else []
        self.callers.add(caller)
        try:
            async with self._slots, self.meter.holding(*worst):
                self.check()
                reply = _storable(await model.complete(request))
                charge = charge_for(model, request, reply)
                self.keep(Call(asker.scope, key, asker.role, model.name, reply, *charge))
                return reply
        except (Blocked, TooLong):
            raise
        except Fatal as error:
            self.halted = self.halted or error
            raise
        except Exception as error:  # a full disk, say, which must not be put down to the game
            self.halted = Fatal(f"A call to {model.name} could not be completed: {error!r}")
            raise self.halted from error
        finally:
            self.callers.discard(caller)


class RecordedModel(Model):
    def __init__(self, recorder: Recorder, model: Model, role: str, scope: str) -> None:
        self.model, self.role, self.scope = model, role, scope
        self.name, self.hosted, self.can_judge = model.name, model.hosted, model.can_judge
        self._recorder = recorder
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
            asked = digest(self.name, self.identity, request)
            key = f"{asked}/{self._asked[asked]}"
            self._asked[asked] += 1
        if self._stored is None:
            self._stored = self._recorder.ledger.replies(self.scope)
        if key not in self._stored:
            self._stored[key] = await self._recorder.call(self, key, request)
        return self._stored[key]

    async def aclose(self) -> None:
        await self.model.aclose()


@contextmanager
def recording(
    out: str | PathLike[str], budget: Any = None, concurrency: int = 64
) -> Iterator[Recorder]:
    """A recorder that keeps calls in a run's folder, where a campaign's budget also counts them."""
    with writing(Path(out)) as store:
        yield Recorder(store, Meter(Budget.build(budget), *store.charged()), concurrency)


def _storable(reply: Completion) -> Completion:
    if reply.text.isascii() and not reply.reasoning:
        return reply
    reasoning = reply.reasoning and storable(reply.reasoning)
    return replace(reply, text=storable(reply.text), reasoning=reasoning)
