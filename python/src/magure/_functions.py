"""A player or a facts provider, written as one function."""

import contextlib
import dataclasses
import enum
import functools
import hashlib
import inspect
import json
import numbers
import os
import pathlib
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypedDict

from ._sources import compiled


class Question(TypedDict):
    """One decision, as far as the player may see it."""

    game: str
    language: str
    kind: str
    phase: str
    state: dict[str, Any]
    options: list[str]


class _Move(TypedDict):
    move: str


class Answer(_Move, total=False):
    """A player's move, which may also be given as a bare string."""

    reason: str
    confidence: float


Facts = Mapping[str, Mapping[str, Any]]
Decider = Callable[[Question], str | Answer | Facts]


@dataclasses.dataclass(frozen=True)
class Function:
    """A function under a version of your own, in place of a digest of its source and settings."""

    function: Decider
    version: str


def with_version(function: Decider | Function) -> Function:
    """A run file refuses a player whose version has changed, and so never mixes two."""
    if isinstance(function, Function):
        return function
    return Function(function, hashlib.sha256(_definition(function)).hexdigest()[:12])


def _definition(function: Any) -> bytes:
    if isinstance(function, functools.partial):
        # An address differs from one process to the next.
        arguments = re.sub(r" at 0x[0-9a-f]+>", ">", repr((function.args, function.keywords)))
        return _definition(function.func) + arguments.encode()
    definition = function if inspect.isroutine(function) else type(function).__call__
    try:
        code = inspect.getsource(definition).encode()
    except OSError, TypeError:  # typed at the prompt
        code = compiled(definition.__code__)
    settings = (f"{name}={value!r}" for name, value in _bound(function) if _is_setting(value))
    return code + "\n".join(sorted(settings)).encode()


def _bound(function: Any) -> Iterator[tuple[str, object]]:
    """Its defaults, the variables that it closes over, and the fields of its object."""
    for name, parameter in inspect.signature(function).parameters.items():
        yield name, parameter.default
    for place, cell in enumerate(getattr(function, "__closure__", None) or ()):
        with contextlib.suppress(ValueError):  # yet to be assigned
            yield str(place), cell.cell_contents
    owner = getattr(function, "__self__", function)
    for name in (*getattr(owner, "__dict__", ()), *getattr(owner, "__slots__", ())):
        yield name, getattr(owner, name, None)


def _is_setting(value: object) -> bool:
    """A list, a dict or an object may change during play, so it is left to _sources."""
    if isinstance(value, tuple):
        return all(map(_is_setting, value))
    return isinstance(value, numbers.Number | str | enum.Enum | pathlib.PurePath)


def as_json(value: Any) -> Any:
    """NumPy's and PyTorch's numbers are what a model's code tends to return."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")


def reply_to(function: Decider, line: str | bytes) -> str:
    reply = function(json.loads(line))
    if not isinstance(reply, str | Mapping):
        raise TypeError(f"{function} returned {reply!r}, not a string or a dict")
    body = {"move": reply} if isinstance(reply, str) else dict(reply)
    return json.dumps(body, allow_nan=False, default=as_json) + "\n"


def serve(function: Decider) -> None:
    """Makes this script an engine that speaks jsonl, or a facts_command."""
    replies = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            replies.write(reply_to(function, line))
            replies.flush()
