"""Moves on a shared board, which others may have changed since the player last saw it."""

from collections.abc import Sequence

from minesweeper.model.game import Game
from minesweeper.model.seat import Seat
from minesweeper.play.game import redraw
from minesweeper.rules.events import Control
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import EXPLODED
from minesweeper.store import log


def as_meant(
    game: Game, seat: Seat, move: Move, cell: Cell, unseen: Sequence[log.Row]
) -> Move | Control | None:
    """Return what to do for a co-op move whose player had not seen the rows `unseen` of the log.

    That is the move itself, `Control.AGREE` or None for nothing. A flag that a teammate has just
    placed or removed stays that way, since both wanted it so. A chord is made only if its number
    and the flags around it are as the player saw them.
    """
    toggled, opened = set[Cell](), set[Cell]()
    for row in unseen:
        event, changed = row.event, redraw.changed_by_shared(row)
        if event.seat == seat.number:
            # The player knows how they wanted that cell.
            toggled.discard(event.cell if event.kind in (Move.FLAG, Control.AGREE) else -1)
        elif event.kind is Move.FLAG:
            toggled.symmetric_difference_update(changed)
        else:
            opened.update(changed)
    if move is Move.FLAG and cell in toggled:
        return Control.AGREE
    if move is Move.CHORD:
        hit = {it for it in opened if game.minefield.cells[it] == EXPLODED}
        if cell in opened or (toggled | hit).intersection(game.size.neighbours(cell)):
            return None
    return move
