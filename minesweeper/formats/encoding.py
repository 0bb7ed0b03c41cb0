"""Turning a file's bytes into text."""

import json

from minesweeper.messages import Message
from minesweeper.rules.size import BoardError

LARGEST_SOURCE = 1024 * 1024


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
