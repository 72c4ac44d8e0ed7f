"""A digest of a user's code, which changes when the code is edited and not when it is run."""

import ast
import dis
import linecache
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from hashlib import blake2b
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from fig.core.config import Config

_LIBRARIES = {"fig", "pydantic", *sys.stdlib_module_names}
_INSTALLED = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_LOOK_UPS = ("LOAD_ATTR", "LOAD_METHOD")
_CONSTRUCTORS = ("__init__", "__post_init__")
_COSMETIC = ("annotation", "returns", "decorator_list", "type_comment", "kind")


def is_users(thing: object) -> bool:
    """Whether a class or function comes from outside fig and what fig is built on."""
    return str(getattr(thing, "__module__", "")).partition(".")[0] not in _LIBRARIES


def _is_project_code(thing: object) -> bool:
    """Whether a module, class or function is from the user's own files, and not installed."""
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    file = getattr(sys.modules.get(str(name)), "__file__", None) or ""
    installed = file.startswith(_INSTALLED) or "site-packages" in file
    return bool(file) and not installed and str(name).partition(".")[0] not in _LIBRARIES


def source_digest(*things: object) -> str:
    """Of functions, classes or callable objects, with the helpers and constants that they name.

    State does not count: lists, dicts, other objects, and any name that the code assigns to.
    """
    reader = _Reader()
    for thing in things:
        reader.read(thing)
    values = [each for each in reader.values if each[0] not in reader.assigned]
    return blake2b(ascii([reader.code, values]).encode(), digest_size=8).hexdigest()


class _Reader:
    def __init__(self) -> None:
        self.code: list[object] = []
        self.values: list[tuple[str, str]] = []
        self.assigned: set[str] = set()
        self._seen: dict[int, object] = {}

    def read(self, thing: Any) -> None:
        if id(thing) in self._seen:
            return
        self._seen[id(thing)] = thing
        if isinstance(thing, partial):
            self.read(thing.func)
            self._bind({str(i): each for i, each in enumerate(thing.args)} | thing.keywords, "=")
        elif isinstance(thing, MethodType):
            self.read(thing.__func__)
            self.read(thing.__self__)
        elif isinstance(thing, FunctionType) and is_users(thing):
            self._function(thing)
        elif isinstance(thing, type):
            for base in filter(is_users, thing.__mro__):
                self._attributes(vars(base))
        elif is_users(type(thing)):
            self.read(type(thing))
            self._attributes(getattr(thing, "__dict__", {}))
        elif hasattr(thing, "__wrapped__"):
            self.read(thing.__wrapped__)
        else:
            self.code.append(getattr(thing, "__qualname__", type(thing).__qualname__))

    def _function(self, function: FunctionType) -> None:
        code = function.__code__
        self.code.append(_syntax(code) or _bytecode(code))
        defaults = {str(i): each for i, each in enumerate(function.__defaults__ or ())}
        self._bind(defaults | (function.__kwdefaults__ or {}), "=")
        named = {}
        value: object = None  # what the step before has loaded, in which this one may look
        for step in (step for each in _nested(code) for step in dis.get_instructions(each)):
            in_own_module = isinstance(value, ModuleType) and _is_project_code(value)
            names = vars(value) if in_own_module and step.opname in _LOOK_UPS else {}
            names = function.__globals__ if step.opname == "LOAD_GLOBAL" else names
            value = names.get(step.argval) if names else None
            if names and step.argval in names:
                beside = getattr(value, "__module__", "") == function.__module__
                if not callable(value) or beside or _is_project_code(value):
                    named[step.argval] = value
            elif step.opname == "STORE_ATTR" and code.co_name not in _CONSTRUCTORS:
                self.assigned.add(f".{step.argval}")
            elif step.opname == "STORE_GLOBAL" or (
                step.opname == "STORE_DEREF" and step.argval in code.co_freevars
            ):
                self.assigned.add(step.argval)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # not yet given a value
                named[name] = cell.cell_contents
        self._bind(named)

    def _attributes(self, members: Mapping[str, object]) -> None:
        # Python's own entries, such as __doc__ and __firstlineno__, say nothing of behaviour.
        self._bind({n: v for n, v in members.items() if callable(v) or n[:2] != "__"}, ".")

    def _bind(self, named: Mapping[str, Any], prefix: str = "") -> None:
        for name, value in sorted(named.items()):
            if (text := _plain(value)) is not None:
                self.values.append((prefix + name, text))
            elif isinstance(value, property):
                self.read(value.fget)
            elif isinstance(value, cached_property):
                self.read(value.func)
            elif callable(value) or isinstance(value, classmethod):
                self.read(value)


