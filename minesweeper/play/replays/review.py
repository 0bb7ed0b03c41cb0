"""A finished game, move by move, with each reveal and chord graded. A worker makes it."""

import json
import re
import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from heapq import nlargest
from itertools import chain, islice
from typing import Any, NamedTuple

from minesweeper import solver
from minesweeper.formats.position_code import write_code
from minesweeper.model.progress import Findings
from minesweeper.play.game import fair_grading
from minesweeper.play.game.solver_tasks import GradedMove, judge_start
from minesweeper.play.replays.coaching.coaching import Coaching, coach
from minesweeper.play.replays.coaching.moves import MOST_CELLS_LOOKED_AT, Seen
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.minefield import NEXT_MARK, Minefield, Move, Status
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.stopwatch import corrected
from minesweeper.rules.view import EXPLODED, FLAG, HIDDEN, MINE, WRONG_FLAG, View
from minesweeper.solver import Basis, Grade, Judgement
from minesweeper.solver.clicks.clearing import Click
from minesweeper.solver.fewest_clicks import fewest_clicks

# Raise this when `Review` or the grading changes. Kept reviews are then made again.
FORMAT = 8
GUESSES = (Grade.FORCED, Grade.NEEDLESS)
# The most guesses and blunders that a review lists. A page with thousands would be slow.
MOST_NOTED = 200
# Milliseconds. No pattern is looked for behind a quicker move, since it needed no thought.
SHORTEST_THOUGHT = 400

# A move's name, its cell, the seat that made it, and the clock's reading.
Played = tuple[str, Cell, int, int]
# Only a player's last few mistakes become puzzles, or blind clicking would make hundreds.
MOST_PER_SEAT = 3


class Mistake(NamedTuple):
    """A blunder or needless guess in a game, with the small puzzle that was made from it."""

    move: int  # Its number, from 1.
    seat: int
    grade: str
    pattern: str
    position: str  # As a position code.


def as_puzzle(
    number: int, seat: int, move: GradedMove, view: View, layout: Layout
) -> Mistake | None:
    """Make a puzzle of a mistake, by cutting out the part of `view` that proves a safe cell.

    `view` is the position before the move. Returns None if no small enough part has such a proof.
    """
    proof = solver.proof_of_safety(view, move.judgement.safe)
    if not proof:
        return None
    safe = solver.odds(view).safe
    # Include the move and its neighbours if they fit, so that the player recognises the place.
    for spot in (move.cell, *view.size.neighbours(move.cell)), (move.cell,), ():
        if part := solver.cut(proof, layout, safe, spot):
            return Mistake(number, seat, move.judgement.grade, proof.pattern, write_code(part))
    return None


class Noted(NamedTuple):
    """A guess or a blunder, as a review lists it."""

    number: int  # From 1. Step 0 is the covered board.
    seat: int
    targets: list[Cell]  # The cells that it revealed directly.
    move: GradedMove


class Place(NamedTuple):
    """Where a move was made, and by which seat."""

    cell: Cell
    seat: int


