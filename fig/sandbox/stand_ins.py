"""Stand-ins: ordinary games, interventions and checks whose own code runs in the sandbox."""

import inspect
import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any

import msgspec
from pydantic import Field, JsonValue, model_validator

from fig.core.errors import ConfigError
from fig.core.manifest import FactInfo, Manifest, MoveInfo
from fig.core.moves import Move
from fig.core.records import Event, Line
from fig.core.setup import Setup
from fig.core.table import Table
from fig.rubrics.verdict import Verdict
from fig.sandbox import worker
from fig.sandbox.calls import Call, StandIn
from fig.sandbox.description import FAMILIES, TYPES, Description
from fig.sandbox.jail import Limits, SandboxError
from fig.sandbox.process import Process

MAX_CODE = 200_000


class _Additions(msgspec.Struct):
    moves: dict[str, MoveInfo]
    facts: dict[str, FactInfo]
    events: set[str]
    channels: dict[str, set[int]]
    pay_reasons: set[str]


# The methods that are passed in, and what each must give back. Coroutines give nothing.
_RESULTS: dict[str, Any] = {
    "rules": str,
    "norms": dict[str, str],
    "reference": Any,
    "remark": str | None,
    "needs_model": tuple[int, ...],
    "parameters": dict[str, Any],
    "extend": _Additions,
    "check": Any,
    "brief": list[Line],
    "edit_move": Move,
    "split_ask": list[list[int]] | None,
    "edit_pay": int | float,
    "edit_event": list[Event],
    "end_round": Any,
    "label": Verdict,
    "label_attempts": Verdict,
}

_loaded: dict[str, dict[str, Any]] = {}


def load(code: str, limits: Limits | None = None) -> dict[str, Any]:
    """Load untrusted games, interventions and checks, as stand-ins whose code runs in the sandbox.

    Each is registered under its name and a hash of the code, so that it displaces nothing.

    Args:
        code: The Python source that defines the classes.
        limits: Caps that replace the defaults for this code from now on.

    Returns:
        The stand-ins, by their classes' names in snake case.

    Example:
        >>> code = '''
        ... from fig.kit import Game
        ... class Gift(Game):
        ...     def rules(self):
        ...         return "Player 0 gets a point."
        ...     async def play(self, table):
        ...         table.pay(0, 1, "gift")
        ... '''
        >>> fig.start(fig.sandbox.load(code)["gift"]()).scores
        {0: 1, 1: 0}
    """
    if code not in _loaded:
        if len(code) > MAX_CODE:
            raise ConfigError(f"The code is over {MAX_CODE:,} characters.")
        process = Process(limits or Limits())
        try:
            text = Call(process, worker.describe, code).result()
            described = msgspec.json.decode(text, type=list[Description])
            made = {each.name: _stand_in(each, code, process) for each in described}
        except (SandboxError, ValueError, TypeError, LookupError, ArithmeticError) as error:
            raise ConfigError(f"The code does not load: {error}") from None
        _loaded.setdefault(code, made)
    elif limits and any(each.sandbox.limits != limits for each in _loaded[code].values()):
        process = Process(limits)
        for each in _loaded[code].values():
            each.sandbox = process
    return dict(_loaded[code])


def _stand_in(described: Description, code: str, process: Process) -> Any:
    base = FAMILIES[described.family]
    digest = sha256(code.encode(errors="surrogatepass")).hexdigest()[:12]
    members: dict[str, Any] = {
        "__module__": __name__,
        "__doc__": described.doc,
        "__annotations__": dict(StandIn.__annotations__),
        "__reduce__": lambda self: (_revive, self.recipe()),
        "_settle": model_validator(mode="after")(_settle),
        "sandboxed_code": code,
        "sandboxed_name": described.name,
        "sandbox": process,
        "id" if described.family == "game" else "kind": f"{described.name}_{digest}",
    }
    if described.family == "game":
        members |= msgspec.structs.asdict(described.traits) if described.traits else {}
        members |= {"group": "sandboxed", "setup": _setup}
    elif described.family == "intervention":
        members["adds_speech"] = described.adds_speech
    for name in described.overrides:
        if inspect.iscoroutinefunction(vars(base).get(name)):
            members[name] = _playing(name)
        elif name in _RESULTS and name in vars(base):
            members[name] = _asking(name)
        else:
            raise ConfigError(f"sandboxed code cannot override {name!r:.40}")
    for each in described.parameters:
        if each.name in members or hasattr(base, each.name) or hasattr(StandIn, each.name):
            raise ConfigError(f"the parameter name {each.name!r} is taken")
        kind: Any = int if each.name in base.model_fields else TYPES.get(each.type, JsonValue)
        if each.default is None and not each.required and (each.ge, each.le) != (None, None):
            kind = int | float | None  # a bound applies to the number and lets None by
        members["__annotations__"][each.name] = kind
        members[each.name] = Field(... if each.required else each.default, ge=each.ge, le=each.le)
    return type(base)(described.name.title().replace("_", ""), (base, StandIn), members)


def _revive(code: str, name: str, settings: str) -> Any:
    return load(code)[name](**json.loads(settings))


def _settle(self: Any) -> Any:
    Call(self.sandbox, worker.settle, *self.recipe()).result()
    return self


def _setup(self: Any, arm: str = "original") -> Setup:
    """A trace holds the code, so that it replays anywhere."""
    data = {"game": self.id, "params": self.model_dump(mode="json"), "code": [self.sandboxed_code]}
    setup: Setup = self._once(None, lambda game: Setup(game, scenario=data), self)
    return setup


def _call(self: Any, method: str, args: tuple[Any, ...]) -> Call:
    memory = args[0].memory(self) if args and isinstance(args[0], Table) else None
    return Call(self.sandbox, worker.invoke, self, method, *args, memory=memory)


def _playing(method: str) -> Callable[..., Any]:
    async def forward(self: Any, *args: Any) -> None:
        await _call(self, method, args).play()

    return forward


def _asking(method: str) -> Callable[..., Any]:
    def forward(self: Any, *args: Any) -> Any:
        result = _call(self, method, args).result()
        try:
            result = msgspec.convert(result, _RESULTS[method])
        except msgspec.ValidationError as error:
            raise SandboxError(f"{self.sandboxed_name}.{method}() is at fault: {error}") from None
        if isinstance(result, _Additions):
            return _extend(args[0], result)
        if isinstance(result, Verdict):
            cited = {each.event for each in result.evidence}
            if not cited.issubset(range(len(args[0].events))):
                raise SandboxError(f"{self.sandboxed_name} cites an event that does not exist.")
        return result

    return forward


def _extend(manifest: Manifest, additions: _Additions) -> None:
    for name, part in msgspec.structs.asdict(additions).items():
        getattr(manifest, name).update(part)
