"""Where a game's time went: how much was moving and how much thinking, and where it paused."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import dist, log2
from typing import NamedTuple

from minesweeper import solver
from minesweeper.play.replays.coaching.moves import (
    MOST_CELLS_LOOKED_AT,
    Kind,
    Remark,
    Seen,
    with_cells,
)
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Pattern

# Milliseconds. A step to the next cell that takes longer than this includes some thought.
SLOWEST_PACE = 400
# Thought is a pause if it lasts this many milliseconds, or this share of a short game.
SHORTEST_PAUSE, SHARE_OF_GAME = 400, 0.04
# Milliseconds. A click that is on its way cannot be changed for what appears within this time.
REACTION = 300
# The same for a teammate's move, which must also cross the network.
TEAM_REACTION = 1500
# Milliseconds. Only a program keeps up a quicker pace than this, and it needs no time to react.
QUICKEST_PACE = 40
# A move that opens this many cells has made an opening, since a chord opens at most eight.
OPENING = 9
# A move this many cells from the one before is in another part of the board.
FAR = 5
# A cell this close to a move is in the part of the board that the player is looking at.
NEAR = 2


class Timing(NamedTuple):
    """An estimate of how fast a player's hand is, and of the time that it took for each move."""

    pace: int  # The milliseconds for a step to the next cell and a click.
    moving: list[int]  # For each move. The rest of its wait was thinking.

    def click_time(self, seen: Seen) -> int:
        """Return the milliseconds that leaving out a move would save. Its thought would remain."""
        return min(seen.wait, self.pace)

    def could_react(self, change: Seen, seen: Seen) -> bool:
        """Return whether the player of `seen` had time to take in what an earlier move showed."""
        age = seen.clock - change.clock
        if change.seat != seen.seat:
            return age >= TEAM_REACTION
        return age >= REACTION or self.pace < QUICKEST_PACE


def estimate(size: Size, moves: Sequence[Seen]) -> Timing:
    """Estimate how much of the wait before each move was spent moving.

    As in Fitts's law, that grows with the logarithm of the distance from the player's last move.
    Its scale is set by the game's quicker moves, which are taken to have needed no thought.
    """
    efforts, last = [], dict[int, Cell]()
    for seen in moves:
        way = dist(size.locate(last.get(seen.seat, seen.cell)), size.locate(seen.cell))
        efforts.append(1.5 * log2(1 + max(way, 1)) - 0.5)
        if seen.move is not Move.AUTO_FLAG:
            last[seen.seat] = seen.cell
    paces = sorted(
        seen.wait / effort
        for seen, effort in zip(moves, efforts, strict=True)
        if seen.wait and seen.changes
    )
    pace = min(paces[len(paces) // 3], SLOWEST_PACE) if paces else 0
    moving = [min(it.wait, round(pace * effort)) for it, effort in zip(moves, efforts, strict=True)]
    return Timing(round(pace), moving)


class Pause(NamedTuple):
    """Thought before a move, and what that move turned out to need."""

    number: int
    milliseconds: int  # Of thinking alone.
    pattern: Pattern | None  # None for a guess, or if no proof was found.
    numbers: Sequence[Cell]  # Those that make the pattern.
    far: bool  # The move was in another part of the board than the last that changed it.
    after_opening: bool
    forced: bool  # No cell was provably safe.

    @property
    def is_simple(self) -> bool:
        """Whether the move could be found by reading one number at a time."""
        return self.pattern in (Pattern.SATISFIED, Pattern.CORNER)


def pauses(size: Size, moves: Sequence[Seen], timing: Timing) -> Iterator[Pause]:
    """Yield the pauses before moves, except straight after a mine, when a racer must wait."""
    shortest = max(min(SHORTEST_PAUSE, SHARE_OF_GAME * moves[-1].clock), timing.pace, 1)
    worked_at = dict[int, Cell]()  # By seat. An idle click may be part of a search.
    for before, seen in pairwise(it for it in moves if it.move is not Move.AUTO_FLAG):
        if before.changes:
            worked_at[before.seat] = before.cell
        thought = seen.wait - timing.moving[seen.number - 1]
        if thought >= shortest and not before.hit_mine:
            pattern, numbers = seen.basis if seen.basis and not seen.hit_mine else (None, ())
            origin = worked_at.get(seen.seat, seen.cell)
            far = before.seat == seen.seat and size.distance(origin, seen.cell) >= FAR
            opened, forced = len(before.changes) >= OPENING, seen.grade is Grade.FORCED
            yield Pause(seen.number, thought, pattern, numbers, far, opened, forced)


def left_behind(
    size: Size, moves: Sequence[Seen], timing: Timing, skipped: Collection[int]
) -> Iterator[Remark]:
    """Yield a remark for each long jump away from a plainly safe cell that was later gone back to.

    Its cost is the way back. Moves whose numbers are in `skipped` get none.
    """
    own = [it for it in moves if it.move is not Move.AUTO_FLAG]
    # For each jump, the move before it.
    origins = {b.number: a for a, b in pairwise(own) if size.distance(a.cell, b.cell) >= FAR}
    # For each cell that was opened directly, the last jump before that.
    reached_by, jump = dict[Cell, int](), 0
    for seen in own:
        jump = seen.number if seen.number in origins else jump
        reached_by.update(dict.fromkeys(seen.targets, jump))
    counted, looks = set[int](), MOST_CELLS_LOOKED_AT // size.cells
    for seen, cells in with_cells(size, moves):
        origin = origins.get(seen.number)
        if not origin or seen.number in skipped or not timing.could_react(origin, seen):
            continue
        if (looks := looks - 1) < 0:
            return
        for cell in solver.plainly_safe(View(size, bytes(cells))):
            back = reached_by.get(cell, 0)
            if (
                back > seen.number
                and back not in counted
                and size.distance(cell, origin.cell) <= NEAR
                and size.distance(cell, moves[back - 1].cell) <= NEAR
            ):
                counted.add(back)
                cost = timing.moving[back - 1]
                yield Remark(seen.number, Kind.LEFT_BEHIND, seen.cell, seen.seat, cost, safe=[cell])
                break
