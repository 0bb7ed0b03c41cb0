"""All that a review says about speed, put together from a game's moves."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any, NamedTuple, TypeVar

from minesweeper.play.replays.coaching import clicks, timing
from minesweeper.play.replays.coaching.moves import Kind, Remark, Seen
from minesweeper.play.replays.coaching.timing import Pause
from minesweeper.play.replays.coaching.tips import Tip, Topic, tips
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import Size
from minesweeper.rules.view import is_open
from minesweeper.solver import Grade, Pattern

# The most remarks, and the most pauses, that are kept. A page with thousands would be slow.
MOST_KEPT = 200
# One spare click counts in the tips but gets no mark of its own, if it took under this many
# milliseconds and under this share of the game. Fast players make many, at almost no cost.
SLIGHT, SLIGHT_SHARE = 200, 0.01

_Moment = TypeVar("_Moment", Remark, Pause)


class Coaching(NamedTuple):
    """A game's tips, its remarks and pauses in order, and the time that each move spent moving."""

    tips: list[Tip]
    remarks: list[Remark]
    pauses: list[Pause]
    moving: list[int]

    @classmethod
    def from_json(cls, tips: Any, remarks: Any, pauses: Any, moving: Any) -> "Coaching":
        """Return the coaching whose fields JSON has turned into lists."""
        return cls(
            [
                Tip(*it)._replace(topic=Topic(it[0]), pattern=it[4] and Pattern(it[4]))
                for it in tips
            ],
            [Remark(*it)._replace(kind=Kind(it[1])) for it in remarks],
            [Pause(*it)._replace(pattern=it[2] and Pattern(it[2])) for it in pauses],
            moving,
        )


def coach(size: Size, moves: Sequence[Seen], status: Status, *, shared: bool) -> Coaching:
    """Return what could have been done better in a game. `shared` is true for a co-op game."""
    opened = sum(is_open(state) for it in moves for state in it.changes.values())
    won = status is Status.WON
    won_by_flags = won and opened < size.cells - size.mines
    times = timing.estimate(size, moves)
    remarks = clicks.remarks(
        size, moves, times, flags_have_other_use=shared or won_by_flags, won=won
    )
    if not shared:
        # A move has at most one remark or verdict, so that it is clear what its marks mean.
        taken = {it.number for it in remarks}
        taken.update(it.number for it in moves if it.grade not in (None, Grade.CERTAIN))
        remarks += timing.left_behind(size, moves, times, taken)
    pauses = list(timing.pauses(size, moves, times))
    lost = status is Status.LOST and moves[-1].hit_mine
    found = tips(size, moves, times, remarks, pauses, lost=lost)
    linked = {number for it in found for number in it.moments}
    slight = min(SLIGHT, SLIGHT_SHARE * moves[-1].clock)
    remarks = [
        it
        for it in remarks
        if it.number in linked or it.spare > 1 or moves[it.number - 1].wait >= slight
    ]
    return Coaching(found, _costliest(remarks, linked), _costliest(pauses, linked), times.moving)


def _costliest(moments: list[_Moment], linked: set[int]) -> list[_Moment]:
    """Return up to `MOST_KEPT` moments in order: those that a tip links to, and the costliest."""
    return sorted(
        nlargest(MOST_KEPT, moments, key=lambda it: (it.number in linked, it.milliseconds))
    )
