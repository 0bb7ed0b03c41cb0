"""Racing bots: how their moves are timed beside people's, and whether their ratings hold.

python -m benchmarks.bots [pace] [strength] [ratings] [cost] [--boards N]

`pace` needs MINESWEEPER_REAL_GAMES, a file of games that people played (see docs/architecture.md).
"""

import argparse
import json
import math
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, median, pstdev
from typing import NamedTuple

from minesweeper.config import Config
from minesweeper.model.room import RoomOptions
from minesweeper.play.game.solver_tasks import board_with_start
from minesweeper.play.rooms.bots import STRENGTHS
from minesweeper.rules.layout import BoardWithStart, Layout
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.options import Options
from minesweeper.rules.size import LEVELS, Cell
from minesweeper.solver import racer
from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import CellSet
from minesweeper.solver.counting.analysis import analyse
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import rounds
from minesweeper.solver.position import Position
from minesweeper.solver.racer import Depth, TimedMove
from minesweeper.web import create_app
from tests.support.room import Party

FEWEST_MOVES = 10
GAPS = 150, 300, 600


class Timed(NamedTuple):
    """One move that changed the board."""

    time: float  # Since the last such move, over the game's mean.
    move: Move
    reach: float  # In cells.
    depth: Depth | None  # None for a guess.
    is_first: bool  # After the opening.


def timed(layout: Layout, moves: Sequence[TimedMove]) -> list[Timed]:
    """Describe a game's moves, in the same way for a person's as for a bot's."""
    minefield, found = Minefield.new(layout.size, layout, flag_win=False), []
    last, mines = moves[0], 0
    minefield.play(last.move, last.cell)
    for it in moves[1:]:
        position = Position.of(minefield.view).knowing(0, mines)
        targets = minefield.targets(it.move, it.cell) or [it.cell]
        if minefield.play(it.move, it.cell):
            depth, mines = depth_of(position, targets)
            places = (layout.size.locate(cell) for cell in (last.cell, it.cell))
            found.append(
                Timed(it.clock - last.clock, it.move, math.dist(*places), depth, not found)
            )
            last = it
    mean = fmean(it.time for it in found) if len(found) >= FEWEST_MOVES else 0
    return [it._replace(time=it.time / mean) for it in found if mean]


def depth_of(position: Position, targets: list[Cell]) -> tuple[Depth | None, CellSet]:
    """Return the reasoning that decides these cells, and the mines that the player then knows."""
    cells, depth, mines = position.geometry.set_of(targets), Depth.ONE_NUMBER, position.mines
    nearby = position.geometry.around(position.geometry.around(cells))
    steps = rounds(position, Budget())
    while cells & position.unknown:
        if (round_ := next(steps, None)) is None:
            is_guess = cells & analyse(position, LayoutCounter(Budget())).proved.unknown
            return None if is_guess else Depth.DEEPER, mines
        position, depth = round_.after, Depth.PAIR if round_.pairs else depth
        mines |= position.mines & nearby
    return depth, mines


def real_games() -> Iterator[tuple[Layout, list[TimedMove]]]:
    """Yield the recorded wins that have a standard level's number of mines."""
    if not (path := os.environ.get("MINESWEEPER_REAL_GAMES")):
        sys.exit("Set MINESWEEPER_REAL_GAMES to a file of recorded games.")
    for game in map(json.loads, Path(path).read_text().splitlines()):
        rows = game["layout"]
        mines = [cell for cell, sign in enumerate("".join(rows)) if sign == "*"]
        layout = Layout.of(len(rows[0]), len(rows), mines)
        is_standard = any(
            it.mines == len(mines) and abs(it.width - layout.size.width) <= 1
            for it in LEVELS.values()
        )
        if game["status"] == "won" and is_standard:
            moves = [
                TimedMove(round(1000 * at), Move(kind), layout.size.cell(row, col))
                for at, kind, row, col in game["moves"]
            ]
            first = next(n for n, it in enumerate(moves) if it.move is Move.REVEAL)
            yield layout, moves[first:]


def fit(moves: list[Timed]) -> dict[str, float]:
    """Return the terms of `racer.effort` that predict the moves' times with least squared error."""
    names = *(it.value for it in racer.CLICK), "reach", "pair", "deeper", "first look"
    rows = [
        [
            *(float(it.move is kind) for kind in racer.CLICK),
            racer.reach(it.reach),
            *(it.depth is Depth.PAIR, it.depth is Depth.DEEPER, it.is_first, it.time),
        ]
        for it in moves
        if it.depth is not None
    ]
    # Gauss-Jordan elimination of the normal equations.
    count = len(names)
    sums = [[sum(it[a] * it[b] for it in rows) for b in range(count + 1)] for a in range(count)]
    for a, b in product(range(count), repeat=2):
        if a != b:
            factor = sums[b][a] / sums[a][a]
            sums[b] = [own - factor * other for own, other in zip(sums[b], sums[a], strict=True)]
    return {name: sums[n][count] / sums[n][n] for n, name in enumerate(names)}


