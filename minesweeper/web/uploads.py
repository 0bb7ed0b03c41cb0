"""Reading a form whose files have names in any encoding."""

import re
from functools import partial
from io import BytesIO
from typing import IO

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.formparser import FormDataParser


class AnyNameParser(FormDataParser):
    """Werkzeug gives an empty form if the headers of any one part are not UTF-8.

    Programs such as curl send a file's name as the disk has it, so its other bytes are replaced.
    """

    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        if mimetype == "multipart/form-data" and (boundary := (options or {}).get("boundary")):
            start = re.escape(f"--{boundary}".encode())
            # A boundary at the start of a line, and the lines from there to an empty one.
            headers = re.compile(rb"%s(?<![^\n]%s)\r\n(?:[^\r\n]++\r\n)*+" % (start, start))
            # In pieces, since only then does a stream that passes its limit say so.
            body = b"".join(iter(partial(stream.read, 64 * 1024), b""))
            stream = BytesIO(headers.sub(_as_utf8, body, self.max_form_parts or 0))
        return super().parse(stream, mimetype, content_length, options)


def _as_utf8(found: re.Match[bytes]) -> bytes:
    return found[0].decode(errors="replace").encode()
