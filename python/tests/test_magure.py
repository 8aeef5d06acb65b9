import array
import dataclasses
import functools
import http.server
import json
import os
import select
import signal
import subprocess
import sys
import threading
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import magure
import pytest
from magure._program import find_program


def first(question: magure.Question) -> str:
    return question["options"][0]


def nth(index: int, question: magure.Question) -> str:
    return question["options"][index]


def against_greedy(player: object, game: str = "othello") -> dict[str, Any]:
    return {"game": game, "games": 2, "players": {"私 🀄": player, "greedy": "greedy"}}


def moves(run: magure.Run) -> list[tuple[int, int, str]]:
    return [(row["game"], row["turn"], row["move"]) for row in run.decisions()]


def test_a_closure_plays_and_its_answers_come_back_as_rows() -> None:
    said = []

    def last(question: magure.Question) -> magure.Answer:
        said.append(question["options"][-1])
        return {"move": said[-1], "reason": "a\u2028b", "confidence": 0.5}

    run = magure.run(against_greedy(last), "run.db")
    mine = [row for row in run.decisions() if row["player"] == "私 🀄"]
    assert sorted(row["move"] for row in mine) == sorted(said)
    assert {(row["reason"], row["confidence"]) for row in mine} == {("a\u2028b", 0.5)}
    assert [(row["game"], row["seat"]) for row in run.games()] == [(1, 0), (1, 1), (2, 0), (2, 1)]
    assert [row["wins"] + row["draws"] + row["losses"] for row in run.players()] == [2, 2]
    assert run.comparisons()[0]["verdict"] == "undecided"
    assert "Othello" in run.text("markdown")


def test_a_mahjong_player_sees_only_its_own_hand() -> None:
    def peek(question: magure.Question) -> str:
        state = question["state"]
        assert [i for i, seat in enumerate(state["seats"]) if "hand" in seat] == [state["seat"]]
        return first(question)

    run = magure.run(against_greedy(peek, "mahjong"), "run.db")
    assert run.players()[0]["invalid_answers"] == 0
    assert "placement.raw.mean" in run.players()[0]


def test_a_script_serves_the_same_player_from_a_file() -> None:
    Path("bot.py").write_text(
        "import magure\nmagure.serve(lambda q: print({}) or q['options'][0])\n"
    )
    player = {"command": [sys.executable, Path("bot.py")], "protocol": "jsonl"}
    Path("run.yaml").write_text(
        json.dumps(against_greedy(player), default=str, ensure_ascii=False), encoding="utf-8"
    )
    expected = moves(magure.run(against_greedy(first), "function.db"))
    assert moves(magure.run("run.yaml", "file.db")) == expected
    assert moves(magure.run(against_greedy(player), "dict.db")) == expected


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_a_failure_or_ctrl_c_is_raised_and_the_run_goes_on(error: type[BaseException]) -> None:
    calls = []

    def flaky(question: magure.Question) -> str:
        calls.append(question)
        if len(calls) == 10 and error is KeyboardInterrupt:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        elif len(calls) == 10:
            raise error
        return first(question)

    with pytest.raises(error):
        magure.run(against_greedy(flaky), "run.db", games=4)
    assert not magure.Run("run.db").report()["complete"]
    run = magure.run(against_greedy(flaky), "run.db", games=4)
    player = run.players()[0]
    answered = len(calls) - (error is ZeroDivisionError)
    assert answered == player["calls"] - player["failed_calls"]  # none was asked twice
    assert moves(run) == moves(magure.run(against_greedy(first), "calm.db", games=4))


def test_a_function_that_returns_nothing_is_an_error_not_a_loss() -> None:
    with pytest.raises(TypeError, match="returned None"):
        magure.run(against_greedy(lambda _: None), "run.db")


