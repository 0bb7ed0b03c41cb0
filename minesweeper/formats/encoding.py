"""From a file's bytes to text, however it was saved."""

import json

from minesweeper.messages import Message
from minesweeper.rules.size import BoardError

LARGEST_SOURCE = 1024 * 1024


def check_length(source: str | bytes) -> None:
    if len(source) > LARGEST_SOURCE:
        raise BoardError(Message("This is over 1 MB, which is far more than any board needs."))


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32.

    Any other byte stays as a stand-in, which is harmless in a title.
    """
    try:
        return data.decode(json.detect_encoding(data), errors="surrogateescape")
    except UnicodeDecodeError as error:
        raise BoardError(
            Message("The file is cut off or damaged at byte %(byte)s.", byte=error.start + 1)
        ) from None
