"""Runs the magure program."""

import collections
import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO

from ._installed import PROGRAM, with_carried_files
from ._notebook import progress_display

STOPPED_STATUSES = (3, 130)
QUOTED_LINES = 20


class MagureError(Exception):
    """The program failed or refused its input. The message is its own."""


class Stopped(MagureError):
    """A run stopped early, and the same call goes on with it."""


def find_program() -> str:
    name = os.environ.get("MAGURE") or (str(PROGRAM) if PROGRAM.exists() else "magure")
    found = shutil.which(name)
    if found is None:
        raise MagureError(f"cannot find {name}; put magure on PATH, or its path in MAGURE")
    return found


@contextlib.contextmanager
def _stopping_with_us(child: subprocess.Popen[str]) -> Iterator[None]:
    """If we are killed, it must stop spending. The shell sees its input end, and tells it to."""
    watch = ["/bin/sh", "-c", f"read line; kill {child.pid}"]
    with subprocess.Popen(watch, stdin=subprocess.PIPE, start_new_session=True) as shell:
        try:
            yield
        finally:
            shell.kill()


class Process:
    """One command, under way."""

    def __init__(
        self, arguments: Sequence[str], text: str = "", environment: Mapping[str, str] | None = None
    ) -> None:
        self._arguments = [find_program(), *arguments]
        self._text = text
        self._environment = with_carried_files(environment or os.environ)
        self._child: subprocess.Popen[str] | None = None

    def interrupt(self) -> None:
        """As Ctrl-C: calls in flight finish and are stored."""
        if self._child is not None:
            self._child.send_signal(signal.SIGINT)

    def finish(self, *, progress: bool = False) -> str:
        """Runs it to its end and returns its standard output."""
        return "".join(self.lines(progress=progress))

    def lines(self, *, progress: bool = False) -> Iterator[str]:
        """The same a line at a time, since an export may be gigabytes long."""
        with (
            tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
            progress_display() if progress else contextlib.nullcontext(lambda _: None) as show,
        ):
            status, message = self._wait(output, show)
            if status != 0:
                error = Stopped if status in STOPPED_STATUSES else MagureError
                raise error(message or f"magure ended with status {status}")
            output.seek(0)
            yield from output

    def _wait(self, output: IO[str], show: Callable[[str], object]) -> tuple[int, str]:
        # In a session of its own it hears of each Ctrl-C once, in a terminal as in a notebook. A
        # second one would make it give up paid calls.
        self._child = subprocess.Popen(
            self._arguments,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.PIPE,
            env=self._environment,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        with self._child, _stopping_with_us(self._child):
            try:
                message = self._talk(self._child, show)
            except BaseException:
                self._wind_down(self._child)
                raise
        return self._child.returncode, message

    def _talk(self, child: subprocess.Popen[str], show: Callable[[str], object]) -> str:
        assert child.stdin is not None and child.stderr is not None
        lines: collections.deque[str] = collections.deque(maxlen=QUOTED_LINES)
        with contextlib.suppress(BrokenPipeError), child.stdin:
            child.stdin.write(self._text)
        for line in child.stderr:
            show(line)
            if line.startswith("magure: "):
                lines.clear()
            lines.append(line.removeprefix("magure: "))
        return "".join(lines).strip()

    def _wind_down(self, child: subprocess.Popen[str]) -> None:
        while child.poll() is None:
            self.interrupt()
            with contextlib.suppress(KeyboardInterrupt):
                child.wait()
