"""Playing a recording by our own rules, and checking the game against what the file claims."""

import hashlib
import re
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from minesweeper.formats.replays.added_mines import layout_as_seen
from minesweeper.formats.replays.recording import Act, Recording
from minesweeper.messages import Figure, Message
from minesweeper.model import cursor
from minesweeper.model.cursor import PER_CELL, Path
from minesweeper.rules.events import MOVES_PER_GAME
from minesweeper.rules.layout import Layout
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.mouse import Button, Click, Mouse
from minesweeper.rules.size import BoardError, Cell
from minesweeper.rules.view import FLAG, is_open

# A file's stated time may differ from that of its last event by this many milliseconds.
TIME_SLACK = 500
# The slack is wider for a time with few decimals, since some writers' 1.9 means 1.009.
ROUGH_TIME_SLACK = 1000

_NOT_A_MOVE = re.compile(b"[^%c]" % Act.MOVE)
_DOWN = {Act.LEFT_DOWN: Button.LEFT, Act.RIGHT_DOWN: Button.RIGHT, Act.MIDDLE_DOWN: Button.MIDDLE}
_UP = {Act.LEFT_UP: Button.LEFT, Act.RIGHT_UP: Button.RIGHT, Act.MIDDLE_UP: Button.MIDDLE}
_EITHER = {Act.LEFT: Button.LEFT, Act.RIGHT: Button.RIGHT, Act.MIDDLE: Button.MIDDLE}


class TimedMove(NamedTuple):
    """A move on a cell, with the game's clock in milliseconds when it was made."""

    clock: int
    move: Move
    cell: Cell


class Played(NamedTuple):
    """The finished game that a recording holds."""

    minefield: Minefield  # At the end.
    moves: list[TimedMove]  # Wasted ones too. The last one's clock is the game's time.
    # The first cell revealed, unless it was a mine. These programs promise that it is none.
    start: Cell | None
    path: bytes | None  # The cursor's, packed.
    solved: int
    three_bv: int
    clicks: int  # The player's own moves: not those that stand for an opening's taking off a flag.
    fingerprint: int  # A hash of its layout and clicks, by which a game is known again.
    started: int | str | None  # As in a `Recording`.
    assisted: bool


class _Step(NamedTuple):
    place: int  # Of the event that made it.
    click: Click
    slid: bool  # The event is not over the click's cell.
    unflagged: list[Cell]  # By the opening that the click made.


def play_back(recording: Recording) -> Played:
    """Play a recording's mouse events by our rules, and return the game, its moves and cursor path.

    If the file does not say whether question marks were on, it is tried without and then with them.
    Raises `BoardError` if the game is unfinished, has too many moves, or disagrees with the file's
    result, time or 3BV (the fewest clicks that clear the board).
    """
    marks = recording.rules.question_marks
    try:
        return _play(recording, question_marks=bool(marks))
    except BoardError as without_marks:
        if marks is not None:
            raise
        try:
            return _play(recording, question_marks=True)
        except BoardError:
            raise without_marks from None


def _play(recording: Recording, *, question_marks: bool) -> Played:
    layout, times = recording.layout, recording.events.times
    minefield, steps, start = _follow(recording, layout, question_marks)
    may_be_punished = recording.rules.punishes_guesses and recording.status is Status.LOST and steps
    if may_be_punished and (seen := layout_as_seen(minefield, [it.click for it in steps])):
        layout = seen
        minefield, steps, start = _follow(recording, layout, question_marks)
    _check_result(recording.status, minefield)
    found = max(times[steps[-1].place] - times[steps[start].place], 0)
    stated = _agreed_time(recording, found)
    milliseconds = found if recording.rough_time else stated
    solved, total = three_bv(layout, minefield.cells)
    if recording.three_bv not in (None, total):
        raise BoardError(
            Message(
                "The file says that its board has a 3BV of %(stated)s, but it has %(found)s.",
                stated=recording.three_bv,
                found=total,
            )
        )
    stamps = [times[it.place] for it in steps]
    moves = []
    for clock, step in zip(_clocks(stamps, start, milliseconds), steps, strict=True):
        moves += [TimedMove(clock, Move.FLAG, cell) for cell in step.unflagged]
        moves.append(TimedMove(clock, *step.click))
    # Stored games depend on the fingerprint. It goes by the time as the file states it, and leaves
    # out right clicks that slid away, the date and the kinds of move, which differ between formats.
    timed = zip(_clocks(stamps, start, stated), steps, strict=True)
    signature = [(clock, step.click.cell) for clock, step in timed if not step.slid]
    facts = layout.size.width, recording.layout.mines, signature
    fingerprint = int.from_bytes(hashlib.sha256(repr(facts).encode()).digest()[:8], signed=True)
    path = _path(recording, [it.place for it in steps[start:]], milliseconds).pack()
    first = steps[start].click.cell
    safe_start = first if is_open(minefield.cells[first]) else None
    # Flags cannot win a fair game of ours once they have been wrong, but they could win this one.
    fair = recording.rules.fair and not minefield.tested_flags
    minefield.options = replace(minefield.options, no_guess=recording.rules.no_guess, fair=fair)
    told = recording.started, recording.rules.assisted
    return Played(minefield, moves, safe_start, path, solved, total, len(steps), fingerprint, *told)


