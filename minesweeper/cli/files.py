"""Reading the files that a command is given, and the encoding of what it prints."""

import glob
import io
import os
import sys

import click

from minesweeper.rules.size import BoardError

# The exit status if any file could not be used.
FAILED = 2
IS_WINDOWS = sys.platform == "win32"


def _expand(_ctx: object, _parameter: object, names: tuple[str, ...]) -> tuple[str, ...]:
    """On Windows, whose shells do not, replace each name that has * or ? with any matches."""
    if not IS_WINDOWS:
        return names
    # Brackets are no wildcards on Windows, and replays often have them in their names.
    return tuple(
        match
        for name in names
        for match in sorted(glob.glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207
    )


# Click can expand a whole command line, but a nickname or a database's URL is no pattern.
files_argument = click.argument(
    "files", nargs=-1, required=True, metavar="FILE...", callback=_expand
)


def read(name: str, largest: int) -> bytes:
    """Return up to `largest` + 1 bytes of a file, or of stdin for -, or raise `BoardError`."""
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(largest + 1)
    except OSError as error:
        raise BoardError(f"Cannot read the file: {error.strerror or error}.") from error
    return data


def set_output_encoding() -> None:
    """Make standard output take any text, by escaping the characters that its encoding lacks.

    On Windows it becomes UTF-8, unless `PYTHONIOENCODING` is set. Redirected output is otherwise in
    a code page that lacks most nicknames, and the minus sign of a proof.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        wants_utf8 = IS_WINDOWS and not os.environ.get("PYTHONIOENCODING")
        sys.stdout.reconfigure(encoding="utf-8" if wants_utf8 else None, errors="backslashreplace")
