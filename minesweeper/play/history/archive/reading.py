"""The job that a worker gets from a restore."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from minesweeper.messages import ExplainedError, Message

T = TypeVar("T")


def read_each(
    read: Callable[[str, int], T], latest: int, texts: Sequence[str]
) -> list[T | Message | str]:
    """For each line what it holds, or why it is refused."""
    found: list[T | Message | str] = []
    for text in texts:
        try:
            found.append(read(text, latest))
        except ExplainedError as error:
            found.append(error.message)
    return found
