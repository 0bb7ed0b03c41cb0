"""What worker processes do for an import or a restore. This module must not import the store."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import AnyStr, NamedTuple

from minesweeper.formats.replays import TimedMove, play_back, read_recording
from minesweeper.messages import ExplainedError, Message
from minesweeper.rules.minefield import Minefield
from minesweeper.rules.size import Cell
from minesweeper.runtime.jobs import T


class ReadGame(NamedTuple):
    """A finished game as a replay file gives it, after its moves have been played and checked."""

    minefield: Minefield
    moves: list[TimedMove]
    start: Cell | None
    path: bytes | None
    solved: int
    three_bv: int
    started: int | str | None  # As in a `Recording`.
    assisted: bool
    fingerprint: int
    clicks: int  # Fewer than the moves, where openings took flags off.


def read_game(data: bytes) -> ReadGame:
    """Read a replay file, play it back and return its game. Raise `BoardError` if it is bad."""
    recording = read_recording(data)
    minefield, moves, start, path, solved, three_bv, clicks, signature = play_back(recording)
    minefield.options = replace(minefield.options, no_guess=recording.rules.no_guess)
    # The fingerprint leaves out the date and the kinds of move, which differ between formats.
    facts = minefield.size.width, recording.layout.mines, signature
    fingerprint = int.from_bytes(hashlib.sha256(repr(facts).encode()).digest()[:8], signed=True)
    stated = recording.started, recording.rules.assisted
    return ReadGame(
        minefield, moves, start, path.pack(), solved, three_bv, *stated, fingerprint, clicks
    )


def read_each(read: Callable[[AnyStr], T], sources: Sequence[AnyStr]) -> list[T | Message | str]:
    """Call `read` on each file or line, and return each result or the message of its error."""
    found: list[T | Message | str] = []
    for source in sources:
        try:
            found.append(read(source))
        except ExplainedError as error:
            found.append(error.message)
    return found
