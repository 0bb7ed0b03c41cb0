"""The options that describe a board, shared by `generate` and `autoplay`."""

from dataclasses import dataclass
from random import Random

import click

from minesweeper.rules.layout import Layout, random_layout
from minesweeper.rules.size import LEVELS, BoardError, Cell, Size, custom_size
from minesweeper.solver import first_move, no_guess_layout, no_guess_size

DEFAULT_LEVEL = "expert"


def size_options() -> list[click.Parameter]:
    """Return click's options for a board: its size, start cell, seed and --no-guess."""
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
            ["--seed"],
            type=int,
            help="The same seed gives the same boards. [default: a random one]",
        ),
    ]


@dataclass(frozen=True)
class BoardOptions:
    """The values of `size_options`, and the boards that they ask for."""

    level: str | None
    width: int | None
    height: int | None
    mines: int | None
    start: tuple[int, int] | None
    no_guess: bool
    seed: int | None

    def chosen_size(self) -> Size:
        """Return the level's size or the custom one. Raise `BoardError` if the options conflict."""
        custom = {"--width": self.width, "--height": self.height, "--mines": self.mines}
        missing = [name for name, value in custom.items() if value is None]
        if len(missing) == len(custom):
            size = LEVELS[self.level or DEFAULT_LEVEL]
        elif self.level:
            raise BoardError("Give either --level, or --width, --height and --mines, but not both.")
        elif self.width is None or self.height is None or self.mines is None:
            raise BoardError(f"A custom board also needs {' and '.join(missing)}.")
        else:
            size = (no_guess_size if self.no_guess else custom_size)(
                self.width, self.height, self.mines
            )
        return size

    def chosen_start(self, size: Size) -> Cell:
        """Return the cell of --start, or else the bot's usual first move.

        Raise `BoardError` if --start is off the board.
        """
        if self.start is None:
            return first_move(size)
        if not size.contains(*self.start):
            raise BoardError(
                f"--start is off the board: rows run from 0 to {size.height - 1}, "
                f"and columns from 0 to {size.width - 1}."
            )
        return size.cell(*self.start)

    def deal(self, size: Size, start: Cell, rng: Random) -> Layout:
        """Return a random layout that is safe at `start`, and needs no guess if that was asked."""
        return (no_guess_layout if self.no_guess else random_layout)(size, start, rng)


def _row_and_column(text: str) -> tuple[int, int]:
    try:
        row, col = map(int, text.split(","))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not ROW,COL, such as 3,3") from None
    return row, col
