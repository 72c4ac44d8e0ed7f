"""A cap on a run's spending, and the meter that holds calls to it."""

import asyncio
import math
import re
from collections import deque
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, Self

import msgspec
from pydantic import Field, model_validator

from fig.core.config import Config
from fig.core.errors import ConfigError
from fig.models import Completion, Fatal, Model, Request

_DOLLARS = re.compile(r"\$?\d+(\.\d+)?")


class Stopped(Fatal):
    """The work ends early with what it has, and can be resumed."""


class OverBudget(Stopped):
    """The cap is reached. A higher one lets the run go on."""


class Budget(Config):
    """A cap on all calls of a run, in every role and over all resumes. A number means dollars."""

    dollars: float | None = Field(default=None, ge=0, strict=True)
    tokens: int | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _caps_something(self) -> Self:
        if self.dollars is None and self.tokens is None:
            raise ValueError("give dollars or tokens")
        return self

    @classmethod
    def build(cls, spec: Any) -> Self | None:
        if spec is None or isinstance(spec, cls):
            return spec
        if spec == "none":
            return None
        if isinstance(spec, Mapping):
            return cls(**{str(key): value for key, value in spec.items()})
        if isinstance(spec, str) and _DOLLARS.fullmatch(spec):
            spec = float(spec.removeprefix("$"))
        return cls(dollars=spec)

    def check(self, models: Iterable[Model]) -> None:
        for model in models:
            if self.dollars is not None and model.price is None:
                raise ConfigError(
                    f"{model.name} has no known price, so a cap in dollars cannot be kept. "
                    "Give the model a price, or cap tokens (--token-budget)."
                )

    def __str__(self) -> str:
        dollars = "" if self.dollars is None else f"${self.dollars:g}"
        tokens = "" if self.tokens is None else f"{self.tokens:,} tokens"
        return " or ".join(filter(None, (dollars, tokens)))


class Charge(NamedTuple):
    dollars: float | None
    tokens: int


def worst_case(model: Model, request: Request) -> Charge:
    """The most that a call is likely to cost: two bytes a token, and a full-length reply."""
    sent = len(msgspec.json.encode([request.messages, request.tools, request.schema])) // 2
    cap = model.reply_cap(request)
    return Charge(model.price.cost(sent, 0, cap) if model.price else None, sent + cap)


def charge_for(model: Model, request: Request, reply: Completion) -> Charge:
    """What a reply counts for. One that came without its usage counts as the worst case."""
    if reply.cost is None and not reply.input_tokens:
        return worst_case(model, request)
    return Charge(reply.cost, reply.input_tokens + reply.output_tokens)


class Meter:
    """Adds up charges, and admits a call only if those in flight cannot use up the budget."""

    def __init__(self, budget: Budget | None, dollars: float | None = 0, tokens: int = 0) -> None:
        if budget and budget.dollars is not None and dollars is None:
            raise ConfigError("This run has calls of unknown price, so cap tokens, not dollars.")
        self.budget, self.dollars, self.tokens = budget, dollars, tokens
        self._held: list[Charge] = []
        self._waiting: deque[asyncio.Future[None]] = deque()

    def add(self, charge: Charge) -> None:
        self.tokens += charge.tokens
        if self.dollars is not None:
            self.dollars = None if charge.dollars is None else self.dollars + charge.dollars

    def used(self, *further: Charge) -> float:
        """The share of the budget that is spent, or would be after further charges."""
        if self.budget is None:
            return 0.0
        dollars = (self.dollars or 0) + sum(charge.dollars or 0 for charge in further)
        tokens = self.tokens + sum(charge.tokens for charge in further)
        capped = ((dollars, self.budget.dollars), (tokens, self.budget.tokens))
        return max(spent / cap if cap else math.inf for spent, cap in capped if cap is not None)

    @asynccontextmanager
    async def holding(self, *charges: Charge) -> AsyncIterator[None]:
        """Wait until there is room for more calls, and set their worst cases aside meanwhile."""
        if self.budget is None or not charges:
            yield
            return
        try:
            while self.used(*self._held) >= 1:
                if self.used() >= 1:
                    raise OverBudget(f"The budget of {self.budget} is spent.")
                self._waiting.append(turn := asyncio.get_running_loop().create_future())
                await turn
            self._held += charges
        finally:
            self._wake_next()
        try:
            yield
        finally:
            for charge in charges:
                self._held.remove(charge)
            self._wake_next()

    def _wake_next(self) -> None:
        """Wake the first in line, if it can now go ahead or be refused. It wakes the next."""
        if self._waiting and not self.used() < 1 <= self.used(*self._held):
            while self._waiting:
                if not (turn := self._waiting.popleft()).done():
                    turn.set_result(None)
                    break
