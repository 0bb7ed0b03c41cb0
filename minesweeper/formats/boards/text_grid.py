"""The text grid: a line per row, with `*` for a mine and `.` for a safe cell."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

from minesweeper.formats.boards import heading, spaces
from minesweeper.formats.boards.alphabets import CLUES, SURE_MINE, Alphabet, all_cells
from minesweeper.formats.text import Line, after_the_end, check_decoded, partly_separated, row_cells
from minesweeper.messages import Message, Plural
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import LONGEST_SIDE, BoardError

ADVICE = Message("Write * or x for a mine, and . or a digit for a safe cell.")
FIRST_ROW_ADVICE = Message("%(advice)s If this line is a title, remove it.", advice=ADVICE)


def write_grid(layout: Layout) -> str:
    r"""Return a layout as text, with a line per row, `*` for a mine and `.` for a safe cell.

    >>> write_grid(Layout.of(3, 2, mines=[1]))
    '.*.\n...\n'
    """
    return "".join(row + "\n" for row in layout.rows("*", "."))


def is_mined_row(line: Line) -> bool:
    """Return whether a line is surely a grid's row: only cells, with a *, x or emoji for a mine.

    A size such as "16x16" is not, nor a line of only bombs, nor an x among pairs of hex digits.
    """
    mine = SURE_MINE.search(line.text)
    if not (mine and all_cells(line.text)) or heading.is_size(line) or not line.text.strip("💣💥"):
        return False
    return mine[0] not in "xX" or not (line.grouped and "0" in line.text)


def read_grid(lines: Sequence[Line], blanks: Sequence[Line]) -> Layout:
    """Read a layout from a text grid with a line per row, skipping titles above it.

    A size line above it must match, and allows comments below. `blanks` are the text's blank lines,
    which may be rows where spaces stand for cells. Raises `BoardError` if the grid is malformed or
    ambiguous, or a digit disagrees with its mines.
    """
    sample = _sample_row(lines)
    alike = (line for line in lines if len(line.characters) == len(sample.characters))
    rows = (line.text for line in alike if all_cells(line.text) and not heading.is_size(line))
    alphabet = Alphabet("".join(rows))
    lines = lines[heading.count_titles(lines[: lines.index(sample)], sample, alphabet) :]
    size = heading.stated_size(lines[0]) if len(lines) > 1 else None
    if size is None:
        return _read_rows(lines, blanks, alphabet)
    # "2 2" may be a size or a row. It is a row if the grid is then right, unless it has dots.
    first, below, spaced = lines[0], lines[1:], [line for line in blanks if line.raw]
    has_spaces = spaces.may_be_cells(lines, alphabet)
    fits_width = bool({len(below[0].raw), len(below[0].characters)} & set(size[:2]))
    is_like_row = _is_written_like(first, below[0]) or (has_spaces and not fits_width)
    may_be_row = has_spaces or (is_like_row and not any("." in line.text for line in below))
    if not (may_be_row and _attempt(_read_rows, lines, spaced, alphabet)):
        try:
            return _read_sized(size, first, below, spaced, alphabet)
        except BoardError:
            if not is_like_row:
                raise
    return _read_rows(lines, blanks, alphabet)


def check_clues(layout: Layout, cells: str, lines: Sequence[Line], clues: str = CLUES) -> None:
    """Raise `BoardError` if a digit in `cells` is not the number of mines around that cell.

    Only the digits in `clues` are checked. `lines` are the rows, for the error's line number.
    """
    for cell, (written, count) in enumerate(zip(cells, layout.counts, strict=True)):
        if written in clues and int(written) != count:
            row, col = layout.size.locate(cell)
            cause = Plural(
                "Line %(line)s has %(digit)s in column %(column)s, "
                "but that cell touches %(num)s mine.",
                "Line %(line)s has %(digit)s in column %(column)s, "
                "but that cell touches %(num)s mines.",
                count,
                line=lines[row].number,
                digit=written,
                column=col + 1,
            )
            if row == layout.size.height - 1 and count < int(written):
                raise BoardError(Message("%(cause)s Rows may be missing below it.", cause=cause))
            raise BoardError(cause)


def _is_written_like(line: Line, row: Line) -> bool:
    """Return whether two lines have as many cells, and are both separated or both not."""
    if len(row.fields) > 1:
        return len(line.fields) == len(row.fields)
    return len(line.fields) == 1 and len(line.text) == len(row.text)


def _sample_row(lines: Sequence[Line]) -> Line:
    rows = [line for line in lines if all_cells(line.text)]
    starred = [line for line in lines if "*" in line.text]
    mined = sorted(filter(is_mined_row, rows), key=lambda line: -len(line.characters))
    if found := [*mined, *reversed(rows), *starred]:
        return found[0]
    check_decoded(lines)
    raise lines[0].refusal(
        "Line %(line)s does not start a board: it is not a grid of * and ., "
        "MBF hex, a PTT link or a Tatham game ID."
    )


def _read_sized(
    size: list[int], header: Line, lines: Sequence[Line], blanks: Sequence[Line], alphabet: Alphabet
) -> Layout:
    """Read the rows below a size line. The lines after them are a comment."""
    likely = list(takewhile(lambda line: all_cells(line.text), lines))
    if not likely or len(likely) not in size[:2]:
        likely = list(lines)  # The next line is a mistyped row, and not a comment.
    tries = [likely, *(lines[:height] for height in size[:2])]
    # Where spaces are cells, lines of spaces are among the rows.
    tries += [[it for it in lines if it.number <= header.number + height] for height in size[:2]]
    for rows in filter(None, tries):
        layout = _attempt(_read_rows, rows, blanks, alphabet)
        if layout and _is_of_size(layout, size):
            _check_comments(lines[len(rows) :], rows, alphabet)
            return layout
    layout = _read_rows(likely, blanks, alphabet)
    raise header.plural_refusal(
        "Line %(line)s does not give the size of the grid below it, "
        "which is %(width)s×%(height)s with %(num)s mine.",
        "Line %(line)s does not give the size of the grid below it, "
        "which is %(width)s×%(height)s with %(num)s mines.",
        layout.size.mines,
        width=layout.size.width,
        height=layout.size.height,
    )


def _is_of_size(layout: Layout, stated: list[int]) -> bool:
    size = layout.size
    has_the_sides = sorted(stated[:2]) == sorted((size.width, size.height))
    return has_the_sides and stated[2:] in ([], [size.mines])


def _check_comments(below: Sequence[Line], rows: Sequence[Line], alphabet: Alphabet) -> None:
    """Raise `BoardError` if one more row, or a second board, follows a grid of stated size."""
    for line in below[:1]:
        is_alike = all_cells(line.text, alphabet.cells) and _is_written_like(line, rows[-1])
        if spaces.may_be_cells(rows, alphabet):
            is_alike |= spaces.may_be_cells([line], alphabet)
            is_alike &= len(line.raw) == len(rows[-1].raw)
        if is_alike:
            raise after_the_end(line)
    for line in below:
        is_row = all_cells(line.text) and not heading.is_size(line)
        if is_row and {"*"} < set(alphabet.plain(line.characters)):
            raise after_the_end(line)


def _read_rows(lines: Sequence[Line], blanks: Sequence[Line], alphabet: Alphabet) -> Layout:
    if not spaces.may_be_cells(lines, alphabet):
        return _layout(lines, alphabet)
    if filled := spaces.with_dots(lines, blanks, alphabet):
        layout = _layout(filled, Alphabet(""))
        may_be_margins = len(filled) == len(lines) and spaces.are_alike(lines, alphabet)
        if may_be_margins and _attempt(_layout, lines, alphabet):
            raise BoardError(spaces.DOUBTFUL)
        if any(line.raw.endswith(" ") for line in filled):
            return layout  # No editor has stripped it, so it has all its rows.
    else:
        layout = _without_spaces(lines, alphabet)
    spaces.check_no_row_is_lost(lines, blanks, layout)
    return layout


def _attempt(read: Callable[..., Layout], *arguments: object) -> Layout | None:
    try:
        return read(*arguments)
    except BoardError:
        return None


def _without_spaces(lines: Sequence[Line], alphabet: Alphabet) -> Layout:
    try:
        layout = _layout(lines, alphabet)
    except BoardError as error:
        if len({len(line.raw) for line in lines}) == 1 and not any(" " in it.raw for it in lines):
            raise
        raise BoardError(
            Message("%(cause)s If its spaces are cells, write . for each.", cause=error.message)
        ) from None
    if not spaces.can_be_dropped(lines, alphabet):
        raise BoardError(spaces.DOUBTFUL)
    return layout


def _layout(lines: Sequence[Line], alphabet: Alphabet) -> Layout:
    first = lines[0]
    rows = [
        row_cells(line, first, alphabet.cells, FIRST_ROW_ADVICE if line is first else ADVICE)
        for line in lines
    ]
    _check_shape(lines, rows)
    cells = alphabet.plain("".join(rows))
    layout = Layout.of(len(rows[0]), len(rows), (n for n, sign in enumerate(cells) if sign == "*"))
    check_clues(layout, cells, lines)
    return layout


def _check_shape(lines: Sequence[Line], rows: Sequence[str]) -> None:
    # The error names the row whose length is unusual, even if it is the first.
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    usual = next(line for line, row in zip(lines, rows, strict=True) if len(row) == width)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise line.plural_refusal(
                "Line %(line)s has %(num)s cell, but line %(other)s has %(width)s. "
                "Every row must be equally long.",
                "Line %(line)s has %(num)s cells, but line %(other)s has %(width)s. "
                "Every row must be equally long.",
                len(row),
                other=usual.number,
                width=width,
            )
    if max(width, len(rows)) > LONGEST_SIDE:
        at_fault = usual if width > LONGEST_SIDE else lines[LONGEST_SIDE]
        raise at_fault.refusal(
            "Line %(line)s makes the grid too large. A side can have at most %(most)s cells.",
            most=LONGEST_SIDE,
        )
    for line in lines:
        if len(line.fields) != len(usual.fields):
            raise partly_separated(line)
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
