"""Digests of all that a function uses: its helpers, and the values of its globals and variables."""

import contextlib
import dis
import enum
import functools
import hashlib
import inspect
import numbers
import pathlib
import re
import sys
import sysconfig
import types
from collections.abc import Iterator, Mapping
from typing import Any

DEEPEST = 8
_PLAIN = (numbers.Number, str, bytes, enum.Enum, pathlib.PurePath, range, re.Pattern, type(None))
_INSTALLED = tuple(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib"))

# A cache or a log changes during play, which is no edit. For each source, this maps
# the digest that a run left to the one that the run began with.
_before_play: dict[tuple[str, str], str] = {}


def sources(function: object) -> dict[str, str]:
    """A digest for each name that the function reaches, as it was before any run changed it."""
    return {
        name: _before_play.get((name, digest), digest)
        for name, digest in _Walk(function).digests.items()
    }


def note_play(function: object, before: Mapping[str, str]) -> None:
    """Takes whatever has changed since `before` for the work of a run."""
    for name, digest in _Walk(function).digests.items():
        if before.get(name, digest) != digest:
            _before_play[name, digest] = before[name]


def compiled(code: types.CodeType) -> bytes:
    """Leaves out line numbers, which differ each time that a function is typed."""
    parts = [
        compiled(part) if isinstance(part, types.CodeType) else repr(part).encode()
        for part in (*code.co_consts, code.co_names)
    ]
    return code.co_code + b"".join(parts)


def _is_own(value: object) -> bool:
    """Whether a module, function or class is the user's, and not part of a library."""
    if isinstance(value, types.FunctionType):
        path = value.__code__.co_filename
    else:
        module = value if inspect.ismodule(value) else sys.modules.get(value.__module__)
        path = getattr(module, "__file__", None) or ""
        if not path:  # built in, or else typed at the prompt
            return getattr(module, "__name__", "__main__") == "__main__"
    return not path.startswith((*_INSTALLED, "<frozen")) and "-packages/" not in path


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for part in code.co_consts:
        if isinstance(part, types.CodeType):
            yield from _instructions(part)


def _hash(*parts: str | bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part.encode(errors="replace") if isinstance(part, str) else part)
        digest.update(b"\0")
    return digest.hexdigest()[:12]


class _Walk:
    """Names get digests of their own, so that a refusal can say which one changed."""

    def __init__(self, function: object) -> None:
        self.digests: dict[str, str] = {}
        self._named: set[tuple[str, int]] = set()
        self._known: dict[int, tuple[object, str]] = {}  # keeps each value, lest its id be reused
        self._pending: list[tuple[str, object]] = [("function", function)]
        while self._pending:
            name, value = self._pending.pop()
            self.digests[name] = _hash(self.digests.get(name, ""), self._digest(value, 0))

    def _name(self, name: str, value: object) -> None:
        if (name, id(value)) not in self._named:
            self._named.add((name, id(value)))
            self._pending.append((name, value))

    def _digest(self, value: Any, depth: int) -> str:
        if isinstance(value, _PLAIN):
            return repr(value)
        if id(value) not in self._known and depth < DEEPEST:
            self._known[id(value)] = (value, "itself")
            self._known[id(value)] = (value, _hash(*self._parts(value, depth + 1)))
        return self._known.get(id(value), (value, "deep"))[1]

    def _parts(self, value: Any, depth: int) -> Iterator[str | bytes]:
        each = functools.partial(self._digest, depth=depth)
        yield type(value).__name__
        if isinstance(value, dict | types.MappingProxyType):
            yield from (each(key) + each(item) for key, item in list(value.items()))
        elif isinstance(value, set | frozenset):
            yield from sorted(map(each, list(value)))
        elif isinstance(value, list | tuple):
            yield from map(each, list(value))
        elif isinstance(value, functools.partial):
            yield from map(each, (value.func, value.args, value.keywords))
        elif isinstance(value, types.MethodType):
            yield from map(each, (value.__func__, value.__self__))
        elif isinstance(value, property):
            yield each(value.fget)
        elif isinstance(value, types.FunctionType) and _is_own(value):
            yield from self._function_parts(value, depth)
        elif isinstance(value, type) and _is_own(value):
            yield from map(each, value.__bases__)
            for name, member in vars(value).items():
                if not name.startswith("__") or name in ("__init__", "__call__"):
                    yield name + each(member)
        elif isinstance(value, type | types.ModuleType):
            yield value.__name__
        elif (wrapped := getattr(value, "__wrapped__", None)) is not None:  # as by functools.cache
            yield each(wrapped)
        elif inspect.isroutine(value):
            yield getattr(value, "__name__", "")
        else:
            yield from self._object_parts(value, depth)

    def _object_parts(self, value: Any, depth: int) -> Iterator[str | bytes]:
        """Of a library's object only its numbers count: the rest is sockets, locks and the like."""
        if hasattr(value, "tobytes"):  # an array
            yield value.tobytes()
        elif hasattr(value, "detach"):  # a tensor
            with contextlib.suppress(Exception):
                yield value.detach().cpu().float().numpy().tobytes()
        elif _is_own(type(value)) or isinstance(value, types.SimpleNamespace):
            self._name(type(value).__name__, type(value))
            for name in (*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())):
                self._name(f"{type(value).__name__}.{name}", getattr(value, name, None))
        if callable(getattr(type(value), "state_dict", None)):  # a neural net
            yield self._digest(dict(value.state_dict()), depth)

    def _function_parts(self, function: types.FunctionType, depth: int) -> Iterator[str | bytes]:
        code = function.__code__
        steps = list(_instructions(code))
        # Unlike the source, this is what runs, and no comment is part of it.
        yield from (step.opname + self._argument(step, depth) for step in steps)
        yield self._digest((function.__defaults__, function.__kwdefaults__), depth)
        names = [step.argval for step in steps if step.opcode in dis.hasname]
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):  # yet to be assigned
                self._follow(name, cell.cell_contents, names)
        for step in steps:
            if step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
                self._follow(step.argval, function.__globals__[step.argval], names)

    def _argument(self, step: dis.Instruction, depth: int) -> str:
        is_code = isinstance(step.argval, types.CodeType)
        return "" if is_code else self._digest(step.argval, depth)

    def _follow(self, name: str, value: object, attributes: list[str]) -> None:
        self._name(name, value)
        if inspect.ismodule(value) and _is_own(value) and name.count(".") < DEEPEST:
            for attribute in dict.fromkeys(attributes):
                if attribute in vars(value):
                    self._follow(f"{name}.{attribute}", vars(value)[attribute], attributes)
