"""`minesweeper generate`: print random boards. `autoplay` deals its boards in the same way."""

import sys
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import click

from minesweeper.formats import write_grid
from minesweeper.rules.layout import Layout, random_layout
from minesweeper.rules.logic import Logic
from minesweeper.rules.size import LEVELS, BoardError, Cell, Size, custom_size
from minesweeper.solver import first_move, no_guess_layout, no_guess_size

DEFAULT_LEVEL = "expert"


def _row_and_column(text: str) -> tuple[int, int]:
    try:
        row, col = map(int, text.split(","))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not ROW,COL, such as 3,3") from None
    return row, col


def board_options() -> list[click.Parameter]:
    """Return click's options for a board: its size, start cell, seed, --no-guess and --logic."""
    return [
        click.Option(
            ["--level"],
            type=click.Choice(list(LEVELS)),
            help=f"A standard size. [default: {DEFAULT_LEVEL}]",
        ),
        click.Option(["--width"], type=int, help="Columns of a custom board."),
        click.Option(["--height"], type=int, help="Rows of a custom board."),
        click.Option(["--mines"], type=int, help="Mines on a custom board."),
        click.Option(
            ["--start"],
            type=_row_and_column,
            metavar="ROW,COL",
            help="The first reveal, counting from 0. [default: near the top left corner]",
        ),
        click.Option(["--no-guess"], is_flag=True, help="Only boards that logic alone can clear."),
        click.Option(
            ["--logic"],
            type=click.Choice([it.value for it in Logic]),
            default=Logic.ANY.value,
            help="With --no-guess, how much reasoning the boards take.",
        ),
        click.Option(
            ["--seed"],
            type=int,
            help="The same seed gives the same boards. [default: a random one]",
        ),
    ]


@click.command("generate", params=board_options())
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many boards.")
def run(count: int, **flags: Any) -> None:
    """Print random boards as text grids."""
    size, start, deal = dealer(**flags)
    if flags["no_guess"] and flags["start"] is None:
        # A grid has no place for its start, and from any other it may need a guess.
        row, col = size.locate(start)
        print(f"Start at {size.place(start)} (--start {row},{col}).", file=sys.stderr)
    for index in range(count):
        grid = write_grid(deal())
        print(f"\n{grid}" if index else grid, end="")


def dealer(
    start: tuple[int, int] | None, no_guess: bool, logic: str, seed: int | None, **size_flags: Any
) -> tuple[Size, Cell, Callable[[], Layout]]:
    """Return the board's size, its start cell, and a function that makes a random layout per call.

    The arguments are the values of `board_options`. Raise `BoardError` if the size or grade is
    incomplete, conflicting or not allowed, or `start` (a row and column) is off the board.
    """
    grade = Logic(logic)
    if grade is not Logic.ANY and not no_guess:
        raise BoardError("--logic grades only no-guess boards. Add --no-guess.")
    size = _size(no_guess=no_guess, logic=grade, **size_flags)
    if start and not size.contains(*start):
        raise BoardError(
            f"--start is off the board: rows run from 0 to {size.height - 1}, "
            f"and columns from 0 to {size.width - 1}."
        )
    cell = size.cell(*start) if start else first_move(size)
    if no_guess:
        return size, cell, partial(no_guess_layout, size, cell, Random(seed), grade)
    return size, cell, partial(random_layout, size, cell, Random(seed))


def _size(level: str | None, no_guess: bool, logic: Logic, **custom: Any) -> Size:
    missing = [f"--{name}" for name in ("width", "height", "mines") if custom[name] is None]
    if len(missing) == len(custom):
        return LEVELS[level or DEFAULT_LEVEL]
    if level:
        raise BoardError("Give either --level, or --width, --height and --mines, but not both.")
    if missing:
        raise BoardError(f"A custom board also needs {' and '.join(missing)}.")
    return no_guess_size(**custom, logic=logic) if no_guess else custom_size(**custom)
