"""Runs experiments and reads run files."""

import dataclasses
import functools
import io
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from ._functions import as_json
from ._host import LAUNCHER, Host, is_function
from ._notebook import opening_of
from ._program import MagureError, Process

SHARED_NUMBERS = 1 << 16

Row = dict[str, Any]
PathName = str | os.PathLike[str]


@dataclasses.dataclass(frozen=True)
class Run:
    """A run file or a probe's, finished or not. `pandas.DataFrame` takes each list of rows."""

    path: PathName

    def report(self, *, positions: bool = True) -> dict[str, Any]:
        """A probe's `positions` take far more time and memory than the rest of its report."""
        flags = [] if positions else ["--no-positions"]
        return _read_json(self._reader("report", "json", *flags))

    def text(self, format: str = "text") -> str:
        """The whole report as text, markdown, csv or html."""
        return self._reader("report", format, "--all").finish()

    def players(self) -> list[Row]:
        return [_flat(row) for row in self.report(positions=False)["players"]]

    def comparisons(self) -> list[Row]:
        return [_flat(row) for row in self.report(positions=False)["comparisons"]]

    def games(self) -> list[Row]:
        """A row for each seat of each finished game."""
        return list(self.rows("games"))

    def decisions(self) -> list[Row]:
        """The rows of `magure export --format decisions`. A probe has one for each answer."""
        return list(self.rows("decisions"))

    def rows(self, format: Literal["games", "decisions"]) -> Iterator[Row]:
        """The same rows one at a time, for a file whose rows would fill the memory."""
        return map(json.loads, self._reader("export", format).lines())

    def _repr_html_(self) -> str:
        return opening_of(self._reader("report", "html", "--no-positions").finish())

    def _reader(self, command: str, format: str, *flags: str) -> Process:
        return Process([command, os.path.abspath(self.path), f"--format={format}", *flags])


class Comparison(dict[str, Any]):
    """The JSON report of `magure compare`, which a notebook shows as its verdicts and chart."""

    def __init__(self, report: Mapping[str, Any], paths: Sequence[str]) -> None:
        super().__init__(report)
        self._paths = paths

    def _repr_html_(self) -> str:
        return opening_of(Process(["compare", *self._paths, "--format=html"]).finish())


def _share_strings(row: Row) -> Row:
    for key, value in row.items():
        if type(value) is str:
            row[key] = sys.intern(value)
    return row


def _read_json(process: Process) -> Row:
    """Indentation is half of the text, and most numbers and strings recur."""
    with io.StringIO() as compact:
        compact.writelines(line.strip(" \n") for line in process.lines())
        text = compact.getvalue()
    read: Row = json.loads(
        text, parse_float=functools.lru_cache(SHARED_NUMBERS)(float), object_hook=_share_strings
    )
    return read


def _flat(row: Row, prefix: str = "") -> Row:
    flat: Row = {}
    for key, value in row.items():
        flat |= (
            _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return flat


def _flag(name: str, value: object) -> str:
    flag = "--" + name.replace("_", "-")
    return f"{flag}={json.dumps(value) if isinstance(value, bool) else value}"


def run(
    experiment: Mapping[str, Any] | PathName,
    out: PathName,
    *,
    progress: bool = True,
    anyway: bool = False,
    **flags: str | float | None,
) -> Run:
    """Plays an experiment into the run file `out`, or goes on with it.

    In a dict, a function may stand for a player, a `command` or a `facts_command`; an exception
    in it stops the run and is raised here. `flags` are those of `magure run`, such as `games`.
    """
    return _carry_out("run", experiment, out, progress, anyway, flags)


def rate(
    experiment: Mapping[str, Any] | PathName,
    out: PathName,
    *,
    progress: bool = True,
    anyway: bool = False,
    **flags: str | float | None,
) -> Run:
    """Rates an experiment's players, as `run` plays them. `flags` include `count` and `seed`."""
    return _carry_out("rate", experiment, out, progress, anyway, flags)


def probe(
    experiment: Mapping[str, Any] | PathName,
    out: PathName,
    positions: PathName | None = None,
    *,
    progress: bool = True,
    anyway: bool = False,
    **flags: str | float | None,
) -> Run:
    """Puts `positions` to an experiment's players: "generate", a run file, or typed positions.

    Without them it goes on with those in `out`. `flags` are such as `count` and `where`.
    """
    source = None if positions is None else os.fspath(positions)
    return _carry_out("probe", experiment, out, progress, anyway, {"positions": source, **flags})


def compare(old: Run | PathName, new: Run | PathName) -> Comparison:
    """The JSON report of `magure compare`, for two runs or two probes."""
    paths = [os.path.abspath(each.path if isinstance(each, Run) else each) for each in (old, new)]
    return Comparison(_read_json(Process(["compare", *paths, "--format=json"])), paths)


def _carry_out(
    command: str,
    experiment: Mapping[str, Any] | PathName,
    out: PathName,
    progress: bool,
    anyway: bool,
    flags: Mapping[str, str | float | None],
) -> Run:
    host = Host()
    source, text = "/dev/stdin", ""
    if isinstance(experiment, Mapping):
        text = _written(experiment, host)
    else:
        source = os.path.abspath(experiment)
    arguments = [command, source, f"--out={os.path.abspath(out)}", *["--anyway"] * anyway]
    arguments += [_flag(name, value) for name, value in flags.items() if value is not None]
    with host.serving() as environment:
        process = Process(arguments, text, environment)
        host.on_failure = process.interrupt
        try:
            process.finish(progress=progress)
        except MagureError as error:
            if host.failure is None:
                raise type(error)(_in_our_terms(str(error))) from None
    if host.failure is not None:
        raise host.failure
    return Run(Path(out).absolute())


def _in_our_terms(message: str) -> str:
    """The program takes a dict for a file, and a function for a command."""
    message = re.sub(r"^/dev/stdin(:\d+)*: ", "", message)
    changed = re.search(rf'\["{LAUNCHER}",".*?",("[^"]*")\] ->', message)
    if changed is not None:
        message += (
            f"\nIf it is still the same player, pass magure.Function(function, {changed[1]})."
        )
    elif edit := re.search(r'"accept_edit: (\w+)"', message):
        message += f'\nFor a function, write {{"command": function, "accept_edit": "{edit[1]}"}}.'
    return message


def _written(experiment: Mapping[str, Any], host: Host) -> str:
    """As JSON, which magure reads as the YAML that it also is."""
    players = experiment.get("players")
    if isinstance(players, Mapping):
        adopted = {name: host.adopt(name, player) for name, player in players.items()}
        experiment = {**experiment, "players": adopted}
    elif isinstance(players, list | tuple) and any(map(is_function, players)):
        raise TypeError('a function needs a name: write players as {"NAME": function, ...}')
    return json.dumps(experiment, indent=1, ensure_ascii=False, default=as_json)
