"""A round's results as a CSV file."""

from decimal import Decimal

from werkzeug import Response

from minesweeper.errors import NotFoundError
from minesweeper.messages import Message
from minesweeper.model.room import Room, Round, Standing
from minesweeper.rules.minefield import Status
from minesweeper.web import downloads
from minesweeper.web.words.numbers import hundredths

# The nickname is first. A spreadsheet that splits at semicolons honours only the quotes that open
# a line, and would elsewhere start a cell, and perhaps a formula, in the middle of a name.
COLUMNS = [
    *("nickname", "round", "place", "result", "seconds"),
    *("progress", "mines_hit", "points", "total_points", "bot"),
]


def of(room: Room) -> Response:
    """Return the results of the room's latest round. Raise `NotFoundError` unless that is over."""
    round_ = room.round
    if not (round_ and round_.over):
        raise NotFoundError(Message("The results come when the round ends."))
    totals = {it.number: it.points for it in room.members}
    rows = [[*_row(round_, it), totals[it.member], int(bool(it.bot))] for it in round_.results]
    return downloads.csv_file(f"{room.code}-round-{round_.number}", COLUMNS, rows, has_names=True)


def _row(round_: Round, line: Standing) -> list[object]:
    won, is_out = line.status == Status.WON, line.hits >= round_.options.lives
    return [
        line.nickname and downloads.as_text(line.nickname),
        *(round_.number, line.place, "won" if won else "lost" if is_out else "unfinished"),
        Decimal(hundredths(line.clock)) if won else None,
        *(line.progress, line.hits, line.points),
    ]
