#!/usr/bin/env python3
"""Fits the curves from mean loss to real results, and checks them.

fit.py fit GAMES.jsonl LOSSES.jsonl      prints mapping.json
fit.py check GAMES.jsonl LOSSES.jsonl    prints how the built-in curves do, as Markdown

The inputs are the output of `rating_tool games` and `rating_tool losses`.
"""

import json
import math
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

POINTS = 16
HELD = 0.95

# How far along the curve, as a share of its range, a player still has a say in its height there,
# and in its miss. The miss takes more players to measure.
HEIGHT_REACH = 0.12
MISS_REACH = 0.25

# The margins of equivalence that runs use: 5 points of a score rate, or 0.1 of a placement.
MARGINS = {"rating": 35, "placement": 0.1}


@dataclass(frozen=True)
class Tested:
    """A test player. Each of `results` is a figure with its standard error."""

    name: str
    held_out: bool
    results: dict[str, list[float]]
    sets: list[dict[str, Any]]
    loss: float
    decisions: float

    @property
    def family(self) -> str:
        return self.name.rsplit(" ", 1)[0]


def read_lines(path: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def read_players(games: str, losses: str) -> list[Tested]:
    return [
        Tested(
            played["name"],
            played["held_out"],
            {key: played[key] for key in ("rating", "placement") if key in played},
            asked["sets"],
            statistics.fmean(loss for each in asked["sets"] for loss in each["means"]),
            played["decisions"],
        )
        for played, asked in zip(read_lines(games), read_lines(losses), strict=True)
    ]


def place_of(loss: float) -> float:
    """Results change fastest where losses are small, and this straightens most of that."""
    return math.log(loss)


def weights_at(players: Sequence[Tested], loss: float, reach: float) -> list[float]:
    places = [place_of(player.loss) for player in players]
    width = reach * (max(places) - min(places))
    return [math.exp(-(((place - place_of(loss)) / width) ** 2) / 2) for place in places]


def height_at(players: Sequence[Tested], key: str, loss: float) -> float:
    """A straight line through the players near this loss."""
    weights = weights_at(players, loss, HEIGHT_REACH)
    xs = [place_of(player.loss) for player in players]
    ys = [player.results[key][0] for player in players]
    x, y = statistics.fmean(xs, weights), statistics.fmean(ys, weights)
    spread = statistics.fmean([(each - x) ** 2 for each in xs], weights)
    together = statistics.fmean([(a - x) * (b - y) for a, b in zip(xs, ys, strict=True)], weights)
    return y + together / spread * (place_of(loss) - x)


def miss_of(players: Sequence[Tested], key: str, player: Tested) -> float:
    """Against a curve that has seen none of the player's family, as it has not seen a user's."""
    others = [other for other in players if other.family != player.family]
    return player.results[key][0] - height_at(others, key, player.loss)


def usual_miss(players: Sequence[Tested], misses: Sequence[float], loss: float) -> float:
    return statistics.fmean(misses, weights_at(players, loss, MISS_REACH))


def stretch_to_hold(players: Sequence[Tested], misses: Sequence[float]) -> float:
    """So many usual misses hold 95% of the players. Misses have long tails, so this is measured."""
    ratios = sorted(
        miss / usual_miss(players, misses, player.loss)
        for player, miss in zip(players, misses, strict=True)
    )
    return ratios[math.ceil(HELD * len(ratios)) - 1]


def fit_curve(players: Sequence[Tested], key: str) -> list[list[float]]:
    misses = [abs(miss_of(players, key, player)) for player in players]
    stretch = stretch_to_hold(players, misses)
    low, high = (end(place_of(player.loss) for player in players) for end in (min, max))
    digits = 3 if key == "placement" else 0
    steady = max if key == "placement" else min
    curve: list[list[float]] = []
    for step in range(POINTS):
        loss = math.exp(low + (high - low) * step / (POINTS - 1))
        height = height_at(players, key, loss)
        height = steady(height, curve[-1][1]) if curve else height  # more loss is never better
        miss = stretch * usual_miss(players, misses, loss)
        curve.append([round(loss, 3), round(height, digits), round(miss, digits)])
    return curve


def fit(everyone: Sequence[Tested], judge_version: int) -> dict[str, Any]:
    players = [player for player in everyone if not player.held_out]
    curves = {key: fit_curve(players, key) for key in players[0].results}
    key = "placement" if "placement" in curves else "rating"
    before, after = curves[key][POINTS // 2 - 1], curves[key][POINTS // 2 + 1]
    slope = abs(after[1] - before[1]) / (after[0] - before[0])
    answers = sorted(loss for player in players for each in player.sets for loss in each["losses"])
    return {
        "judge_version": judge_version,
        "decisions_per_game": round(statistics.median(player.decisions for player in players)),
        "most_loss": round(answers[len(answers) * 999 // 1000], 1),
        "margin": round(MARGINS[key] / slope, 3),
        "tested_losses": [curves[key][0][0], curves[key][-1][0]],
        **curves,
    }


def check_row(players: Sequence[Tested], key: str, index: int) -> str:
    readings = [(player.sets[index][key], player.results[key][0]) for player in players]
    held = sum(low <= real <= high for (_, low, high), real in readings)
    widths = sorted((high - low) / 2 for (_, low, high), _ in readings)
    misses = [abs(mean - real) for (mean, _, _), real in readings]
    figures = (statistics.median(widths), widths[-1], statistics.median(misses), max(misses))
    shown = " | ".join(f"{figure:.{2 if key == 'placement' else 0}f}" for figure in figures)
    return f"{held} of {len(readings)} | {shown}"


def check(everyone: Sequence[Tested]) -> None:
    print("| Figure | Players | Set | Held | Median ± | Largest ± | Median miss | Largest miss |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    for key in everyone[0].results:
        for held_out in (True, False):
            players = [player for player in everyone if player.held_out == held_out]
            for index in range(len(players[0].sets)):
                names = ("left out" if held_out else "fitted", "fresh" if index else "standard")
                print(f"| {key} | {' | '.join(names)} | {check_row(players, key, index)} |")


def main(step: str, games: str, losses: str) -> None:
    players = read_players(games, losses)
    if step == "check":
        check(players)
        return
    mapping = fit(players, read_lines(losses)[0]["judge_version"])
    members = (f'  "{key}": {json.dumps(value)}' for key, value in mapping.items())
    print("{\n" + ",\n".join(members).replace("], [", "],\n    [") + "\n}")


if __name__ == "__main__":
    main(*sys.argv[1:])
