#!/usr/bin/env python3
"""The mock dollars that `stop: decided` saves. The mock picks its moves blindly."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import harness

MATCHES = [("mahjong", "cautious", 300), ("othello", "search", 300), ("othello", "greedy", 1000)]

# Measuring luck takes minutes, and does not change the bill of a run that plays every game.
SAME_GAMES_WITHOUT_LUCK = {"luck": "off", "pairing": "games"}


def main() -> None:
    harness.build("magure", "magure-mock")
    with harness.scratch_folder() as folder, harness.mock_service() as url:
        for game, bot, games in MATCHES:
            bills = []
            for stop in ["at-end", "decided"]:
                path = harness.write_experiment(
                    folder / f"{bot}-{stop}.yaml",
                    game=game,
                    games=games,
                    budget=1000,
                    stop=stop,
                    players={"mock": harness.mock_player(url), bot: bot},
                    **(SAME_GAMES_WITHOUT_LUCK if (game, stop) == ("mahjong", "at-end") else {}),
                )
                report = harness.magure_json("run", path, "--out", path.with_suffix(".db"))
                verdict = report["comparisons"][0]["verdict"]
                bills.append(
                    f"{stop}: {report['games']} games, ${report['cost_usd']:.2f}, {verdict}"
                )
            print(f"{game} against {bot}: {'; '.join(bills)}", flush=True)


if __name__ == "__main__":
    main()
