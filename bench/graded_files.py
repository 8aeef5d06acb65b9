"""Makes graded mahjong runs of any length for the benchmarks. Grading thousands of games would take
many minutes, so a few are played and graded, and their rows are repeated.

Usage: python3 bench/graded_files.py FOLDER GAMES...
"""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from harness import MAGURE, mock_player, mock_service, timed, write_experiment

PLAYED_GAMES = 8
GAMES_A_BLOCK = 4

# The columns that count games or calls. Requests and replies are left out: no report reads them.
NUMBERED = {
    "games": {"id": "games", "block": "blocks"},
    "calls": {"id": "calls", "game": "games"},
    "outcomes": {"call": "calls"},
    **{table: {"game": "games"} for table in ("decisions", "reviews", "stretches", "grades")},
}


def play_and_grade(folder: Path) -> Path:
    """Two mock models and two bots, as folder/graded.yaml describes them."""
    file = folder / "graded.db"
    with mock_service() as url:
        players = {"a": mock_player(url), "b": mock_player(url), "c": "cautious", "d": "greedy"}
        keys = {"game": "mahjong", "budget": 1000, "luck": False, "players": players}
        experiment = write_experiment(folder / "graded.yaml", **keys)
        timed(MAGURE, "run", experiment, "--games", PLAYED_GAMES, "--out", file)
    timed(MAGURE, "review", file, "--rollouts", 2)
    return file


def repeat_games(source: Path, games: int) -> Path:
    file = source.with_stem(f"{source.stem}-{games}")
    shutil.copy(source, file)
    with closing(sqlite3.connect(file)) as db, db:
        (calls,) = db.execute("SELECT max(id) FROM calls").fetchone()
        steps = {"games": PLAYED_GAMES, "blocks": PLAYED_GAMES // GAMES_A_BLOCK, "calls": calls}
        for table, numbered in NUMBERED.items():
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join(
                f"{name} + :copy * {steps[numbered[name]]}" if name in numbered else name
                for name in names
            )
            db.execute(f"CREATE TEMP TABLE played_{table} AS SELECT * FROM {table}")
            db.executemany(
                f"INSERT INTO {table} SELECT {columns} FROM played_{table}",
                ({"copy": copy} for copy in range(1, games // PLAYED_GAMES)),
            )
        db.execute("UPDATE revisions SET experiment = json_set(experiment, '$.games', ?)", [games])
    return file


if __name__ == "__main__":
    graded = play_and_grade(Path(sys.argv[1]))
    for count in sys.argv[2:]:
        repeat_games(graded, int(count))
