"""Reading a form whose files have names in any encoding."""

import re
import sys
from collections.abc import Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.formparser import FormDataParser

from minesweeper.web.guards.limits import LARGEST_BODY

PIECE = 64 * 1024
LONGEST_HEADERS = 8 * 1024


class AnyNameParser(FormDataParser):
    """A form parser that accepts file names that are not UTF-8.

    Programs such as curl send a file's name as the disk has it, and Werkzeug then gives an empty
    form.
    """

    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        """Parse the body as Werkzeug does, after replacing bad UTF-8 in each part's headers."""
        boundary = (options or {}).get("boundary")
        if mimetype != "multipart/form-data" or not boundary:
            return super().parse(stream, mimetype, content_length, options)
        start = f"--{boundary}".encode()
        # This matches a boundary at the start of a line, and the header lines after it.
        headers = re.compile(rb"%s(?<![^\n]%s)\r\n(?:[^\r\n]++\r\n)*+" % ((re.escape(start),) * 2))
        parts_left = self.max_form_parts or sys.maxsize
        with SpooledTemporaryFile(LARGEST_BODY) as mended:
            for piece in _pieces(stream, start):
                # Werkzeug refuses a form with too many parts, so those need no mending.
                if parts_left:
                    piece, parts = headers.subn(_as_utf8, piece, parts_left)
                    parts_left -= parts
                mended.write(piece)
            mended.seek(0)
            _, fields, files = super().parse(mended, mimetype, content_length, options)
        return stream, fields, files


def _pieces(stream: IO[bytes], start: bytes) -> Iterator[bytes]:
    """Yield a body in pieces, none of which ends inside a boundary or the headers after it."""
    held = b""
    for read in iter(partial(stream.read, PIECE), b""):
        data = held + read
        last = data.rfind(start, -LONGEST_HEADERS)
        # A boundary stays with the byte before it, which tells whether it starts a line.
        cut = max(last - 1 if last >= 0 else len(data) - len(start), 0)
        yield data[:cut]
        held = data[cut:]
    yield held


def _as_utf8(found: re.Match[bytes]) -> bytes:
    return found[0].decode(errors="replace").encode()