@dataclass(frozen=True)
class Review:
    """A finished game's steps for the replay, with its grades, thinking times and mistakes."""

    size: Size
    # JSON, since only the page's script reads it all. A step is the clock, the mines left, the
    # cell played and the seat, and then each cell that changed with its new state.
    steps: str
    thoughts: list[int]  # For each move, the milliseconds on the clock since the one before.
    # By activity: a grade, "flag", "wasted", or "ungraded" for a move past the review's budget.
    counts: Counter[str]
    time_spent: Counter[str]
    unlucky: bool  # A guess hit a mine.
    survival: float  # The chance of coming through every guess that was made.
    noted: list[Noted]
    # Why it was lost: the fatal move's grade, "chord" for a wrong flag, or "other".
    ending: str | None
    findings: dict[int, Findings]  # For each seat that made a move, about its own moves.
    mistakes: list[Mistake]
    coaching: Coaching
    solution: list[Click]  # The fewest clicks found for the layout, if the game was won.
    spared: int = 0  # How many moves were forced guesses that a fair game made safe.

    @property
    def accuracy(self) -> float:
        """The share of graded moves that were provably safe or forced guesses, or 1 if none is."""
        graded, accurate = _graded_and_accurate(self.counts)
        return accurate / graded if graded else 1.0

    @property
    def guesses(self) -> int:
        """How many moves were guesses that had a risk, forced or needless."""
        return sum(self.counts[grade] for grade in GUESSES) - self.spared

    @property
    def longest_thoughts(self) -> list[tuple[int, int]]:
        """The three longest waits before a move, each as the move's number and milliseconds."""
        longest = sorted(range(len(self.thoughts)), key=self.thoughts.__getitem__, reverse=True)
        return [(at + 1, self.thoughts[at]) for at in longest[:3] if self.thoughts[at]]

    @property
    def played(self) -> list[Place]:
        """The cell and the seat of each move."""
        return [Place(*step[2:4]) for step in json.loads(self.steps)]

    @property
    def opening_step(self) -> int:
        """How many moves are made when the replay opens: all but the last of a loss, else 0."""
        return max(len(self.thoughts) - 1, 0) if self.ending else 0

    def after(self, number: int) -> tuple[View, list[list[int]]]:
        """Return the board as seen after the first `number` moves, and a list for each of them.

        A list holds the clock, the mines left, the cell played and the player's seat number, and
        then each cell that changed followed by its new state.
        """
        cells = bytearray(View.covered(self.size).cells)
        steps = json.loads(self.steps)[:number] if number else []
        for step in steps:
            for cell, state in zip(step[4::2], step[5::2], strict=True):
                cells[cell] = state
        return View(self.size, bytes(cells)), steps

    def without_mines(self) -> "Review":
        """Return a copy whose last step does not uncover the other mines and the wrong flags."""
        *steps, last = json.loads(self.steps)
        changes = zip(last[4::2], last[5::2], strict=True)
        last[4:] = chain(*(it for it in changes if it[1] not in (MINE, WRONG_FLAG)))
        return replace(self, steps=_to_json([*steps, last]))

    @classmethod
    def unpack(cls, size: Size, packed: bytes) -> "Review":
        """Return the review that `packed_review` made into these bytes."""
        kept = json.loads(zlib.decompress(packed))
        kept["noted"] = [
            Noted(number, seat, targets, GradedMove(_judgement(*judgement), *rest))
            for number, seat, targets, (judgement, *rest) in kept["noted"]
        ]
        kept["mistakes"] = [Mistake(*it) for it in kept["mistakes"]]
        kept["findings"] = {int(seat): Findings(*it) for seat, it in kept["findings"].items()}
        kept["coaching"] = Coaching.from_json(*kept["coaching"])
        kept["solution"] = [Click(Move(name), cell) for name, cell in kept["solution"]]
        counters = {name: Counter(kept[name]) for name in ("counts", "time_spent")}
        return cls(size, **kept | counters)


