"""Reading the files that a command is given."""

import click

from minesweeper.rules.size import BoardError

# The exit status if any file could not be used.
FAILED = 2


def read(name: str, largest: int) -> bytes:
    """Return the bytes of a file, or of standard input for -. Raise `BoardError` on failure.

    At most `largest` + 1 bytes are read, which lets the caller see that a file is too large.
    """
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(largest + 1)
    except OSError as error:
        raise BoardError(f"Cannot read the file: {error.strerror or error}.") from error
    return data
