"""Lets the magure program call functions that live in this process, as a notebook's do."""

import contextlib
import os
import shlex
import socket
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ._functions import Decider, Function, reply_to, with_version
from ._sources import note_play, sources

# Found on PATH, so that the run file names no temporary path and a later call can go on with it.
LAUNCHER = "magure-python"


def is_function(value: object) -> bool:
    return callable(value) or isinstance(value, Function)


class Host:
    """Answers for an experiment's functions, each of which is called once at a time."""

    def __init__(self) -> None:
        self.failure: BaseException | None = None
        self.on_failure: Callable[[], None] = lambda: None
        self._functions: dict[str, tuple[Decider, threading.Lock]] = {}
        self._sources: dict[str, dict[str, str]] = {}
        self._locks: dict[int, threading.Lock] = {}

    def adopt(self, name: str, player: Any) -> Any:
        """The player as an experiment file would have it, with commands for its functions."""
        if is_function(player):
            player = {"command": player}
        if not isinstance(player, Mapping):
            return player
        spec = dict(player)
        for key, value in player.items():
            if key in ("first", "then"):
                spec[key] = self.adopt(f"{name}.{key}", value)
            elif key == "command" and is_function(value):
                spec = {"protocol": "jsonl", "concurrency": 1, **spec}
                spec[key] = self._command(name, value)
                spec["sources"] = {**self._sources_of(name, value), **player.get("sources", {})}
            elif key == "facts_command" and is_function(value):
                spec[key] = self._command(f"{name}.facts", value)
                found = self._sources_of(f"{name}.facts", value)
                spec["sources"] = {**found, **player.get("sources", {})}
        return spec

    def _sources_of(self, name: str, value: Decider | Function) -> dict[str, str]:
        if isinstance(value, Function):  # its version says it all
            return {}
        self._sources[name] = sources(value)
        return self._sources[name]

    def _command(self, name: str, value: Decider | Function) -> list[str]:
        versioned = with_version(value)
        lock = self._locks.setdefault(id(versioned.function), threading.Lock())
        self._functions[name] = (versioned.function, lock)
        return [LAUNCHER, name, versioned.version]

    @contextlib.contextmanager
    def serving(self) -> Iterator[dict[str, str]]:
        """Gives the environment in which magure finds the functions."""
        with (
            tempfile.TemporaryDirectory(prefix="magure-") as folder,
            socket.socket(socket.AF_UNIX) as listener,
        ):
            address = os.path.join(folder, "socket")
            relay = [sys.executable, "-IS", str(Path(__file__).with_name("_relay.py")), address]
            launcher = Path(folder, LAUNCHER)
            launcher.write_text(f'#!/bin/sh\nexec {shlex.join(relay)} "$@"\n')
            launcher.chmod(0o700)
            listener.bind(address)
            listener.listen()
            done = threading.Event()
            accepting = threading.Thread(target=self._accept, args=(listener, done), daemon=True)
            accepting.start()
            try:
                yield {**os.environ, "PATH": os.pathsep.join([folder, *os.get_exec_path()])}
            finally:
                done.set()
                with socket.socket(socket.AF_UNIX) as last:  # macOS cannot shut a listener down
                    last.connect(address)
                    accepting.join()
                for name, before in self._sources.items():
                    note_play(self._functions[name][0], before)

    def _accept(self, listener: socket.socket, done: threading.Event) -> None:
        while not done.is_set():
            connection, _ = listener.accept()
            threading.Thread(target=self._answer, args=(connection,), daemon=True).start()

    def _answer(self, connection: socket.socket) -> None:
        with contextlib.suppress(OSError), connection, connection.makefile("rb") as lines:
            name = lines.readline().decode().removesuffix("\n")
            for line in lines:
                reply = self._reply(name, line)
                if reply is None:
                    return
                connection.sendall(reply.encode())

    def _reply(self, name: str, line: bytes) -> str | None:
        function, lock = self._functions[name]
        with lock:
            try:
                return reply_to(function, line) if self.failure is None else None
            except BaseException as error:
                if self.failure is None:
                    self.failure = error
                    self.on_failure()
                return None
