"""`minesweeper generate`: print random boards."""

import sys
from random import Random
from typing import Any

import click

from minesweeper.cli.size_options import BoardOptions, size_options
from minesweeper.formats import write_grid


@click.command("generate", params=size_options())
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many boards.")
def run(count: int, **flags: Any) -> int:
    """Print random boards as text grids."""
    options = BoardOptions(**flags)
    size = options.chosen_size()
    start, rng = options.chosen_start(size), Random(options.seed)
    if options.no_guess and options.start is None:
        # A grid has no place for its start, and from any other it may need a guess.
        row, col = size.locate(start)
        print(f"Start at {size.place(start)} (--start {row},{col}).", file=sys.stderr)
    for index in range(count):
        grid = write_grid(options.deal(size, start, rng))
        print(f"\n{grid}" if index else grid, end="")
    return 0
