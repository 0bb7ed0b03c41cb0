"""Reading the fields of a binary replay file."""

import struct
from typing import Any

from minesweeper.formats.replays.refusals import cut_off
from minesweeper.messages import Message
from minesweeper.rules.size import BoardError


class Reader:
    """Reads a file's bytes in order. `name` is its format's name, for errors."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.at, self._name = data, 0, name

    def take(self, count: int) -> bytes:
        """Read the next `count` bytes, or raise `BoardError` if the file ends first."""
        if self.at + count > len(self.data):
            raise self.cut_off()
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self, size: int) -> int:
        """Read an unsigned big-endian number of `size` bytes, or raise `BoardError` if cut off."""
        return int.from_bytes(self.take(size))

    def fields(self, layout: str) -> tuple[Any, ...]:
        """Read the big-endian values of a `struct` format, or raise `BoardError` if cut off."""
        return struct.unpack(f">{layout}", self.take(struct.calcsize(f">{layout}")))

    def until(self, end: bytes = b"\0") -> bytes:
        """Read past the next `end` and return what precedes it, or raise `BoardError` if none."""
        found = self.data.find(end, self.at)
        if found < 0:
            raise self.cut_off()
        return self.take(found + len(end) - self.at)[: -len(end)]

    def cut_off(self) -> BoardError:
        """Return the error to raise when the file ends early."""
        return cut_off(self._name)

    def damaged(self, at: int | None = None) -> BoardError:
        """Return the error to raise for a bad byte at offset `at`, or at the current offset."""
        byte = (self.at if at is None else at) + 1
        return BoardError(
            Message(
                "This %(format)s file is damaged at byte %(byte)s.", format=self._name, byte=byte
            )
        )


def column(count: int, code: str, *planes: bytes) -> tuple[int, ...]:
    """Return `count` numbers of the `struct` type `code`, whose bytes are given apart.

    The last of `planes` has the lowest byte of every number, the one before it the next, and so on.
    """
    size = struct.calcsize(f">{code}")
    joined = bytearray(count * size)
    for place, plane in enumerate(planes, size - len(planes)):
        joined[place::size] = plane
    return struct.unpack(f">{count}{code}", joined)
