"""The clean-up that all text formats share: from bytes or pasted text to lines and cells."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from minesweeper.messages import Message, Plural
from minesweeper.rules.size import BoardError

LARGEST_SOURCE = 1024 * 1024
# Enough for the largest board as hex, however it is spaced. They bound the work of detection.
MOST_LINES = 45_000
MOST_CHARACTERS = 200_000

# What keyboards, word processors and spreadsheets put in, and what was meant.
PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}  # Full width.
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad", "")  # Invisible.
    | dict.fromkeys('"“”', "")
    | {"…": "...", "×": "x"}
    # The same signs in Windows-1252, whose bytes `decode` leaves as surrogates.
    | {0xDC85: "...", 0xDCD7: "x", 0xDCA0: " ", 0xDCAD: "", 0xDC93: "", 0xDC94: ""}
)
# What `decode` leaves for a byte that is not UTF-8.
UNDECODED = re.compile("[\udc80-\udcff]")
# Chat programs let the first row follow the backticks, so a language name cannot start with x.
FENCE = re.compile(r"(?:`{3,}+|~{3,}+) *+(?:[a-wyz][a-z0-9]*+)?", re.ASCII | re.IGNORECASE)

SEPARATORS = " \t,;"
NO_SEPARATORS = str.maketrans("", "", SEPARATORS)
BLANK = re.compile(" *+|` ++`")
EMPTY_CELL = re.compile(r"[,;] *+[,;]|\t *+\t")
JOINED_CELLS = re.compile(f"[^{SEPARATORS}]{{2}}")
# Matches a line of cells or of hex, or one with a part of a link or an ID.
MORE_BOARD = re.compile(
    r"^(?![a-z]*?[a-e][a-z]*+$)[0-9a-fhm?*.x \t,;]++$|\b[bm]=|\dx\d\w{0,30}[:#]\S", re.ASCII | re.I
)


class Line(NamedTuple):
    """A line of the text. Its `text` is without the separators at its ends."""

    number: int  # From 1, as the player's editor shows it.
    text: str
    indent: int = 0  # Empty spreadsheet columns before the text.
    raw: str = ""  # With its margins, but without backticks.

    @property
    def characters(self) -> str:
        """The line's text without any spaces, tabs, commas or semicolons."""
        return self.text.translate(NO_SEPARATORS)

    @property
    def fields(self) -> list[str]:
        """The line's text, split at spaces, tabs, commas and semicolons."""
        return re.split(f"[{SEPARATORS}]+", self.text)

    @property
    def grouped(self) -> bool:
        """Whether spaces, tabs, commas or semicolons divide some of its characters, but not all."""
        return self.characters != self.text and bool(JOINED_CELLS.search(self.text))

    # Babel finds the texts given to these two, as it does those of `Message` and `Plural`.

    def refusal(self, text: str, /, **values: object) -> BoardError:
        """Return the error to raise with this message, whose blank `line` is the line's number."""
        return BoardError(Message(text, line=self.number, **values))

    def plural_refusal(self, one: str, several: str, count: int, /, **values: object) -> BoardError:
        """Return the error to raise, worded to suit `count`, with this line's number as `line`."""
        return BoardError(Plural(one, several, count, line=self.number, **values))


def check_length(source: str | bytes) -> None:
    """Raise `BoardError` if pasted text or an uploaded file is over 1 MB."""
    if len(source) > LARGEST_SOURCE:
        raise BoardError(Message("This is over 1 MB, which is far more than any board needs."))


