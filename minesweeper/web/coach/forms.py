"""What the pages of lessons, puzzles and the analysis board send."""

import re

from flask import abort, request

from minesweeper.messages import Message
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import HIDDEN, View
from minesweeper.web.game.move_forms import CELL, ON_A_CELL

MOST_MOVES = 100
_BY_INITIAL = {name[0]: move for name, move in ON_A_CELL.items()}
_MOVE = re.compile(r"([rfc])([0-9]{1,4})")


def chosen_cell(size: Size) -> Cell:
    """Return the cell in the request's `cell` field. Abort with 400 if it is not on the board."""
    found = CELL.fullmatch(request.values.get("cell", ""))
    if not found or not size.contains(*(place := [int(it) for it in found.groups()])):
        abort(400, Message("A cell is written ROW,COL, both counted from 0."))
    return size.cell(*place)


def chosen_move() -> Move:
    """Return the move in the request's `move` field, by default a reveal. Abort with 400 if bad."""
    move = ON_A_CELL.get(request.values.get("move", "reveal"))
    if move is None:
        abort(400, Message("A move is reveal, flag or chord."))
    return move


def moves_in(field: str, size: Size) -> list[tuple[Move, Cell]]:
    """Return the first 100 moves in a request's field of text like "r12f7", skipping bad ones."""
    found = _MOVE.findall(request.values.get(field, ""))[:MOST_MOVES]
    return [(_BY_INITIAL[kind], int(cell)) for kind, cell in found if int(cell) < size.cells]


def as_field(moves: list[tuple[Move, Cell]]) -> str | None:
    """Write up to 100 moves as initials and cells, such as "r12f7". Return None for no moves."""
    return "".join(f"{move[0]}{cell}" for move, cell in moves[:MOST_MOVES]) or None


def flags_in(view: View) -> set[Cell]:
    """Return the covered cells of a puzzle that the request's `flags` field names."""
    return {cell for _, cell in moves_in("flags", view.size) if view.cells[cell] == HIDDEN}


def flags_field(flags: set[Cell]) -> str | None:
    """Write cells as a `flags` field. Return None for no cells."""
    return as_field([(Move.FLAG, cell) for cell in sorted(flags)])


def answer_or_flags(view: View) -> tuple[Cell | None, set[Cell]]:
    """Return the cell that the posted move picks in a puzzle, and the player's flags after it.

    The cell is None for a flag, and for a click on a cell that is open or flagged.
    """
    cell, flags = chosen_cell(view.size), flags_in(view)
    if view.cells[cell] != HIDDEN:
        return None, flags
    if chosen_move() is Move.FLAG:
        return None, flags ^ {cell}
    return None if cell in flags else cell, flags


def proof_step() -> int | None:
    """Return the query's `why`, the number of a proof's step, or None if it is not an integer."""
    return request.args.get("why", type=int)
