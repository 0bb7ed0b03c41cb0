"""What coaching and the fewest clicks add to the processor time of making a review.

python -m benchmarks.review

With MINESWEEPER_REAL_GAMES set, the games in that file are measured too.
"""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time
from unittest.mock import patch

from minesweeper.play.replays import review
from minesweeper.play.replays.coaching.coaching import Coaching
from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS, Cell, Size
from minesweeper.solver import Bot, first_move

Game = tuple[Layout, Cell, list[review.Played]]


def bot_game(size: Size, rng: Random, *, flags: bool, waste: float) -> Game:
    """Return a game by a bot that is never unlucky, and that repeats `waste` of its clicks."""
    start = first_move(size)
    layout = random_layout(size, start, rng)
    minefield, bot, moves = (
        Minefield.new(size, layout, flag_win=False),
        Bot(),
        list[review.Played](),
    )
    lucky = [cell for cell, count in enumerate(layout.counts) if count != MINED]

    def play(move: Move, cell: Cell) -> None:
        clock = moves[-1][3] + round(120 + rng.expovariate(1 / 200)) if moves else 0
        moves.append((move.value, cell, 0, clock))
        minefield.play(move, cell)

    play(Move.REVEAL, start)
    while not minefield.over:
        for chosen in bot.choose(minefield.view):
            cell = lucky.pop() if layout.counts[chosen] == MINED else chosen
            if not minefield.over and minefield.covers(cell):
                play(Move.REVEAL, cell)
                while not minefield.over and rng.random() < waste:
                    play(Move.CHORD, cell)
                for it in size.neighbours(cell) if flags and not minefield.over else ():
                    if layout.counts[it] == MINED and minefield.targets(Move.REVEAL, it):
                        play(Move.FLAG, it)
    return layout, start, moves


def real_games(path: str) -> Iterator[Game]:
    """Yield the games in a file of recorded games."""
    for game in map(json.loads, Path(path).read_text().splitlines()):
        rows = game["layout"]
        mines = [cell for cell, sign in enumerate("".join(rows)) if sign == "*"]
        layout = Layout.of(len(rows[0]), len(rows), mines=mines)
        moves = [
            (name, layout.size.cell(row, col), 0, max(round(seconds * 1000), 0))
            for seconds, name, row, col in game["moves"]
        ]
        yield layout, next(cell for name, cell, *_ in moves if name == Move.REVEAL), moves


def milliseconds(game: Game) -> float:
    """Return the least processor time of three reviews of a game."""
    (layout, start, moves), times = game, []
    for _ in range(3):
        began = process_time()
        review.packed_review(Minefield.new(layout.size, layout, flag_win=False), start, moves)
        times.append(process_time() - began)
    return 1000 * min(times)


def compare(name: str, games: list[Game]) -> None:
    """Print the mean time of a review without coaching and with it, and the ratios."""
    pairs = []
    for game in games:
        with patch.multiple(
            review, coach=lambda *_, **__: Coaching([], [], [], []), fewest_clicks=lambda _: []
        ):
            without = milliseconds(game)
        pairs.append((without, milliseconds(game)))
    without, whole = (sum(times) / len(games) for times in zip(*pairs, strict=True))
    print(
        f"{len(games)} {name}: {without:.1f} ms without coaching, {whole:.1f} ms with it,"
        f" {whole / without:.2f}x; worst game {max(b / a for a, b in pairs):.2f}x"
    )


if __name__ == "__main__":
    rng, expert = Random(1), LEVELS["expert"]
    if path := os.environ.get("MINESWEEPER_REAL_GAMES"):
        compare("real games", list(real_games(path)))
    for name, size, count, flags, waste in (
        ("beginner, no flags", LEVELS["beginner"], 30, False, 0.1),
        ("expert, no flags", expert, 10, False, 0.1),
        ("expert, every mine flagged", expert, 10, True, 0.1),
        ("expert, nine clicks in ten wasted", expert, 5, True, 0.9),
        ("100×100 with 2,000 mines, flagged", Size(100, 100, 2000), 1, True, 0.1),
    ):
        compare(name, [bot_game(size, rng, flags=flags, waste=waste) for _ in range(count)])
