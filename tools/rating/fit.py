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
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

POINTS = 16
HELD = 0.95

# Of take_out_habits(). In mahjong it gains little, and bends the curve away from the players that
# answer too few positions to be imitated.
ROUNDS = {"othello": 8, "mahjong": 0}

# An imitation was designed with the zoo in view, so it copies the zoo better than a user's player.
# Mahjong's needs about this much once it is blind to the features that the zoo's habits go by.
LEAST_MISSES = {"rating": 50.0, "placement": 0.12}

# How far along the curve, as a share of its range, a player still has a say in its height there,
# and in its miss. The miss takes more players to measure.
HEIGHT_REACH = 0.12
MISS_REACH = 0.25

# The margins of equivalence that runs use: 5 points of a score rate, or 0.1 of a placement.
MARGINS = {"rating": 35, "placement": 0.1}


type Curve = Callable[[float], float]


@dataclass(frozen=True)
class Reading:
    """A test player's answers to one set, beside one figure of its real games."""

    family: str
    real: float
    loss: float
    ends: Sequence[float]  # of the loss's interval
    imitation: tuple[float, float] | None  # its loss, and the same figure of its games

    def habits(self, curve: Curve) -> float:
        return self.imitation[1] - curve(self.imitation[0]) if self.imitation else 0


type Point = tuple[Reading, float]


