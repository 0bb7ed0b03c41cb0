"""The text grid: a line per row, with `*` for a mine and `.` for a safe cell."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from minesweeper.formats.text import NO_SEPARATORS, UNDECODED, Line, check_decoded, row_cells
from minesweeper.messages import Message, Plural
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import LONGEST_SIDE, BoardError

MINES = "*x"
# Replays write 0 in every safe cell, so only the other digits say anything about mines.
CLUES = "12345678"
CELLS = MINES + ".0" + CLUES
NO_CELLS = str.maketrans("", "", CELLS + "X")
ADVICE = Message("Write * or x for a mine, and . or a digit for a safe cell.")
FIRST_ROW_ADVICE = Message("%(advice)s If this line is a title, remove it.", advice=ADVICE)

LETTER = re.compile(r"[^\W\d_xX]")
# The last is an ellipsis saved in a Windows code page.
ROW_SIGN = re.compile("[*.\udc85]")
X_IN_WORD = re.compile(f"(?<={LETTER.pattern})[xX](?={LETTER.pattern})")


def write_grid(layout: Layout) -> str:
    r"""
    >>> write_grid(Layout.of(3, 2, mines=[1]))
    '.*.\n...\n'
    """
    cells = "".join("*" if count == MINED else "." for count in layout.counts)
    width = layout.size.width
    return "".join(cells[first : first + width] + "\n" for first in range(0, len(cells), width))


def read_grid(lines: Sequence[Line]) -> Layout:
    lines = _below_title(lines)
    check_decoded(lines)
    rows = [_read_row(line, lines[0]) for line in lines]
    _check_shape(lines, rows)
    cells = "".join(rows)
    layout = Layout.of(len(rows[0]), len(rows), (n for n, c in enumerate(cells) if c in MINES))
    for cell, (written, count) in enumerate(zip(cells, layout.counts, strict=True)):
        if written in CLUES and int(written) != count:
            row, col = layout.size.locate(cell)
            raise BoardError(
                Plural(
                    "Line %(line)s has a %(digit)s in column %(column)s, "
                    "but that cell touches %(num)s mine.",
                    "Line %(line)s has a %(digit)s in column %(column)s, "
                    "but that cell touches %(num)s mines.",
                    count,
                    line=lines[row].number,
                    digit=written,
                    column=col + 1,
                )
            )
    return layout


def all_cells(text: str) -> bool:
    return not text.translate(NO_CELLS).translate(NO_SEPARATORS)


def mostly_cells(line: Line) -> bool:
    """Whether over half of a line is cells. The x of "Expert" is not one."""
    others = len(line.characters.translate(NO_CELLS)) + len(X_IN_WORD.findall(line.text))
    return others * 2 < len(line.characters)


def _below_title(lines: Sequence[Line]) -> Sequence[Line]:
    starred = (line for line in lines if "*" in line.text)
    row = next(filter(mostly_cells, lines), None) or next(starred, None)
    if row is None:
        check_decoded(lines)
        raise BoardError(
            Message(
                "Line %(line)s does not start a board: it is not a grid of * and ., "
                "MBF hex, a PTT link or a Tatham game ID.",
                line=lines[0].number,
            )
        )
    width = len(row.characters)
    for index, line in enumerate(lines[: lines.index(row)]):
        if _may_be_row(line, width, topmost=index == 0):
            return lines[index:]
    return lines[lines.index(row) :]


def _may_be_row(line: Line, width: int, *, topmost: bool) -> bool:
    """Whether skipping a line as a title might lose a row.

    Such lines are "*,.,#REF!", "Board: ..*", "oo*oo" and rows saved in a code page.
    """
    fields = re.split("[,;\t]" if re.search("[,;\t]", line.text) else " +", line.text)
    if len(fields) == width and sum(map(all_cells, fields)) * 2 > width:
        return True
    characters = line.characters
    _, colon, tail = characters.rpartition(":")
    if colon and len(tail) == width and all_cells(tail) and not tail.isdigit():
        return True
    if UNDECODED.search(tail) and not _has_words(tail):
        # A byte that was not decoded may stand for three cells, one or none.
        lengths = len(tail), len(UNDECODED.sub("", tail))
        if ROW_SIGN.search(tail) or width in lengths:
            return True
    return len(characters) == width and not (topmost and _has_words(characters))


def _has_words(text: str) -> bool:
    return len(set(LETTER.findall(text.lower()))) > 1


def _read_row(line: Line, first: Line) -> str:
    return row_cells(line, first, CELLS, FIRST_ROW_ADVICE if line is first else ADVICE)


def _check_shape(lines: Sequence[Line], rows: Sequence[str]) -> None:
    # Blame the odd row out, even if it is the first.
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    usual = next(line for line, row in zip(lines, rows, strict=True) if len(row) == width)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise BoardError(
                Plural(
                    "Line %(line)s has %(num)s cell, but line %(other)s has %(width)s. "
                    "Every row must be equally long.",
                    "Line %(line)s has %(num)s cells, but line %(other)s has %(width)s. "
                    "Every row must be equally long.",
                    len(row),
                    line=line.number,
                    other=usual.number,
                    width=width,
                )
            )
    if width > LONGEST_SIDE:
        raise BoardError(
            Plural(
                "Line %(line)s has %(num)s cell. A board can be at most %(most)s wide.",
                "Line %(line)s has %(num)s cells. A board can be at most %(most)s wide.",
                width,
                line=usual.number,
                most=LONGEST_SIDE,
            )
        )
    # A gap after every row is double spacing. Any other may divide two boards.
    steps = [below.number - above.number for above, below in pairwise(lines)]
    closest = min(steps, default=1)
    for line, step in zip(lines, steps, strict=False):
        if step > closest:
            raise BoardError(
                Message(
                    "Line %(line)s is a gap between rows. "
                    "Give one board, without blank lines inside it.",
                    line=line.number + 1,
                )
            )
    if len(rows) > LONGEST_SIDE:
        raise BoardError(
            Message(
                "Line %(line)s is a row too many. A board can be at most %(most)s high.",
                line=lines[LONGEST_SIDE].number,
                most=LONGEST_SIDE,
            )
        )
