"""The mouse events that would have made a game, whatever it was played with."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import merge
from operator import itemgetter

from minesweeper.formats.replays.playback import TimedMove
from minesweeper.formats.replays.recording import Act, Events, Recording, Rules
from minesweeper.model.cursor import PER_CELL, STEP, Path
from minesweeper.rules.layout import MINED
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import NEXT_MARK, REVEALABLE, Minefield, Move, Status
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import QUESTION

_RIGHT_CLICK = Act.RIGHT_DOWN, Act.RIGHT_UP
_ACTS = {
    Move.REVEAL: (Act.LEFT_DOWN, Act.LEFT_UP),
    Move.CHORD: (Act.LEFT_DOWN, Act.RIGHT_DOWN, Act.LEFT_UP, Act.RIGHT_UP),
    Move.FLAG: _RIGHT_CLICK,
    Move.MARK: _RIGHT_CLICK,
    Move.AUTO_FLAG: _RIGHT_CLICK,
}


def record(
    finished: Minefield,
    moves: Sequence[TimedMove],
    path: Path,
    *,
    no_guess: bool,
    assisted: bool,
    for_evf: bool,
) -> Recording:
    """Return a recording, with mouse events, that plays a finished game's moves.

    The last of `moves` must have ended the game. The cursor follows `path` between them. A game won
    by flagging every mine gets reveals of its remaining safe cells at the end. `no_guess` and
    `assisted` are only noted in its rules. With `for_evf`, moves that EVF's readers would misplay
    are replaced by others that have the same effect.
    """
    assert finished.layout is not None
    if for_evf:
        moves = list(_for_evf(finished.untouched(), moves))
    milliseconds, left = moves[-1].clock, list(_reveals_left(finished))
    marks_at_first = next((it.move is Move.MARK for it in moves if it.move in NEXT_MARK), False)
    marks, presses = marks_at_first, []
    for clock, move, cell in *moves, *(TimedMove(milliseconds, Move.REVEAL, it) for it in left):
        place = _place(finished.size, cell, path, clock)
        if move in NEXT_MARK and marks != (move is Move.MARK):
            marks = not marks
            presses.append((Act.SWITCH_MARKS, clock, *place))
        presses += [(act, clock, *place) for act in _ACTS[move]]
    # Nothing but presses may come before the first reveal or after the last move.
    between = [
        (Act.MOVE, *point) for point in zip(*path, strict=True) if 0 < point[0] < milliseconds
    ]
    return Recording(
        layout=finished.layout,
        rules=Rules(
            question_marks=marks_at_first,
            flag_win=bool(left),
            no_guess=no_guess,
            fair=finished.options.fair,
            assisted=assisted,
        ),
        events=Events.of(list(merge(between, presses, key=itemgetter(1)))),
        cell_pixels=PER_CELL,
        status=finished.status,
        milliseconds=milliseconds,
        three_bv=three_bv(finished.layout, finished.cells)[1],
    )


def _for_evf(minefield: Minefield, moves: Sequence[TimedMove]) -> Iterator[TimedMove]:
    """Yield the same game's moves, without the three kinds that EVF's readers get wrong."""
    for clock, move, cell in moves:
        state = minefield.cells[cell]
        if move is Move.CHORD and state == 0 and (targets := minefield.targets(move, cell)):
            # They take no chord on an empty cell.
            for target in targets:
                if minefield.play(Move.REVEAL, target):
                    yield TimedMove(clock, Move.REVEAL, target)
            continue
        minefield.play(move, cell)
        if move is Move.MARK:
            # They have no question marks. A chord on a covered cell is a click that does nothing.
            move = Move.CHORD if state == QUESTION else Move.FLAG
        elif move is Move.REVEAL and minefield.status is Status.READY:
            # After a left click on a flag before the start, they take the button to be still down.
            move = Move.CHORD
        yield TimedMove(clock, move, cell)


def _reveals_left(finished: Minefield) -> Iterator[Cell]:
    """Yield the cells still to reveal after a win by flags, which other programs do not have."""
    if finished.status is Status.WON and finished.layout:
        going_on = replace(
            finished, cells=finished.cells.copy(), options=replace(finished.options, flag_win=False)
        )
        going_on.status = Status.PLAYING
        for cell, count in enumerate(finished.layout.counts):
            if count != MINED and going_on.cells[cell] in REVEALABLE:
                going_on.play(Move.REVEAL, cell)
                yield cell


def _place(size: Size, cell: Cell, path: Path, clock: int) -> tuple[int, int]:
    """Return where in the cell the cursor was at that time, or else the cell's centre."""
    row, col = size.locate(cell)
    # A path keeps one point for each step, which may be a little later than the press.
    after, too_late = (bisect_right(path.clocks, it) for it in (clock, clock + STEP))
    for point in range(max(after - 1, 0), min(too_late, after + 1)):
        x, y = path.xs[point], path.ys[point]
        if (y // PER_CELL, x // PER_CELL) == (row, col):
            return x, y
    return col * PER_CELL + PER_CELL // 2, row * PER_CELL + PER_CELL // 2
