"""Print random boards as text grids."""

import argparse
import sys
from random import Random

from minesweeper.cli.size_options import add_size_options, chosen_size, chosen_start, deal, positive
from minesweeper.formats import write_grid


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_size_options(parser)
    parser.add_argument("--count", type=positive, default=1, help="how many boards (default: 1)")


def run(args: argparse.Namespace) -> int:
    size = chosen_size(args)
    start, rng = chosen_start(args, size), Random(args.seed)
    if args.no_guess and args.start is None:
        # A grid has no place for its start, and from any other it may need a guess.
        row, col = size.locate(start)
        print(f"Start at {size.place(start)} (--start {row},{col}).", file=sys.stderr)
    for index in range(args.count):
        grid = write_grid(deal(args, size, start, rng))
        print(f"\n{grid}" if index else grid, end="")
    return 0
