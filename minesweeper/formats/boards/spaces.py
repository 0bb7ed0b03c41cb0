"""Grids with no sign for an empty cell, where a space may be one, as in programming exercises."""

from collections.abc import Sequence
from itertools import takewhile

from minesweeper.formats.boards.alphabets import CLUES, Alphabet
from minesweeper.formats.boards.heading import FIELDS
from minesweeper.formats.text import SEPARATORS, Line
from minesweeper.messages import Message
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import LONGEST_SIDE, BoardError, Size

DOUBTFUL = Message(
    "It is not clear whether the spaces in this grid are cells. "
    "Write . for each empty cell, or remove the spaces."
)
_AS_SHAPE = str.maketrans(CLUES, "*" * len(CLUES))


def may_be_cells(rows: Sequence[Line], alphabet: Alphabet) -> bool:
    """Return whether a grid's spaces may be cells: it has only mines, 1 to 8 and separators."""
    return not any(alphabet.plain(row.text).strip(SEPARATORS + "*" + CLUES) for row in rows)


def are_alike(rows: Sequence[Line], alphabet: Alphabet) -> bool:
    """Return whether all rows are spaced alike up to their last cell, be it a mine or 1 to 8."""
    drawn = (alphabet.plain(row.raw).rstrip(SEPARATORS) for row in rows)
    return len({row.translate(_AS_SHAPE) for row in drawn}) == 1


def can_be_dropped(rows: Sequence[Line], alphabet: Alphabet) -> bool:
    """Return whether a grid's spaces can be removed with no risk of moving a cell.

    They can if every row has commas, semicolons or tabs. They also can if all rows are spaced
    alike, and either have no left margin or one of them starts with a mine.
    """
    if all(FIELDS.search(row.text) for row in rows):
        return True
    # A margin that touches a mine cannot be a column of empty cells.
    touches_mine = any(alphabet.plain(row.text).startswith("*") for row in rows)
    return are_alike(rows, alphabet) and (touches_mine or not rows[0].raw.startswith(" "))


def check_no_row_is_lost(rows: Sequence[Line], blanks: Sequence[Line], layout: Layout) -> None:
    """Raise `BoardError` if a blank line just above or below the grid may be a stripped row.

    It cannot be one if the grid shows numbers and has a mine on that edge. `blanks` are the text's
    blank lines, and `layout` is what `rows` were read as.
    """
    empty, width = {line.number for line in blanks}, layout.size.width
    has_numbers = any(digit in row.text for row in rows for digit in CLUES)
    edges = {rows[0].number - 1: layout.counts[:width], rows[-1].number + 1: layout.counts[-width:]}
    for number, counts in edges.items():
        # A row beside a mine would have had numbers.
        if number in empty and not (has_numbers and MINED in counts):
            raise BoardError(
                Message(
                    "Line %(line)s is blank, and may be a row. "
                    "Write . for each empty cell, or remove the line.",
                    line=number,
                )
            )


def with_dots(
    rows: Sequence[Line], blanks: Sequence[Line], alphabet: Alphabet
) -> list[Line] | None:
    """Return a grid's rows with mines as `*` and spaces as `.`, or None if no space is a cell.

    For that the rows must be consecutive, equally long, not oversized, and hold only spaces, mines
    and 1 to 8. In a grid with numbers, spaces that separate cells are dropped first, and no other
    space may touch a mine. Lines of spaces from `blanks`, in or next to the grid, become rows too.
    """
    spaced = {line.number: line for line in blanks if line.raw}
    first, last = rows[0].number, rows[-1].number
    numbers = [
        *takewhile(spaced.__contains__, range(first - 1, 0, -1)),
        *range(first, last),
        *takewhile(spaced.__contains__, range(last + 1, last + 1 + len(spaced))),
    ]
    block = sorted([*rows, *(spaced[number] for number in numbers if number in spaced)])
    drawn = [alphabet.plain(line.raw) for line in block]
    width, height = len(drawn[0]), block[-1].number - block[0].number + 1
    is_whole = len(block) == height and all(len(row) == width for row in drawn)
    if not is_whole or max(width / 2, height) > LONGEST_SIDE or "".join(drawn).strip(" *" + CLUES):
        return None
    if _has_numbers(drawn) and not any(row[1::2].strip() for row in drawn):
        drawn = [row[::2] for row in drawn]  # Spaces separate the cells too.
    if not any(" " in row for row in drawn) or not _agrees(drawn):
        return None
    return [
        line._replace(text=row.replace(" ", ".")) for line, row in zip(block, drawn, strict=True)
    ]


def _has_numbers(drawn: Sequence[str]) -> bool:
    return any(row.strip(" *") for row in drawn)


def _agrees(drawn: Sequence[str]) -> bool:
    """Return False if the grid has numbers, so that a space is a 0, yet a space touches a mine."""
    cells, size = "".join(drawn), Size(len(drawn[0]), len(drawn), 0)
    mines = (cell for cell, sign in enumerate(cells) if sign == "*")
    touched = (cells[near] for mine in mines for near in size.neighbours(mine))
    return not _has_numbers(drawn) or " " not in touched
