"""What worker processes do for an import or a restore. This module must not import the store."""

from collections.abc import Callable, Sequence
from typing import AnyStr

from minesweeper.formats.replays import Played, play_back, read_recording
from minesweeper.messages import ExplainedError, Message
from minesweeper.runtime.jobs import T


def read_game(data: bytes) -> Played:
    """Read a replay file, play it back and return its game. Raise `BoardError` if it is bad."""
    return play_back(read_recording(data))


def read_each(read: Callable[[AnyStr], T], sources: Sequence[AnyStr]) -> list[T | Message | str]:
    """Call `read` on each file or line, and return each result or the message of its error."""
    found: list[T | Message | str] = []
    for source in sources:
        try:
            found.append(read(source))
        except ExplainedError as error:
            found.append(error.message)
    return found
