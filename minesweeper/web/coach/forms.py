"""What the pages of lessons, puzzles and the analysis board send."""

import re

from flask import abort, request

from minesweeper.messages import Message
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell, Size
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


def proof_step() -> int | None:
    """Return the query's `why`, the number of a proof's step, or None if it is not an integer."""
    return request.args.get("why", type=int)