def packed_review(
    minefield: Minefield, start: Cell | None, moves: Sequence[Played], *, shared: bool = False
) -> bytes:
    """Play a game's moves on its untouched minefield, grade them, and return the review as bytes.

    `start` is the cell that was promised to be safe, and `shared` is true for a co-op game.
    `Review.unpack` reads the result.
    """
    assert minefield.layout
    clocks = corrected([clock for *_, clock in moves])
    thoughts = [clock - before for before, clock in zip([0, *clocks], clocks, strict=False)]
    slowest = _slowest_moves(thoughts, minefield.size)
    judge, survival, unlucky, ending = solver.Judge(), 1.0, False, None
    steps, noted, slips = [], list[Noted](), dict[int, deque[tuple[Noted, View]]]()
    counts, time_spent = Counter[str](), Counter[str]()
    # By seat. A pattern's time is the milliseconds thought before the moves that it found.
    own_counts, pattern_time = (defaultdict[int, Counter[str]](Counter) for _ in range(2))
    endings, seen = dict[int, str](), list[Seen]()
    view, fair, spared = minefield.view, minefield.options.fair, 0
    for number, (name, cell, seat, _) in enumerate(moves, 1):
        move, judgement, before = Move(name), None, view
        if targets := minefield.targets(move, cell):
            judgement = _judge(judge, minefield, start, targets)
        changed = minefield.play(move, cell)
        view = minefield.view
        changes = [value for it in changed for value in (it, view.cells[it])]
        steps.append([clocks[number - 1], minefield.mines_left, cell, seat, *changes])
        activity = _activity(move, changed, judgement)
        counts[activity] += 1
        # The start of a shared board is opened for the team, and is nobody's move.
        own_counts[seat][activity] += number > 1 or not shared
        time_spent[activity] += thoughts[number - 1]
        basis = None
        if number in slowest and activity in (Grade.CERTAIN, "flag"):
            basis = _basis(before, minefield.layout, targets or [cell])
            pattern_time[seat].update({basis.pattern: thoughts[number - 1]} if basis else {})
            # What proves a cell safe, or a mine, is no reason to flag it, or to take its flag off.
            if not targets and (view.cells[cell], minefield.layout.counts[cell]) != (FLAG, MINED):
                basis = None
        if minefield.status is Status.LOST:
            endings[seat] = ending = _ending(move, judgement)
            if judgement and (missed := targets if ending == Grade.BLUNDER else judgement.safe):
                basis = _basis(before, minefield.layout, missed)
        own = {it: state for it in changed if (state := minefield.cells[it]) != before.cells[it]}
        timed = clocks[number - 1], thoughts[number - 1]
        seen.append(Seen(number, move, cell, seat, *timed, targets, own, judgement, basis))
        if judgement and judgement.grade is not Grade.CERTAIN:
            if judgement.grade in GUESSES:
                spared += not judgement.chance
                survival *= 1 - judgement.chance
                unlucky |= any(view.cells[it] == EXPLODED for it in targets)
            if len(noted) < MOST_NOTED or number == len(moves):
                graded = GradedMove.of(judgement, cell, view.size, fair=fair)
                noted.append(Noted(number, seat, targets, graded))
                if judgement.safe:
                    slips.setdefault(seat, deque(maxlen=MOST_PER_SEAT)).append((noted[-1], before))
    found = (
        as_puzzle(it.number, it.seat, it.move, before, minefield.layout)
        for it, before in islice(chain(*slips.values()), MOST_CELLS_LOOKED_AT // view.size.cells)
    )
    # In a game that the end of its round cut short, no move is to blame.
    unblamed = None if minefield.over else "other"
    findings = {
        seat: Findings(*_graded_and_accurate(made), endings.get(seat, unblamed), pattern_time[seat])
        for seat, made in own_counts.items()
    }
    review = Review(
        *(minefield.size, _to_json(steps), thoughts, counts, time_spent, unlucky, survival, noted),
        ending=ending or unblamed,
        findings=findings,
        mistakes=[it for it in found if it],
        coaching=coach(minefield.size, seen, minefield.status, shared=shared),
        solution=fewest_clicks(minefield.layout) if minefield.status is Status.WON else [],
        spared=spared,
    )
    kept = {name: value for name, value in vars(review).items() if name != "size"}
    return zlib.compress(_to_json(kept).encode())


def _judge(
    judge: solver.Judge, before: Minefield, start: Cell | None, targets: list[Cell]
) -> Judgement | None:
    if before.options.fair:
        return fair_grading.judge_move(judge, before, start, targets)
    return judge_start(before, start, targets) or judge.judge(before.view, targets)


def _graded_and_accurate(counts: Counter[str]) -> tuple[int, int]:
    return sum(counts[grade] for grade in Grade), counts[Grade.CERTAIN] + counts[Grade.FORCED]


def _slowest_moves(thoughts: list[int], size: Size) -> set[int]:
    """Return the numbers of the moves that took long enough to have their pattern looked for."""
    long = [number for number, thought in enumerate(thoughts, 1) if thought >= SHORTEST_THOUGHT]
    most = MOST_CELLS_LOOKED_AT // size.cells
    return set(nlargest(most, long, key=lambda number: thoughts[number - 1]))


def _basis(before: View, layout: Layout, cells: Sequence[Cell]) -> Basis | None:
    """Return the pattern that decides these cells, counting the player's right flags as known."""
    states = bytearray(before.cells)
    for flag in re.finditer(bytes([FLAG]), before.cells):
        if layout.counts[flag.start()] != MINED:
            states[flag.start()] = HIDDEN
    return solver.basis_of(View(before.size, bytes(states)), cells)


def _activity(move: Move, changed: list[Cell], judgement: Judgement | None) -> str:
    if not changed:
        return "wasted"
    if move in NEXT_MARK:
        return "flag"
    return judgement.grade.value if judgement else "ungraded"


def _ending(move: Move, judgement: Judgement | None) -> str:
    if move is Move.CHORD:
        return "chord"
    return judgement.grade.value if judgement else "other"


_to_json = json.JSONEncoder(separators=(",", ":"), default=astuple).encode


def _judgement(grade: str, *facts: Any) -> Judgement:
    chance, best_chance, best, safe, exact = facts
    return Judgement(Grade(grade), chance, best_chance, best, tuple(safe), exact)
