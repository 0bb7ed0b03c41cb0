"""What to practise after a game, with what would gain most first."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from heapq import nlargest
from itertools import pairwise, takewhile
from typing import NamedTuple

from minesweeper import solver
from minesweeper.play.replays.coaching.clicks import BY_HAND, ONE_GESTURE
from minesweeper.play.replays.coaching.moves import (
    MOST_CELLS_LOOKED_AT,
    Kind,
    Remark,
    Seen,
    with_cells,
)
from minesweeper.play.replays.coaching.timing import Pause, Timing
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import FLAG, HIDDEN, View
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
    WASTED_CHORDS = "wasted-chords"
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
    survived = moves[:-1] if lost else moves
    others = [
        *_on_needless_guesses(size, survived, timing),
        *_on_risky_guess(size, survived[_opening_burst(moves, timing) :]),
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
    return next(_on_risky_guess(size, [last]), None)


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


def _opening_burst(moves: Sequence[Seen], timing: Timing) -> int:
    """Return how many moves open the game too quickly for each to answer the one before.

    Many players scatter a few clicks to find an opening, and read the board only afterwards.
    """
    answers = (
        before.number for before, seen in pairwise(moves) if timing.could_react(before, seen)
    )
    return next(answers, len(moves))


def close_to(size: Size, cell: Cell, others: Iterable[Cell]) -> tuple[Cell, ...]:
    """Return those of `others` that are close enough to count against a guess at `cell`."""
    return tuple(it for it in others if size.distance(cell, it) <= SAME_PLACE)


def _on_needless_guesses(size: Size, moves: Sequence[Seen], timing: Timing) -> Iterator[Tip]:
    """Yield a tip on the guesses beside a safe cell that the player had had time to see."""
    costs, survival = dict[int, int](), 1.0
    burst, looks = _opening_burst(moves, timing), MOST_CELLS_LOOKED_AT // size.cells
    for seen, cells in with_cells(size, moves):
        if seen.number <= burst or not (judged := seen.judgement):
            continue
        # An even chance may be a 50/50 that nothing will resolve, which is best taken early.
        if judged.grade is not Grade.NEEDLESS or judged.chance in (0, 0.5):
            continue
        if not (safe := close_to(size, seen.cell, judged.safe)):
            continue
        if unread := _too_new(moves, seen, timing):
            if (looks := looks - 1) < 0:
                break
            read = cells.copy()
            for cell in unread:
                read[cell] = HIDDEN
            # The search would take a flag for a proved mine.
            if not solver.basis_of(View(size, bytes(read)).without_flags(), safe):
                continue
        costs[seen.number] = round(seen.clock * judged.chance)
        survival *= 1 - judged.chance
    if costs:
        yield _tip(Topic.NEEDLESS_GUESSES, costs)._replace(chances=[1 - survival])


def _too_new(moves: Sequence[Seen], seen: Seen, timing: Timing) -> list[Cell]:
    """Return the cells that were opened too shortly before a move for its player to read them."""
    earlier = (moves[at] for at in reversed(range(seen.number - 1)))
    latest = takewhile(lambda it: not timing.could_react(it, seen), earlier)
    return [cell for it in latest if it.targets for cell in it.changes]


def _on_risky_guess(size: Size, moves: Sequence[Seen]) -> Iterator[Tip]:
    """Yield a tip on the worst choice of a forced guess, if one was clearly bad."""
    found = []
    for seen in moves:
        judged = seen.judgement
        if not judged or judged.grade is not Grade.FORCED or not judged.exact:
            continue
        extra = judged.chance - judged.best_chance
        if extra < CLEARLY_SAFER or judged.chance == 0.5 or judged.best is None:
            continue
        # A cell that is more likely a mine than not is a bad choice wherever the better one lies.
        if judged.chance > 0.5 or close_to(size, seen.cell, [judged.best]):
            cost, chances = round(seen.clock * extra), (judged.chance, judged.best_chance)
            found.append(Tip(Topic.RISKY_GUESS, cost, [seen.number], chances=chances))
    yield from nlargest(1, found, key=lambda it: it.milliseconds)


def _on_remarks(moves: Sequence[Seen], remarks: Sequence[Remark]) -> Iterator[Tip]:
    def on(topic: Topic, *kinds: Kind) -> Tip:
        found = [it for it in remarks if it.kind in kinds]
        costs = {it.number: it.milliseconds for it in found}
        return _tip(topic, costs, sum(it.spare for it in found) or None)

    yield on(Topic.WASTED_CLICKS, Kind.ALREADY_OPEN, Kind.FLAGGED)
    yield on(Topic.WASTED_CHORDS, Kind.NOT_A_NUMBER, Kind.FLAGS_DIFFER, Kind.NOTHING_LEFT)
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
