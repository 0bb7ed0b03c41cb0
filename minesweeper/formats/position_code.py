"""A position as a short code, for links and for the database."""

import base64
import re
import zlib

from minesweeper.messages import Message
from minesweeper.model.puzzle import Kind
from minesweeper.rules.size import BoardError, Size, check_sides
from minesweeper.rules.view import FLAG, View

_CODE = re.compile(r"([0-9]{1,3})x([0-9]{1,3})x([0-9]{1,5})-([A-Za-z0-9_-]{1,14000})")
BROKEN = Message("This link does not hold a whole position. Part of it may have been cut off.")


def write_code(view: View) -> str:
    """Return a view as a short code that is safe in a URL.

    >>> read_code(write_code(View(Size(3, 1, 1), bytes([1, 10, 10])))).cells
    b'\\x01\\n\\n'
    """
    size, packed = view.size, base64.urlsafe_b64encode(zlib.compress(view.cells, 9))
    return f"{size.width}x{size.height}x{size.mines}-{packed.decode().rstrip('=')}"


def read_code(code: str) -> View:
    """Return the view that `write_code` encoded, or raise `BoardError` if the code is broken."""
    found = _CODE.fullmatch(code)
    if not found:
        raise BoardError(BROKEN)
    size = Size(*map(int, found.groups()[:3]))
    check_sides(size.width, size.height)
    unpacker = zlib.decompressobj()
    try:
        cells = unpacker.decompress(base64.urlsafe_b64decode(found[4] + "=="), size.cells + 1)
    except (ValueError, zlib.error) as error:
        raise BoardError(BROKEN) from error
    if not unpacker.eof or len(cells) != size.cells or max(cells) > FLAG:
        raise BoardError(BROKEN)
    return View(size, cells)


def write_puzzle_code(kind: Kind, view: View) -> str:
    """Return a puzzle's code: its position's, after its kind unless it asks for a safe cell."""
    return write_code(view) if kind is Kind.SAFE else f"{kind}-{write_code(view)}"


def read_puzzle_code(code: str) -> tuple[Kind, View]:
    """Return what `write_puzzle_code` encoded, or raise `BoardError` if the code is broken."""
    kind, _, rest = code.partition("-")
    if kind in (Kind.GUESS, Kind.CLICKS):
        return Kind(kind), read_code(rest)
    return Kind.SAFE, read_code(code)