def _follow(
    recording: Recording, layout: Layout, question_marks: bool
) -> tuple[Minefield, list[_Step], int]:
    """Play the events until the game ends. Also return the steps, and the first reveal's index."""
    rules, pixels, size = recording.rules, recording.cell_pixels, layout.size
    acts, _, xs, ys = recording.events
    minefield = Minefield.new(size, layout, flag_win=rules.flag_win)
    mouse = Mouse(minefield, rules.click_chords, question_marks)
    steps, start, moves = list[_Step](), 0, 0
    for found in _NOT_A_MOVE.finditer(acts):
        place = found.start()
        row, col = ys[place] // pixels, xs[place] // pixels
        cell = size.cell(row, col) if size.contains(row, col) else None
        if not (click := _click(mouse, Act(acts[place]), cell)):
            continue
        unflagged = _flags_in_the_way(minefield, click) if rules.destructive_openings else []
        if (moves := moves + len(unflagged) + 1) > MOVES_PER_GAME:
            most = Figure(MOVES_PER_GAME)
            raise BoardError(Message("A game can hold at most %(most)s moves.", most=most))
        start = len(steps) if minefield.status is Status.READY else start
        steps.append(_Step(place, click, click.cell != cell, unflagged))
        for flag in unflagged:
            minefield.play(Move.FLAG, flag)
        minefield.play(*click)
        if minefield.over:
            break
    return minefield, steps, start


def _click(mouse: Mouse, act: Act, cell: Cell | None) -> Click | None:
    if button := _DOWN.get(act):
        return mouse.press(button, cell)
    if button := _UP.get(act):
        return mouse.release(button, cell)
    if button := _EITHER.get(act):
        return mouse.release(button, cell) if button in mouse.held else mouse.press(button, cell)
    if act is Act.EARLY_FLAG:
        return None if cell is None else Click(Move.FLAG, cell)
    if act is Act.BOTH_DOWN:
        mouse.press(Button.LEFT, cell)
        mouse.press(Button.RIGHT, cell)
    else:
        mouse.question_marks = not mouse.question_marks
    return None


def _flags_in_the_way(minefield: Minefield, click: Click) -> list[Cell]:
    """Return the flags in the openings that a click is about to make, and on their edges."""
    assert minefield.layout is not None
    size, counts = minefield.size, minefield.layout.counts
    zeros = [cell for cell in minefield.targets(*click) if counts[cell] == 0]
    reached = set(zeros)
    for zero in zeros:
        fresh = [cell for cell in size.neighbours(zero) if cell not in reached]
        reached.update(fresh)
        zeros += [cell for cell in fresh if counts[cell] == 0]
    # A chord needs its own flags. If one of them is wrong, it ends the game anyway.
    needed = size.neighbours(click.cell) if click.move is Move.CHORD else []
    return sorted(cell for cell in reached.difference(needed) if minefield.cells[cell] == FLAG)


def _clocks(stamps: list[int], start: int, milliseconds: int) -> list[int]:
    """Return a clock for each stamp: 0 up to `start`, never falling, and last `milliseconds`."""
    running = accumulate((stamp - stamps[start] for stamp in stamps[start:-1]), max)
    return [0] * start + [min(clock, milliseconds) for clock in running] + [milliseconds]


def _check_result(stated: Status | None, minefield: Minefield) -> None:
    if stated is Status.PLAYING:
        cause = Message("This game was left before it was won or lost.")
    elif not minefield.over and stated is Status.WON:
        cause = Message(
            "The file says that the game was won, but its moves do not clear the board."
        )
    elif not minefield.over:
        cause = Message(
            "The moves neither clear the board nor hit a mine. "
            "The game was left unfinished, or the file is cut off."
        )
    elif stated in (None, minefield.status):
        return
    elif stated is Status.WON:
        cause = Message("The file says that the game was won, but its moves hit a mine.")
    else:
        cause = Message("The file says that the game was not won, but its moves clear the board.")
    raise BoardError(cause)


def _agreed_time(recording: Recording, found: int) -> int:
    if (stated := recording.milliseconds) is None:
        return found
    if abs(stated - found) > (ROUGH_TIME_SLACK if recording.rough_time else TIME_SLACK):
        raise BoardError(
            Message(
                "The file says that the game took %(stated)s s, but its moves take %(found)s s.",
                stated=Figure(f"{stated / 1000:.2f}"),
                found=Figure(f"{found / 1000:.2f}"),
            )
        )
    # A game that its first reveal ended took no time.
    return max(stated, 0) if found else 0


def _path(recording: Recording, presses: list[int], milliseconds: int) -> Path:
    """Return the cursor's path over the board, from the first reveal to the last move."""
    _, times, xs, ys = recording.events
    size, pixels, start = recording.layout.size, recording.cell_pixels, presses[0]
    right, bottom, zero = size.width * pixels, size.height * pixels, times[start]
    kept = cursor.worth_keeping(times[start : presses[-1] + 1], [it - start for it in presses])
    places = [start + it for it in kept]
    return Path.of(
        [
            (clock, x * PER_CELL // pixels, y * PER_CELL // pixels)
            for place in places
            if 0 <= (x := xs[place]) < right
            and 0 <= (y := ys[place]) < bottom
            and 0 <= (clock := times[place] - zero) <= milliseconds
        ]
    )
