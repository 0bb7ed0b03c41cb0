"""From a file's bytes to text, however it was saved."""

import codecs
import re

from minesweeper.messages import Message
from minesweeper.rules.size import BoardError

LARGEST_SOURCE = 1024 * 1024

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Without a mark, UTF-16 shows itself by the zero byte of each Latin letter.
UNMARKED = {
    re.compile(rb"(?:[\t-\r -\xff]\x00){2,}"): "utf-16-le",
    re.compile(rb"(?:\x00[\t-\r -\xff]){2,}"): "utf-16-be",
}
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def check_length(source: str | bytes) -> None:
    if len(source) > LARGEST_SOURCE:
        raise BoardError(Message("This is over 1 MB, which is far more than any board needs."))


def is_text(data: bytes) -> bool:
    """Whether a file is text. One stray control character further in does not make it binary."""
    opening = data[:1024].decode(_wide_encoding(data) or "latin-1", errors="replace")
    return not CONTROL.search(opening[:4]) and len(CONTROL.findall(opening)) <= 1


def decode(data: bytes) -> str:
    """The text of a file. A byte-order mark stays in it, for `clean_lines` to drop."""
    encoding = _wide_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise BoardError(
                Message("The file is cut off or damaged at byte %(byte)s.", byte=error.start + 1)
            ) from None
        # Cells are ASCII in every code page, so a wrong guess can only spoil a title.
        return data.decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    marked = (name for mark, name in MARKS.items() if data.startswith(mark))
    unmarked = (name for pattern, name in UNMARKED.items() if pattern.fullmatch(data[:8]))
    return next(marked, None) or next(unmarked, None)
