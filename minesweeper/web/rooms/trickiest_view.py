"""A round's trickiest spot, cut out of its board, at one step of its proof."""

from flask import request, url_for

from minesweeper.errors import RetryLaterError
from minesweeper.explaining.proofs import all_notes
from minesweeper.model.game import ANSWER
from minesweeper.model.room import Room
from minesweeper.play.rooms import trickiest
from minesweeper.rules.size import Cell, Size
from minesweeper.web import metered
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.words.verdicts import explain
from minesweeper.web.services import database

# How many cells are shown beyond those that the proof marks.
MARGIN = 1


class ShownSpot:
    """The spot at the step that the address names as `why`, or else at the proof's last."""

    def __init__(self, code: str, spot: trickiest.Trickiest) -> None:
        self._code, self.racers, self.mine = code, spot.racers, spot.move.cell
        note = explain(spot.move, request.args.get("why", type=int) or ANSWER)
        self.board = Drawing(spot.view, note)
        # Every step shows the same part of the board.
        notes = all_notes(spot.move.proof) if spot.move.proof else [note]
        self.rows = _around(spot.view.size, {self.mine}.union(*(it.marks for it in notes)))

    def step_url(self, step: int) -> str:
        """Return the address of the room's page at another step of the proof."""
        # With an anchor, the refresh that a page without JavaScript relies on might only scroll.
        return url_for("rooms.page", code=self._code, why=step)


def context(room: Room) -> dict[str, object]:
    """Return for the room's template the last round's `spot`, or else when to `ask_after` it."""
    try:
        spot = room.round and trickiest.of_round(database(), room.round, metered.solve)
    except RetryLaterError as error:
        return {"spot": None, "ask_after": error.retry_after}
    return {"spot": spot and ShownSpot(room.code, spot), "ask_after": None}


def _around(size: Size, cells: set[Cell]) -> list[list[Cell]]:
    """Return the rows of the smallest rectangle that holds these cells and a margin."""
    rows, cols = (
        range(max(min(places) - MARGIN, 0), min(max(places) + MARGIN + 1, side))
        for places, side in zip(
            zip(*map(size.locate, cells), strict=True), (size.height, size.width), strict=True
        )
    )
    return [[size.cell(row, col) for col in cols] for row in rows]
