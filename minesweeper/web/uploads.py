"""Reading a form whose files have names in any encoding."""

import re
from functools import partial
from io import BytesIO
from typing import IO

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.formparser import FormDataParser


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
        if mimetype == "multipart/form-data" and (boundary := (options or {}).get("boundary")):
            start = re.escape(f"--{boundary}".encode())
            # This matches a boundary at the start of a line, and the header lines after it.
            headers = re.compile(rb"%s(?<![^\n]%s)\r\n(?:[^\r\n]++\r\n)*+" % (start, start))
            # The stream is read in pieces, since only then does it raise at its size limit.
            body = b"".join(iter(partial(stream.read, 64 * 1024), b""))
            stream = BytesIO(headers.sub(_as_utf8, body, self.max_form_parts or 0))
        return super().parse(stream, mimetype, content_length, options)


def _as_utf8(found: re.Match[bytes]) -> bytes:
    return found[0].decode(errors="replace").encode()