def pace(_boards: int) -> None:
    """Print the fit of people's move times, and of a strong bot's on the same boards."""
    rng, played = Random(1), defaultdict[str, list[Timed]](list)
    rates = defaultdict(list)
    for layout, moves in real_games():
        if not (own := timed(layout, moves)):
            continue
        rate = 1000 * three_bv(layout, bytes(layout.size.cells))[1] / moves[-1].clock
        played["people"] += own
        rates[layout.size.mines].append(rate)
        options = Options(size=layout.size, flag_win=False)
        # With one life, so that no wait is among the times.
        for _ in range(4):
            game = racer.race(options, BoardWithStart(layout, moves[0].cell), 2700, rng)
            played["bots"] += timed(layout, game)
    for mines, found in sorted(rates.items()):
        print(
            f"{len(found)} games with {mines} mines: {min(found):.2f} to {max(found):.2f} 3BV/s,"
            f" median {median(found):.2f}"
        )
    for who, moves in played.items():
        terms = ", ".join(f"{name} {value:.2f}" for name, value in fit(moves).items())
        spread = pstdev(math.log(max(it.time, 0.01)) for it in moves)
        print(f"{who}, {len(moves)} moves: {terms}; spread of log time {spread:.2f}")
        groups = {
            **{it.name.lower(): [m for m in moves if m.depth is it] for it in Depth},
            **{it.value: [m for m in moves if m.move is it] for it in racer.CLICK},
            "reach under 2": [m for m in moves if m.reach < 2],
            "reach 2 to 5": [m for m in moves if 2 <= m.reach < 5],
            "reach 5 or more": [m for m in moves if m.reach >= 5],
        }
        for name, group in groups.items():
            share, mean = len(group) / len(moves), fmean(it.time for it in group)
            print(f"  {name}: {len(group)} moves ({share:.0%}), {mean:.2f}x the mean time")


def strength(boards: int) -> None:
    """Print each level's median time and 3BV/s by rating, and what a game takes to work out."""
    rng = Random(1)
    for level, size in LEVELS.items():
        options = RoomOptions(size=size).for_games
        began = time.thread_time()
        dealt = [board_with_start(options) for _ in range(boards)]
        dealing, began = (time.thread_time() - began) / boards, time.thread_time()
        for rating in STRENGTHS[::3]:
            games = [(it.layout, racer.race(options, it, rating, rng)) for it in dealt]
            times = [moves[-1].clock / 1000 for _, moves in games]
            rates = [
                three_bv(it, b"\0" * size.cells)[1] / t
                for (it, _), t in zip(games, times, strict=True)
            ]
            hits = fmean(
                sum(it.move is Move.REVEAL and it.cell in mines for it in moves)
                for layout, moves in games
                for mines in [set(layout.mines)]
            )
            print(
                f"{level} {rating}: {median(times):.1f} s, {median(rates):.2f} 3BV/s,"
                f" {hits:.2f} mines hit"
            )
        each = (time.thread_time() - began) / boards / len(STRENGTHS[::3])
        print(f"{level}: {1000 * each:.1f} ms a game, {each / dealing:.1f}x making its board")


def ratings(boards: int) -> None:
    """Print how often the stronger of two bots wins on the same board, beside the prediction."""
    rng, ladder = Random(1), range(racer.WEAKEST, racer.STRONGEST + 1, GAPS[0])
    for level, size in LEVELS.items():
        options, won = RoomOptions(size=size).for_games, defaultdict(list)
        # About the same work for each level.
        for _ in range(count := boards * LEVELS["expert"].mines // size.mines):
            board = board_with_start(options)
            times = {it: racer.race(options, board, it, rng)[-1].clock for it in ladder}
            for weaker, gap in product(ladder, GAPS):
                if weaker + gap in times:
                    won[gap, weaker + gap / 2 < 1650].append(times[weaker + gap] < times[weaker])
        for gap in GAPS:
            print(
                f"{level}, {count} boards, {gap} points apart: predicted"
                f" {1 / (1 + 10 ** (-gap / 400)):.1%}; weak bots {fmean(won[gap, True]):.1%},"
                f" strong bots {fmean(won[gap, False]):.1%}"
            )


def cost(_boards: int) -> None:
    """Print what reading and ending an expert race costs with three bots, and with three people."""
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Config(database=f"{folder}/games.db"))
        services, took = app.extensions["minesweeper"], defaultdict(list)
        races = [
            (rivals, Party(app, *guests, level="expert", ending="all"))
            for rivals, guests in [("people", "ABC"), ("bots", "")] * 5
        ]
        for rivals, party in races:
            for rating in (2400, 2700, 3000) if rivals == "bots" else ():
                party.post("bots", rating=rating)
            party.post("rounds")
        time.sleep(4)
        for rivals, party in races:
            for visitor in party.host, *party.guests:
                game = party.board(visitor)
                game.send(*(f"reveal:{it}" for it in game.places(mined=False)[:40]))
            code = party.url.rpartition("/")[2]
            for _ in range(100):
                began = time.thread_time()
                services.rooms.state(services.rooms.find(code))
                took["Reading the standings", rivals].append(time.thread_time() - began)
            began = time.thread_time()
            party.post("end")
            took["Ending the round", rivals].append(time.thread_time() - began)
        for task in "Reading the standings", "Ending the round":
            bots, people = (1000 * median(took[task, it]) for it in ("bots", "people"))
            print(f"{task}: {bots:.2f} ms with bots, {bots / people:.2f}x that with people")


def main() -> None:
    parts = {it.__name__: it for it in (pace, strength, ratings, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--boards", type=int, default=100)
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        if name not in parts:
            parser.error(f"Choose from {', '.join(parts)}.")
        parts[name](arguments.boards)


if __name__ == "__main__":
    main()