def test_a_changed_function_is_refused_unless_it_keeps_its_version() -> None:
    magure.run(against_greedy(functools.partial(nth, 0)), "run.db")
    with pytest.raises(magure.MagureError, match="command"):
        magure.run(against_greedy(functools.partial(nth, -1)), "run.db")

    with pytest.raises(magure.Stopped, match="^paused after 2 of 4"):
        magure.run(against_greedy(magure.Function(first, "1")), "b.db", games=4, pause_after=2)
    mended = magure.Function(functools.partial(nth, 0), "1")
    assert magure.run(against_greedy(mended), "b.db", games=4).report()["complete"]


@dataclasses.dataclass
class Nth:
    index: int

    def __call__(self, question: magure.Question) -> str:
        return question["options"][self.index]


@pytest.mark.parametrize(
    "make",
    [
        Nth,
        lambda i: Nth(i).__call__,
        lambda i: lambda q: nth(i, q),
        lambda i: lambda q, j=i: nth(j, q),
    ],
    ids=["object", "method", "closure", "default"],
)
def test_another_setting_never_gets_the_old_results(make: Callable[[int], Any]) -> None:
    magure.run(against_greedy(make(0)), "run.db")
    magure.run(against_greedy(make(0)), "run.db")
    with pytest.raises(magure.MagureError, match="magure.Function") as refusal:
        magure.run(against_greedy(make(-1)), "run.db")
    version = str(refusal.value).split('"')[-2]
    magure.run(against_greedy(magure.Function(make(-1), version)), "run.db")


BOT = """
SETTINGS = {"index": 0}
DEPTH = 1
seen = []
def pick(options):
    return options[SETTINGS["index"] * DEPTH]
class Chooser:
    def choose(self, options):
        return pick(helpers.order(options))
def bot(question):
    seen.append(question)
    return Chooser().choose(question["options"])
"""


def load_bot(source: str, helper: str = "sorted(options)") -> Callable[..., str]:
    helpers = types.ModuleType("helpers")
    helpers.__file__ = "helpers.py"
    exec(f"def order(options): return {helper}", vars(helpers))
    scope = {"__name__": "__main__", "helpers": helpers}
    exec(source, scope)
    return scope["bot"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("DEPTH", "DEPTH = 1", "DEPTH = 2"),
        ("SETTINGS", '"index": 0', '"index": -1'),
        ("pick", "* DEPTH", "- DEPTH"),
        ("Chooser", "order(options))", "order(options[1:]))"),
        ("helpers.order", "sorted(options)", "sorted(options)[::-1]"),
    ],
)
def test_an_edited_global_or_helper_is_refused(name: str, old: str, new: str) -> None:
    bot = load_bot(BOT)
    magure.run(against_greedy(bot), "run.db")
    magure.run(against_greedy(bot), "run.db", games=4)  # `seen` has grown
    magure.run(against_greedy(load_bot("# a comment" + BOT)), "run.db")

    edited = load_bot(BOT.replace(old, new), "sorted(options)".replace(old, new))
    with pytest.raises(magure.MagureError, match=f"sources: {name} changed") as refusal:
        magure.run(against_greedy(edited), "run.db")
    code = str(refusal.value).split('"')[-2]
    magure.run(against_greedy({"command": edited, "accept_edit": code}), "run.db")


def test_a_run_goes_on_with_an_argument_made_anew() -> None:
    def with_model(model: object, question: magure.Question) -> str:
        return first(question)

    before, after = (functools.partial(with_model, object()) for _ in range(2))
    magure.run(against_greedy(before), "run.db")
    assert magure.run(against_greedy(after), "run.db", games=4).report()["games"] == 4


class Chat(http.server.BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"choices": [{"message": {"content": "no idea"}}]}')