def decode(data: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16 or UTF-32, which its first bytes tell apart.

    A byte that is not UTF-8 becomes a lone surrogate, so a title in a code page does no harm.
    Raises `BoardError` for UTF-16 or UTF-32 that is cut off or damaged.
    """
    try:
        return data.decode(json.detect_encoding(data), errors="surrogateescape")
    except UnicodeDecodeError as error:
        raise BoardError(
            Message("The file is cut off or damaged at byte %(byte)s.", byte=error.start + 1)
        ) from None


def clean_lines(text: str) -> list[Line]:
    r"""Split text into numbered lines, leaving out blank ones, code fences and empty table rows.

    Look-alike characters become plain ones. Raises `BoardError` if the text is too long.

    >>> clean_lines('```csv\r\n"*",".",\r\n,,\r\n```')
    [Line(number=2, text='*,.', indent=0, raw='*,.,')]
    """
    lines: list[Line] = []
    length = 0
    for number, raw in enumerate(_plain_lines(text), 1):
        content = raw.strip(SEPARATORS + "`")
        if not content or FENCE.fullmatch(raw.strip(SEPARATORS)):
            continue
        length += len(content)
        if len(lines) == MOST_LINES or length > MOST_CHARACTERS:
            raise BoardError(
                Message(
                    "By the end of line %(line)s, the text is too long for any board.", line=number
                )
            )
        margin = raw[: raw.index(content[0])]
        # A leading tab is a column only where tabs separate the cells.
        indent = sum(map(margin.count, ",;\t" if "\t" in content else ",;"))
        lines.append(Line(number, content, indent, raw.replace("`", "")))
    return lines


def blank_lines(text: str) -> list[Line]:
    """Return the numbered lines that are empty or only spaces. Each has its spaces in `raw`."""
    numbered = enumerate(_plain_lines(text)[:MOST_LINES], 1)
    return [Line(n, "", 0, raw.replace("`", "")) for n, raw in numbered if BLANK.fullmatch(raw)]


def _plain_lines(text: str) -> list[str]:
    return text.translate(PLAIN).replace("\r\r\n", "\n").splitlines()


def row_cells(line: Line, first: Line, alphabet: str, advice: Message) -> str:
    """Return a row's cells without separators, a lower-case character each.

    Raises `BoardError` for a sign outside `alphabet`, an empty cell, an indent unlike that of the
    board's `first` row, or separators between only some cells. The errors for the first three give
    `advice`.
    """
    cells = check_characters(line, line.characters, alphabet, advice)
    # Closing up a gap would move the cells after it, and might still leave a rectangle.
    if line.indent != first.indent or EMPTY_CELL.search(line.text):
        at_fault = first if first.indent > line.indent else line
        raise at_fault.refusal("Line %(line)s has an empty cell. %(advice)s", advice=advice)
    if line.grouped:
        raise partly_separated(line)
    return cells


def partly_separated(line: Line) -> BoardError:
    """Return the error to raise for a row that has separators between only some of its cells."""
    return line.refusal("Line %(line)s separates some cells but not others. Separate all or none.")


def check_characters(line: Line, characters: str, alphabet: str, advice: Message) -> str:
    """Return `characters` in lower case, or raise `BoardError` for one that `alphabet` lacks.

    Case is ignored. The error names `line`, and gives `advice` or says to save as UTF-8.
    """
    if unknown := characters.lstrip(alphabet + alphabet.upper()):
        check_decoded([line])
        character = unknown[0]
        is_visible = character.isprintable() and not character.isspace()
        shown = character if is_visible else f"U+{ord(character):04X}"
        raise line.refusal(
            "Line %(line)s has an unknown character, “%(character)s”. %(advice)s",
            character=shown,
            advice=advice,
        )
    return characters.lower()


def check_decoded(lines: Sequence[Line]) -> None:
    """Raise `BoardError`, advising to save as UTF-8, if a line has a byte that was not UTF-8."""
    for line in lines:
        if UNDECODED.search(line.text):
            raise line.refusal(
                "Line %(line)s has a character that is not saved as UTF-8. Save the file as UTF-8."
            )


@contextmanager
def explained_as(message: Message) -> Iterator[None]:
    """Replace any `BoardError` raised inside by `message`, with the old words as its `cause`."""
    try:
        yield
    except BoardError as error:
        raise BoardError(Message(message.text, **message.values, cause=error.message)) from None


def size_on(line: Line) -> AbstractContextManager[None]:
    """Return a context that puts "The size on line N is wrong." before any `BoardError` inside."""
    return explained_as(Message("The size on line %(line)s is wrong. %(cause)s", line=line.number))


def check_comments(below: Sequence[Line]) -> None:
    """Raise `BoardError` if a line below a whole board looks like cells, hex, a link or an ID."""
    for line in below:
        if MORE_BOARD.search(line.text):
            raise after_the_end(line)


def after_the_end(line: Line) -> BoardError:
    """Return the error to raise for a line that looks like a board but follows a complete one."""
    return line.refusal(
        "Line %(line)s comes after the end of the board, and looks like more of one. "
        "Give one board."
    )


def whole_number(digits: str) -> int:
    """Return the value of ASCII digits, or 0 for none, cut to the first nine significant ones."""
    return int(digits.lstrip("0")[:9] or "0")
