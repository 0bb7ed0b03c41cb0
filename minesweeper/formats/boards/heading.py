"""What may stand above a grid: titles, and a line that gives its size."""

import re
from collections.abc import Sequence

from minesweeper.formats.boards.alphabets import Alphabet, all_cells
from minesweeper.formats.text import Line, whole_number

SIZE = re.compile(r"(\d++)(?:[ \t,;]++| *+x *+)(\d++)(?:[ \t,;x]++(\d++))?", re.ASCII | re.I)
SIZE_WITH_TIMES = re.compile(r"\d++ *+x *+\d++(?: *+x *+\d++)?", re.ASCII | re.I)
LETTER = re.compile(r"[^\W\d_xX]")
# Matches dots and stars as a row has them and a sentence does not.
PART_OF_ROW = re.compile(r"^\**+\.++(?![^\W\d_xX]{3})|\*\.\.|\.\*\.")
FIELDS = re.compile("[,;\t]")


def is_size(line: Line) -> bool:
    """Return whether a line is just two or three numbers joined by x, such as "16x16"."""
    return bool(SIZE_WITH_TIMES.fullmatch(line.text))


def stated_size(line: Line) -> list[int] | None:
    """Return the two or three numbers of a size line, or None if the line is not one.

    They are the sides in either order, and perhaps the mines.

    >>> stated_size(Line(1, "16 x 30")), stated_size(Line(1, "2 3 1"))
    ([16, 30], [2, 3, 1])
    """
    found = SIZE.fullmatch(line.text)
    return [whole_number(digits) for digits in found.groups() if digits] if found else None


def count_titles(above: Sequence[Line], row: Line, alphabet: Alphabet) -> int:
    """Count the titles that start `above`, up to the first size line or line that is like `row`."""
    for index, line in enumerate(above):
        if not _is_title(line, row, alphabet, topmost=index == 0):
            return index
    return len(above)


def _is_title(line: Line, row: Line, alphabet: Alphabet, *, topmost: bool) -> bool:
    if stated_size(line) or _holds_row(line, row, alphabet) or _has_fields_of(row, line, alphabet):
        return False
    characters, width = line.characters, len(row.characters)
    if len(set(LETTER.findall(characters.lower()))) > 1:  # It has a word.
        return topmost or len(characters) != width
    cells = sum(map(characters.count, alphabet.cells))
    if width == len(characters) or width == cells > 1:
        return False
    signs = set(alphabet.plain(characters.replace("0", "")))
    return cells < len(characters) and "00" not in characters and not signs & set("*.")


def _holds_row(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line is a row with other text in it, as "00ab*0" and "Board: ..*" are."""
    characters, width = line.characters, len(row.characters)
    junk = characters.strip(alphabet.cells)
    before, _, after = characters.partition(junk) if junk else (characters, "", "")
    if PART_OF_ROW.search(characters):
        return True
    if junk.endswith(":"):
        return len(after) == width and not after.isdigit()
    if " " in line.text and not (before and " " in row.text):
        return False
    cells = before + after
    return len(cells) >= max(width - 1, 3) and cells.strip("*") not in ("", "...")


def _has_fields_of(row: Line, line: Line, alphabet: Alphabet) -> bool:
    """Return whether a line is divided like a row and has cells in it, as "*,.,#REF!" has."""
    fields = FIELDS.split(line.text) if FIELDS.search(row.text) else line.text.split()
    cells = [it for it in fields if len(it.strip()) == 1 and all_cells(it, alphabet.cells)]
    is_divided = row.text != row.characters and len(fields) == len(row.characters)
    # A line with one digit among words, such as "Board 1", is a title.
    has_words = LETTER.search(line.text) and not FIELDS.search(row.text)
    is_numbered = has_words and len(cells) == 1 and cells[0].isalnum()
    return is_divided and bool(cells) and not is_numbered
