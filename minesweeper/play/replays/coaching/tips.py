"""What to practise after a game, with what would gain most first."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from minesweeper import solver
from minesweeper.play.replays.coaching.clicks import BY_HAND, ONE_GESTURE
from minesweeper.play.replays.coaching.moves import Kind, Remark, Seen, with_cells
from minesweeper.play.replays.coaching.timing import Pause, Timing
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Size
from minesweeper.rules.view import FLAG, View
from minesweeper.runtime.jobs import MOST_CELLS
from minesweeper.solver import Grade, Pattern

MOST_MOMENTS = 3
# A forced guess is only faulted if another cell's chance of a mine was lower by this much.
CLEARLY_SAFER = 0.1
# A better cell counts against a guess only within this distance. One further away may never have
# helped, so that the guess had to be made in the end.
SAME_PLACE = 3
# Milliseconds from a flag to its chord. A practised 1.5 click is well under this.
SLOW_CHORD = 225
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
    WASTED_CHORDS = "wasted-chords"  # The same, where most of them were chords.
    SPARE_FLAGS = "spare-flags"
    FLAGS_WITHOUT_CHORDS = "flags-without-chords"  # The same, in a game with no chord.
    MISSED_CHORDS = "missed-chords"
    SLOW_CHORDS = "slow-chords"
    # Time.
    LEFT_BEHIND = "left-behind"
    SIMPLE_PAUSES = "simple-pauses"
    UNFLAGGED_PAUSES = "unflagged-pauses"  # The same, in a game without flags.
    OPENING_PAUSES = "opening-pauses"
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
        *_on_risks(size, moves[:-1] if lost else moves),
        *_on_remarks(moves, remarks),
        *_on_slow_chords(size, moves, timing),
        *_on_pauses(moves, pauses),
    ]
    others.sort(key=lambda it: (it.milliseconds, it.times), reverse=True)
    others = [it for it in others if it.moments]
    if fatal := lost and _on_loss(size, moves):
        return [fatal, *(it for it in others if it.topic is not fatal.topic)]
    return others


def _on_loss(size: Size, moves: Sequence[Seen]) -> Tip | None:
    """Return a tip on the move that lost, or None if it was only bad luck or is ungraded."""
    last = moves[-1]
    tip = Tip(Topic.BLUNDER, 0, [last.number], pattern=last.basis.pattern if last.basis else None)
    if last.move is Move.CHORD:
        return tip._replace(topic=Topic.WRONG_FLAG, pattern=None)
    if not last.judgement or last.grade is Grade.BLUNDER:
        return tip if last.judgement else None
    if last.judgement.chance == 0.5 and (since := _fifty_fifty_since(size, moves)):
        delay = last.clock - moves[since - 1].clock
        # A player who took it within a few moves did as well as they could.
        is_late = last.number - since > HABIT
        return Tip(Topic.LATE_FIFTY_FIFTY, delay, [since]) if is_late else None
    if last.grade is Grade.NEEDLESS:
        return tip._replace(topic=Topic.FATAL_GUESS, chances=[last.judgement.chance])
    return next(_on_risks(size, [last]), None)


def _fifty_fifty_since(size: Size, moves: Sequence[Seen]) -> int | None:
    """Return the first move before which the last one's cell was a hopeless 50/50, if it was.

    A large board is not searched, since each look solves the whole position.
    """

    def is_hopeless(number: int) -> bool:
        cells = next(cells for seen, cells in with_cells(size, moves) if seen.number == number)
        return moves[-1].cell in (solver.fifty_fifties(View(size, bytes(cells))) or ())

    if size.cells > MOST_CELLS or not is_hopeless(len(moves)):
        return None
    return bisect_left(range(len(moves)), True, lo=1, key=is_hopeless)


def _on_risks(size: Size, moves: Sequence[Seen]) -> Iterator[Tip]:
    """Yield a tip on the needless guesses, and one on the worst choice of a forced guess."""
    costs, survival, worst = dict[int, int](), 1.0, None
    for seen in moves:
        # An even chance may be a 50/50 that nothing will resolve, which is best taken early.
        if not (judged := seen.judgement) or judged.chance in (0, 0.5) or judged.best is None:
            continue
        better = judged.safe or [judged.best]
        if all(size.distance(seen.cell, it) > SAME_PLACE for it in better):
            continue
        extra = judged.chance - judged.best_chance
        cost = round(seen.clock * extra)
        if seen.grade is Grade.NEEDLESS:
            costs[seen.number] = cost
            survival *= 1 - judged.chance
        elif seen.grade is Grade.FORCED and judged.exact and extra >= CLEARLY_SAFER:
            chances = judged.chance, judged.best_chance
            if not worst or cost > worst.milliseconds:
                worst = Tip(Topic.RISKY_GUESS, cost, [seen.number], chances=chances)
    if costs:
        yield _tip(Topic.NEEDLESS_GUESSES, costs)._replace(chances=[1 - survival])
    if worst:
        yield worst


def _on_remarks(moves: Sequence[Seen], remarks: Sequence[Remark]) -> Iterator[Tip]:
    def on(topic: Topic, *groups: str) -> Tip:
        found = [it for it in remarks if it.kind.group in groups]
        costs = {it.number: it.milliseconds for it in found}
        return _tip(topic, costs, sum(it.spare for it in found) or None)

    wasted = Counter[bool]()
    for it in remarks:
        if it.kind.group == "wasted":
            wasted[moves[it.number - 1].move is Move.CHORD] += it.clicks
    yield on(Topic.WASTED_CHORDS if wasted[True] > wasted[False] else Topic.WASTED_CLICKS, "wasted")
    has_chord = any(it.move is Move.CHORD and it.targets for it in moves)
    flags = Topic.SPARE_FLAGS if has_chord else Topic.FLAGS_WITHOUT_CHORDS
    yield on(flags, Kind.UNUSED_FLAG, Kind.COSTLY_CHORD)
    yield on(Topic.MISSED_CHORDS, Kind.MISSED_CHORD)
    yield on(Topic.LEFT_BEHIND, Kind.LEFT_BEHIND)


def _on_slow_chords(size: Size, moves: Sequence[Seen], timing: Timing) -> Iterator[Tip]:
    """Yield a tip on the 1.5 click, if most chords beside a new flag were slow to follow it."""
    chords = [
        chord
        for flag, chord in pairwise(moves)
        if flag.move in BY_HAND and flag.changes.get(flag.cell) == FLAG and flag.seat == chord.seat
        if chord.move is Move.CHORD and chord.targets and size.distance(flag.cell, chord.cell) == 1
    ]
    # A much longer wait was thought, which no gesture saves.
    waits = {it.number: min(it.wait, 2 * timing.pace) for it in chords if it.grade is Grade.CERTAIN}
    costs = {number: wait - ONE_GESTURE for number, wait in waits.items() if wait > SLOW_CHORD}
    if len(costs) >= max(HABIT, len(chords) / 2):
        yield _tip(Topic.SLOW_CHORDS, costs)


def _on_pauses(moves: Sequence[Seen], pauses: Sequence[Pause]) -> Iterator[Tip]:
    """Yield a tip on each kind of pause, which names the pattern that took longest."""
    kinds = defaultdict[Topic, list[Pause]](list)
    has_flags = any(FLAG in it.changes.values() for it in moves)
    simple = Topic.SIMPLE_PAUSES if has_flags else Topic.UNFLAGGED_PAUSES
    for it in pauses:
        if it.forced:
            kinds[Topic.GUESS_PAUSES].append(it)
        elif it.is_simple and it.after_opening:
            kinds[Topic.OPENING_PAUSES].append(it)
        elif it.is_simple:
            kinds[Topic.SEARCHING if it.far else simple].append(it)
        elif it.pattern:
            kinds[Topic.PATTERN_PAUSES].append(it)
    for topic, found in kinds.items():
        spent = Counter[Pattern | None]()
        for it in found:
            spent[it.pattern] += it.milliseconds
        [(pattern, _)] = spent.most_common(1)
        yield _tip(topic, {it.number: it.milliseconds for it in found})._replace(pattern=pattern)