@pytest.fixture
def chat_url() -> Iterator[str]:
    with http.server.HTTPServer(("127.0.0.1", 0), Chat) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def test_a_function_gives_a_model_facts(chat_url: str) -> None:
    def facts(question: magure.Question) -> magure.Facts:
        return {move: {"column_name": move[0]} for move in question["options"]}

    player = {"model": "openai/m", "base_url": chat_url, "method": "computed"}
    run = magure.run(against_greedy({**player, "facts_command": facts}), "run.db")
    assert "column_name" in run.decisions()[0]["calls"][-1]["request"]


def test_a_dict_is_read_and_refused_in_its_own_terms() -> None:
    uma = array.array("i", [15, 5, -5, -15])  # has tolist(), as NumPy's numbers do
    run = magure.run({**against_greedy("random", "mahjong"), "rules": {"uma": uma}}, "run.db")
    assert run.report()["conditions"]["experiment"]["rules"]["uma"] == list(uma)
    with pytest.raises(magure.MagureError, match='^unknown key "gmes"'):
        magure.run({**against_greedy("random"), "gmes": 2}, "b.db")
    with pytest.raises(TypeError, match="needs a name"):
        magure.run({"game": "othello", "players": [first, "greedy"]}, "b.db")


def test_errors_are_the_programs_own(monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(magure.MagureError, match="did you mean"):
        magure.run(against_greedy("gredy"), "run.db")
    with pytest.raises(magure.MagureError, match="absent.db"):
        magure.Run("absent.db").games()
    monkeypatch.setenv("MAGURE", "/absent/magure")
    with pytest.raises(magure.MagureError, match="cannot find"):
        magure.Run("run.db").report()


def test_a_probe_gives_a_row_for_each_answer() -> None:
    flags: dict[str, Any] = {"count": 10, "where": "empties=8"}
    old = magure.probe(against_greedy(first), "old.db", "generate", **flags)
    rows = [row for row in old.decisions() if row["player"] == "私 🀄"]

    assert [row["position"] for row in rows] == list(range(1, 11))
    for row in rows:
        losses = {option["move"]: option["loss"] for option in row["option_values"]}
        assert losses.keys() == set(row["options"])
        assert losses[row["move"]] == row["loss"]
        assert row["move"] in row["feedback"] and row["move"] in row["prompt"]

    perfect = against_greedy({"bot": "search", "depth": 6})
    pair = magure.compare(old, magure.probe(perfect, "new.db", "generate", **flags))
    mean_loss = sum(row["loss"] for row in rows) / len(rows)
    assert pair["comparisons"][0]["difference"] == pytest.approx(-mean_loss)


def test_a_function_is_rated() -> None:
    rating = magure.rate(against_greedy(first), "rating.db", count=50)
    mine = rating.players()[0]
    rows = [row for row in rating.decisions() if row["player"] == mine["name"]]

    assert mine["loss"] == pytest.approx(sum(row["weight"] * row["loss"] for row in rows) / 50)
    assert mine["rating.interval"][0] < mine["rating.mean"] < mine["rating.interval"][1] < 800
    assert list(rating.rows("decisions")) == rating.decisions()

    whole = rating.report()
    assert len(whole.pop("positions")) == 50
    assert rating.report(positions=False) == whole


def test_the_program_stops_when_python_is_killed(monkeypatch: pytest.MonkeyPatch) -> None:
    os.mkfifo("alive")  # ends with the program, which holds it open
    Path("program").write_text(
        f'#!/bin/sh\nexec 3>alive; echo $$ >&3; exec "{find_program()}" "$@"'
    )
    Path("program").chmod(0o700)
    monkeypatch.setenv("MAGURE", "./program")
    endless = {**against_greedy({"bot": "search", "depth": 6}), "games": 1_000_000}
    script = f"import magure; magure.run({endless!r}, 'run.db')"

    with (
        subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as python,
        open("alive") as alive,
    ):
        program = int(alive.readline())
        next(line for line in python.stderr if line[:1].isdigit())  # progress
        python.kill()
        if not select.select([alive], [], [], 60)[0]:
            os.kill(program, signal.SIGKILL)
            pytest.fail("it went on playing")
