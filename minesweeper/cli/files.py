"""Reading the files that a command is given."""

import click

from minesweeper.rules.size import BoardError

# The exit status if any file could not be used.
FAILED = 2


def read(name: str, largest: int) -> bytes:
    """Return up to `largest` + 1 bytes of a file, or of stdin for -, or raise `BoardError`."""
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(largest + 1)
    except OSError as error:
        raise BoardError(f"Cannot read the file: {error.strerror or error}.") from error
    return data
