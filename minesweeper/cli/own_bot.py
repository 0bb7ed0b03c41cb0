"""Loading a user's bot from a file, and playing a board with it."""

import operator
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from textwrap import shorten
from typing import Any

import click

from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import View, is_open


class OwnBot:
    """A function that takes the rows of cells and the mine count, and returns a cell to reveal."""

    def __init__(self, name: str) -> None:
        """Run the file of FILE.py:NAME and find the function, or raise a click error."""
        file, _, self._function_name = name.rpartition(":")
        self.name, self._path = name, Path(file)
        if not (file and self._function_name.isidentifier()):
            raise click.BadParameter(f"{name!r} is not FILE.py:NAME, such as mybot.py:choose")
        if not self._path.is_file():
            raise click.BadParameter(f"there is no file {file}")
        # As when Python runs a script, the file can import those beside it.
        sys.path.insert(0, str(self._path.resolve().parent))
        with self._running(f"{file} could not be loaded"):
            function = runpy.run_path(file).get(self._function_name)
        if not callable(function):
            raise click.BadParameter(f"{file} has no function {self._function_name}")
        self._choose: Callable[[list[list[str]], int], Any] = function

    def wins(self, layout: Layout, start: Cell, game: int) -> bool:
        """Return whether the bot clears `layout` once `start` is open.

        Raises `click.ClickException`, naming the `game`, if it raises or names a bad cell.
        """
        minefield = Minefield.new(layout.size, layout, flag_win=False)
        minefield.play(Move.REVEAL, start)
        while not minefield.over:
            view = minefield.view
            with self._running(f"In game {game}, {self._function_name} raised an error"):
                answer = self._choose(view.named_rows(), view.size.mines)
            try:
                minefield.play(Move.REVEAL, _covered_cell(answer, view))
            except ValueError as error:
                shown = shorten(repr(answer), 80, placeholder="...")
                said = f"In game {game}, {self._function_name} returned {shown}"
                raise click.ClickException(f"{said}, which {error}.") from None
        return minefield.status is Status.WON

    @contextmanager
    def _running(self, failure: str) -> Iterator[None]:
        """Send what the bot prints to standard error, and report what it raises."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            shown = traceback.TracebackException.from_exception(error)
            # The frames that lead to the bot's file are ours, and would only distract.
            while shown.stack and Path(shown.stack[0].filename) != self._path:
                del shown.stack[0]
            raise click.ClickException(f"{failure}.\n{''.join(shown.format()).rstrip()}") from None


def _covered_cell(answer: Any, view: View) -> Cell:
    """Return the cell that a bot named, or raise `ValueError` with what is wrong with it."""
    size = view.size
    try:
        row, col = map(operator.index, answer)
    except (TypeError, ValueError):
        raise ValueError("is not a pair of whole numbers, (row, col)") from None
    if not size.contains(row, col):
        raise ValueError(
            f"is off the board: rows run from 0 to {size.height - 1}, "
            f"and columns from 0 to {size.width - 1}"
        )
    if is_open(view.cells[size.cell(row, col)]):
        raise ValueError("is already open")
    return size.cell(row, col)
