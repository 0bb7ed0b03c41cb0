"""The options that describe a board, shared by `generate` and `autoplay`."""

import argparse
from random import Random

from minesweeper.rules.layout import Layout, random_layout
from minesweeper.rules.size import LEVELS, BoardError, Cell, Size, custom_size
from minesweeper.solver import check_no_guess, first_move, no_guess_layout

DEFAULT_LEVEL = "expert"


def add_size_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", choices=LEVELS, help=f"a standard size (default: {DEFAULT_LEVEL})")
    add("--width", type=int, help="columns of a custom board")
    add("--height", type=int, help="rows of a custom board")
    add("--mines", type=int, help="mines on a custom board")
    add(
        "--start",
        type=_row_and_column,
        metavar="ROW,COL",
        help="the first reveal, counting from 0 (default: near the top left corner)",
    )
    add("--no-guess", action="store_true", help="only boards that logic alone can clear")
    add("--seed", type=int, help="the same seed gives the same boards (default: a random one)")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def chosen_size(args: argparse.Namespace) -> Size:
    custom = {"--width": args.width, "--height": args.height, "--mines": args.mines}
    missing = [name for name, value in custom.items() if value is None]
    if len(missing) == len(custom):
        size = LEVELS[args.level or DEFAULT_LEVEL]
    elif args.level:
        raise BoardError("Give either --level, or --width, --height and --mines, but not both.")
    elif missing:
        raise BoardError(f"A custom board also needs {' and '.join(missing)}.")
    else:
        size = custom_size(args.width, args.height, args.mines)
    if args.no_guess:
        check_no_guess(size)
    return size


def chosen_start(args: argparse.Namespace, size: Size) -> Cell:
    if args.start is None:
        return first_move(size)
    if not size.contains(*args.start):
        raise BoardError(
            f"--start is off the board: rows run from 0 to {size.height - 1}, "
            f"and columns from 0 to {size.width - 1}."
        )
    return size.cell(*args.start)


def deal(args: argparse.Namespace, size: Size, start: Cell, rng: Random) -> Layout:
    return (no_guess_layout if args.no_guess else random_layout)(size, start, rng)


def _row_and_column(text: str) -> tuple[int, int]:
    try:
        row, col = map(int, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not ROW,COL, such as 3,3") from None
    return row, col