def _plain(value: object) -> str | None:
    """An immutable value as text that is the same in every process."""
    if value is None or type(value) in (bool, int, float, complex, str, bytes):
        return ascii(value)
    if isinstance(value, tuple | frozenset):
        items = [_plain(each) or "?" for each in value]
        return f"({','.join(items if isinstance(value, tuple) else sorted(items))})"
    return None


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _bytecode(code: CodeType) -> object:
    """For code with no source at hand. It holds for one version of Python."""
    return [
        (each.co_code, each.co_names, [_plain(constant) for constant in each.co_consts])
        for each in _nested(code)
    ]


def _syntax(code: CodeType) -> object:
    """The tree of a function, with the assignments of its class, if its source is at hand."""
    linecache.checkcache(code.co_filename)
    compiled, definitions = _parse("".join(linecache.getlines(code.co_filename)))
    if code not in compiled:  # the file has been edited since it was loaded
        return None
    spans = [(line, start) for line, _, start, end in code.co_positions() if line and end]
    for node, parent in definitions.get(code.co_firstlineno, ()):
        if isinstance(node, ast.Lambda):  # several can share a line
            first = (node.body.lineno, node.body.col_offset)
            last = (node.body.end_lineno, node.body.end_col_offset)
            if spans and first <= max(spans) <= last and code.co_name == "<lambda>":
                return _tree(node)
        elif node.name == code.co_name:
            members = parent.body if isinstance(parent, ast.ClassDef) else []
            settings = [each for each in members if isinstance(each, ast.Assign | ast.AnnAssign)]
            return _tree([node.args, node.body, settings])
    return None


@lru_cache(maxsize=64)
def _parse(source: str) -> tuple[set[CodeType], dict[int, list[tuple[Any, ast.AST]]]]:
    """A file's code objects, and its functions with their parents by first line, inner first."""
    try:
        module = ast.parse(source)
        compiled = set(_nested(compile(module, "", "exec", dont_inherit=True)))
    except SyntaxError:
        return set(), {}
    definitions: dict[int, list[tuple[Any, ast.AST]]] = {}
    for parent in ast.walk(module):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
                line = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
                definitions.setdefault(line, []).insert(0, (node, parent))
    return compiled, definitions


def _tree(node: object) -> object:
    """Without docstrings, annotations, or the empty fields that new versions of Python add."""
    if isinstance(node, list):
        return [
            _tree(each)
            for each in node
            if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
        ]
    if not isinstance(node, ast.AST):
        return node
    fields = [
        (n, v) for n, v in ast.iter_fields(node) if n not in _COSMETIC and v not in (None, [])
    ]
    return type(node).__name__, [(name, _tree(value)) for name, value in fields]


def users_code(*parts: object) -> list[str]:
    """A digest for each class that is not fig's own, among these settings and those inside them."""
    return [source_digest(each) for each in dict.fromkeys(_classes(parts)) if is_users(each)]


def _classes(value: object) -> Iterator[type]:
    if isinstance(value, Config):
        yield type(value)
        yield from _classes([getattr(value, name) for name in type(value).model_fields])
    elif isinstance(value, Mapping | list | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _classes(each)
