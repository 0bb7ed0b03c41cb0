"""What to practise after a game, with what would gain most first."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from heapq import nlargest
from itertools import pairwise
from math import prod
from typing import NamedTuple

from minesweeper import solver
from minesweeper.play.replays.coaching.clicks import BY_HAND, ONE_GESTURE
from minesweeper.play.replays.coaching.moves import WASTED, Kind, Remark, Seen, with_cells
from minesweeper.play.replays.coaching.timing import Pause, Timing
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Size
from minesweeper.rules.view import FLAG, View
from minesweeper.solver import Grade, Pattern

MOST_MOMENTS = 3
# A forced guess is only faulted if another cell's chance of a mine was lower by this much.
CLEARLY_SAFER = 0.1
# A habit is only named if it shows this often.
HABIT = 3


class Topic(StrEnum):
    """What a tip is about. The values are stored."""

    # The move that lost.
    BLUNDER = "blunder"
    WRONG_FLAG = "wrong-flag"
    FATAL_GUESS = "fatal-guess"
    LATE_FIFTY_FIFTY = "late-fifty-fifty"
    # Risks.
    NEEDLESS_GUESSES = "needless-guesses"
    RISKY_GUESS = "risky-guess"
    # Clicks.
    WASTED_CLICKS = "wasted-clicks"
    WASTED_CHORDS = "wasted-chords"
    SPARE_FLAGS = "spare-flags"
    MISSED_CHORDS = "missed-chords"
    SLOW_CHORDS = "slow-chords"
    # Time.
    LEFT_BEHIND = "left-behind"
    SIMPLE_PAUSES = "simple-pauses"
    SEARCHING = "searching"
    PATTERN_PAUSES = "pattern-pauses"
    GUESS_PAUSES = "guess-pauses"


class Tip(NamedTuple):
    """One thing to practise, with the evidence for it in this game."""

    topic: Topic
    # What it cost. For a risk, that is the time played so far times the chance of losing it.
    milliseconds: int
    moments: list[int]  # The numbers of the moves that show it best, the costliest first.
    times: int = 1  # How often it happened, or how many clicks it cost.
    pattern: Pattern | None = None
    chances: Sequence[float] = ()  # The risk that was taken, and any lower one that was on offer.


def _tip(topic: Topic, costs: Mapping[int, int], times: int | None = None) -> Tip:
    """Return a tip on some moves, given the milliseconds that each one cost, by its number."""
    moments = nlargest(MOST_MOMENTS, costs, key=costs.__getitem__)
    return Tip(topic, sum(costs.values()), moments, len(costs) if times is None else times)


def tips(
    size: Size,
    moves: Sequence[Seen],
    timing: Timing,
    remarks: Sequence[Remark],
    pauses: Sequence[Pause],
    *,
    lost: bool,
) -> list[Tip]:
    """Return every tip that applies: any on the move that lost, and then the costliest first."""
    others = [
        *_on_risks(moves[:-1] if lost else moves),
        *_on_remarks(remarks),
        *_on_slow_chords(size, moves, timing),
        *_on_pauses(pauses),
    ]
    others.sort(key=lambda it: (it.milliseconds, it.times), reverse=True)
    fatal = _on_loss(size, moves) if lost else None
    return ([fatal] if fatal else []) + [it for it in others if it.moments]


def _on_loss(size: Size, moves: Sequence[Seen]) -> Tip | None:
    """Return a tip on the move that lost, or None if it was only bad luck or is ungraded."""
    last = moves[-1]
    tip = Tip(Topic.BLUNDER, 0, [last.number], pattern=last.basis.pattern if last.basis else None)
    if last.move is Move.CHORD:
        around = size.neighbours(last.cell)
        flags = {it.cell: it.number for it in moves if it.cell in around and it.move in BY_HAND}
        return tip._replace(topic=Topic.WRONG_FLAG, pattern=None) if flags else None
    if not last.judgement or last.grade is Grade.BLUNDER:
        return tip if last.judgement else None
    if last.judgement.chance == 0.5 and (since := _fifty_fifty_since(size, moves)):
        delay = last.clock - moves[since - 1].clock
        # A player who took it within a few moves did as well as they could.
        is_late = last.number - since > HABIT
        return Tip(Topic.LATE_FIFTY_FIFTY, delay, [since]) if is_late else None
    if last.grade is Grade.NEEDLESS:
        return tip._replace(topic=Topic.FATAL_GUESS, chances=[last.judgement.chance])
    return next(_on_risks([last]), None)


def _fifty_fifty_since(size: Size, moves: Sequence[Seen]) -> int | None:
    """Return the first move before which the last one's cell was a hopeless 50/50, if it was."""

    def is_hopeless(number: int) -> bool:
        cells = next(cells for seen, cells in with_cells(size, moves) if seen.number == number)
        return solver.is_fifty_fifty(View(size, bytes(cells)), moves[-1].cell)

    if not is_hopeless(len(moves)):
        return None
    return bisect_left(range(len(moves)), True, lo=1, key=is_hopeless)