def read_lines(path: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def read_players(games: str, losses: str) -> list[dict[str, Any]]:
    return [
        played | asked for played, asked in zip(read_lines(games), read_lines(losses), strict=True)
    ]


def keys_of(players: Sequence[dict[str, Any]]) -> list[str]:
    return [key for key in MARGINS if key in players[0]]


def list_readings(players: Sequence[dict[str, Any]], key: str) -> list[Reading]:
    return [
        Reading(
            player["name"].rsplit(" ", 1)[0],
            player[key][0],
            each["loss"][0],
            each["loss"][1:],
            (each["imitation"]["loss"], each["imitation"][key]) if "imitation" in each else None,
        )
        for player in players
        for each in player["sets"]
    ]


def place_of(loss: float) -> float:
    """Results change fastest where losses are small, and this straightens most of that."""
    return math.log(loss)


def weights_at(points: Sequence[Point], loss: float, reach: float) -> list[float]:
    places = [place_of(reading.loss) for reading, _ in points]
    width = reach * (max(places) - min(places))
    return [math.exp(-(((place - place_of(loss)) / width) ** 2) / 2) for place in places]


def height_at(points: Sequence[Point], loss: float) -> float:
    """A straight line through the points near this loss."""
    weights = weights_at(points, loss, HEIGHT_REACH)
    xs = [place_of(reading.loss) for reading, _ in points]
    ys = [height for _, height in points]
    x, y = statistics.fmean(xs, weights), statistics.fmean(ys, weights)
    spread = statistics.fmean([(each - x) ** 2 for each in xs], weights)
    together = statistics.fmean([(a - x) * (b - y) for a, b in zip(xs, ys, strict=True)], weights)
    return y + together / spread * (place_of(loss) - x)


def take_out_habits(readings: Sequence[Reading], rounds: int) -> list[Point]:
    """What habits add depends on the curve, so the two are found in turns. A typical player's add
    nothing, which keeps the curve right for players that are not imitated."""
    points = [(reading, reading.real) for reading in readings]
    for _ in range(rounds):
        habits = [reading.habits(partial(height_at, points)) for reading in readings]
        typical = statistics.median(habits)
        points = [
            (reading, reading.real - own + typical)
            for reading, own in zip(readings, habits, strict=True)
        ]
    return points


def fit_miss(points: Sequence[Point], with_habits: bool) -> Curve:
    """Each player is read off a curve that has seen none of its family, as with a user's player.
    Misses have long tails, so the usual one is stretched until the intervals hold enough."""
    misses: list[Point] = []
    beyond_luck = []
    for reading, _ in points:
        curve = partial(height_at, [each for each in points if each[0].family != reading.family])
        miss = abs(reading.real - curve(reading.loss) - with_habits * reading.habits(curve))
        luck = (curve(reading.ends[0]) - curve(reading.ends[1])) / 2
        misses.append((reading, miss))
        beyond_luck.append(math.sqrt(max(0, miss**2 - luck**2)))

    def usual(loss: float) -> float:
        return statistics.fmean([miss for _, miss in misses], weights_at(misses, loss, MISS_REACH))

    ratios = sorted(
        beyond / usual(reading.loss)
        for (reading, _), beyond in zip(points, beyond_luck, strict=True)
    )
    stretch = ratios[math.ceil(HELD * len(ratios)) - 1]
    return lambda loss: stretch * usual(loss)


def fit_curve(players: Sequence[dict[str, Any]], key: str) -> list[list[float]]:
    readings = list_readings(players, key)
    points = take_out_habits(readings, ROUNDS[players[0]["game"]])
    plain = fit_miss(points, with_habits=False)
    misses = [plain]
    if readings[0].imitation:
        corrected = fit_miss(points, with_habits=True)
        misses.append(lambda loss: max(corrected(loss), min(plain(loss), LEAST_MISSES[key])))
    low, high = (end(place_of(reading.loss) for reading in readings) for end in (min, max))
    digits = 3 if key == "placement" else 0
    steady = max if key == "placement" else min
    curve: list[list[float]] = []
    for step in range(POINTS):
        loss = math.exp(low + (high - low) * step / (POINTS - 1))
        height = height_at(points, loss)
        height = steady(height, curve[-1][1]) if curve else height  # more loss is never better
        figures = (height, *(miss(loss) for miss in misses))
        curve.append([round(loss, 3), *(round(figure, digits) for figure in figures)])
    return curve


def fit(players: Sequence[dict[str, Any]]) -> dict[str, Any]:
    curves = {key: fit_curve(players, key) for key in keys_of(players)}
    key = "placement" if "placement" in curves else "rating"
    before, after = curves[key][POINTS // 2 - 1], curves[key][POINTS // 2 + 1]
    slope = abs(after[1] - before[1]) / (after[0] - before[0])
    answers = sorted(
        loss for player in players for each in player["sets"] for loss in each["losses"]
    )
    return {
        "judge_version": players[0]["judge_version"],
        "decisions_per_game": round(statistics.median(player["decisions"] for player in players)),
        "most_loss": round(answers[len(answers) * 999 // 1000], 1),
        "margin": round(MARGINS[key] / slope, 3),
        "tested_losses": [curves[key][0][0], curves[key][-1][0]],
        **curves,
    }


def check_row(players: Sequence[dict[str, Any]], key: str, index: int) -> str:
    readings = [(player["sets"][index][key], player[key][0]) for player in players]
    held = sum(low <= real <= high for (_, low, high), real in readings)
    widths = sorted((high - low) / 2 for (_, low, high), _ in readings)
    misses = [abs(mean - real) for (mean, _, _), real in readings]
    figures = (statistics.median(widths), widths[-1], statistics.median(misses), max(misses))
    shown = " | ".join(f"{figure:.{2 if key == 'placement' else 0}f}" for figure in figures)
    return f"{held} of {len(readings)} | {shown}"


def check(players: Sequence[dict[str, Any]]) -> None:
    print("| Figure | Set | Held | Median ± | Largest ± | Median miss | Largest miss |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for key in keys_of(players):
        for index, each in enumerate(players[0]["sets"]):
            name = f"{'fresh' if index == 1 else 'standard'}, {len(each['losses']):,}"
            print(f"| {key} | {name} | {check_row(players, key, index)} |")


def main(step: str, games: str, losses: str) -> None:
    players = read_players(games, losses)
    if step == "check":
        check(players)
        return
    members = (f'  "{key}": {json.dumps(value)}' for key, value in fit(players).items())
    print("{\n" + ",\n".join(members).replace("], [", "],\n    [") + "\n}")


if __name__ == "__main__":
    main(*sys.argv[1:])