def _on_risks(moves: Sequence[Seen]) -> Iterator[Tip]:
    guesses = [(it, it.judgement) for it in moves if it.judgement and it.judgement.chance]
    # An even chance may be a 50/50 that nothing will resolve, which is best taken early.
    needless = [(it, by) for it, by in guesses if it.grade is Grade.NEEDLESS and by.chance != 0.5]
    if needless:
        costs = {it.number: round(it.clock * by.chance) for it, by in needless}
        risk = 1 - prod(1 - by.chance for _, by in needless)
        yield _tip(Topic.NEEDLESS_GUESSES, costs)._replace(chances=[risk])
    risky = [
        (round(it.clock * (by.chance - by.best_chance)), it.number, [by.chance, by.best_chance])
        for it, by in guesses
        if it.grade is Grade.FORCED and by.exact and by.chance - by.best_chance >= CLEARLY_SAFER
        if by.chance != 0.5
    ]
    if risky:
        cost, number, chances = max(risky)
        yield Tip(Topic.RISKY_GUESS, cost, [number], chances=chances)


_WASTED_CHORDS = Kind.NOT_A_NUMBER, Kind.FLAGS_DIFFER, Kind.NOTHING_LEFT
_KINDS = {
    Topic.WASTED_CLICKS: set(WASTED).difference(_WASTED_CHORDS),
    Topic.WASTED_CHORDS: set(_WASTED_CHORDS),
    Topic.SPARE_FLAGS: {Kind.UNUSED_FLAG, Kind.COSTLY_CHORD},
    Topic.MISSED_CHORDS: {Kind.MISSED_CHORD},
    Topic.LEFT_BEHIND: {Kind.LEFT_BEHIND},
}


def _on_remarks(remarks: Sequence[Remark]) -> Iterator[Tip]:
    for topic, kinds in _KINDS.items():
        found = [it for it in remarks if it.kind in kinds]
        costs = {it.number: it.milliseconds for it in found}
        yield _tip(topic, costs, sum(it.spare for it in found) or None)


def _on_slow_chords(size: Size, moves: Sequence[Seen], timing: Timing) -> Iterator[Tip]:
    """Yield a tip on the 1.5 click, if most chords beside a new flag were separate gestures."""
    chords = [
        chord
        for flag, chord in pairwise(moves)
        if flag.move in BY_HAND and flag.changes.get(flag.cell) == FLAG and flag.seat == chord.seat
        if chord.move is Move.CHORD and chord.targets and size.distance(flag.cell, chord.cell) == 1
    ]
    # A much longer wait was thought, which no gesture saves.
    costs = {
        it.number: min(it.wait, 2 * timing.pace) - ONE_GESTURE
        for it in chords
        if min(it.wait, 2 * timing.pace) > 1.5 * ONE_GESTURE
    }
    if len(costs) >= max(HABIT, len(chords) / 2):
        yield _tip(Topic.SLOW_CHORDS, costs)


def _on_pauses(pauses: Sequence[Pause]) -> Iterator[Tip]:
    def on(topic: Topic, chosen: list[Pause]) -> Tip:
        return _tip(topic, {it.number: it.milliseconds for it in chosen})

    simple = [it for it in pauses if it.pattern in (Pattern.SATISFIED, Pattern.CORNER)]
    yield on(Topic.SEARCHING, [it for it in simple if it.far])
    yield on(Topic.SIMPLE_PAUSES, [it for it in simple if not it.far])
    yield on(Topic.GUESS_PAUSES, [it for it in pauses if it.forced])
    spent = Counter[Pattern]()
    for it in pauses:
        if it.pattern and it.pattern not in (Pattern.SATISFIED, Pattern.CORNER):
            spent[it.pattern] += it.milliseconds
    for pattern in spent:
        tip = on(Topic.PATTERN_PAUSES, [it for it in pauses if it.pattern is pattern])
        yield tip._replace(pattern=pattern)
