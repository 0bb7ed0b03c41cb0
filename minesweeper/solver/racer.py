"""A bot that races as a person does: cell by cell from where its hand is, and not faultlessly.

`Racer` chooses moves from the view alone. It takes the nearest number that decides something, and
turns to pairs of numbers, and then to counting, only when stuck. `race` times those moves.

A rating sets the bot's usual pace, and each game is played faster or slower than that by a random
factor, its form. The logarithm of that factor has a Gumbel distribution. The difference between two
such draws is logistic, as the rating model assumes of two players' performances, so one bot beats
another as often as their ratings predict. `benchmarks/bots.py` measures that, and compares the
timing of moves with that of recorded games.
"""

import math
from collections.abc import Iterator
from enum import IntEnum
from random import Random
from typing import NamedTuple

from minesweeper.rules.layout import BoardWithStart
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.modes import RACE
from minesweeper.rules.options import Options
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import EXPLODED, View
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, CellSet, bits
from minesweeper.solver.counting.analysis import analyse
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import pairs
from minesweeper.solver.guessing.guess import best_guess
from minesweeper.solver.position import Position

WEAKEST, STRONGEST = 300, 3000


class Depth(IntEnum):
    """The reasoning that a move needs."""

    ONE_NUMBER = 0
    PAIR = 1
    DEEPER = 2  # Or a guess.


# A move's effort is the sum of these: its click, its reach, and any thought before it. They are set
# so that the benchmark's regression finds about the same terms in bots' games as in people's.
CLICK = {Move.REVEAL: 0.64, Move.FLAG: 0.54, Move.CHORD: 0.5}
REACH = 0.92
THOUGHT = {Depth.ONE_NUMBER: 0.0, Depth.PAIR: 0.85, Depth.DEEPER: 1.3}
FIRST_LOOK = 0.3  # The effort of taking in the opening.
UNEVENNESS = 0.45  # The standard deviation of the logarithm of a move's time.

PACE_AT_1500 = 1050  # Milliseconds for one unit of effort.
POINTS_TO_HALVE = 600  # So many more rating points halve that.
# The scale of the Gumbel distribution that makes the ratings hold. Luck within a game supplies part
# of that spread, with a variance that falls with the number of mines, and form supplies the rest.
SPREAD, LUCK, LEAST_FORM = 0.215, 0.27, 0.1
WORST_FORM = 3.0
# The chance that a bot of 1500 misreads what it is looking at. It halves as the pace does.
MISREADING = {Depth.ONE_NUMBER: 0.008, Depth.PAIR: 0.04, Depth.DEEPER: 0.08}


class TimedMove(NamedTuple):
    """A move, with what the game's clock reads when it is made, in milliseconds."""

    clock: int
    move: Move
    cell: Cell


class Step(NamedTuple):
    """A move that a racer has decided on, and the reasoning done since its last one."""

    move: Move
    cell: Cell
    depth: Depth


def race(options: Options, board: BoardWithStart, rating: int, rng: Random) -> list[TimedMove]:
    """Return a bot's whole game on a board, from the reveal of the start cell to a win or a loss.

    After a mine it makes no move for as long as any racer must wait. Raises `ValueError` for a
    rating outside `WEAKEST` to `STRONGEST`.
    """
    if not WEAKEST <= rating <= STRONGEST:
        raise ValueError(f"A bot's rating is from {WEAKEST} to {STRONGEST}, not {rating}.")
    minefield, racer = Minefield.of(options, board.layout), Racer(rating, board.start, rng)
    minefield.play(Move.REVEAL, board.start)
    pace = PACE_AT_1500 * _slowness(rating) * _form(options.size, rng)
    made, clock = [TimedMove(0, Move.REVEAL, board.start)], FIRST_LOOK * pace
    while not minefield.over:
        for step in racer.choose(minefield.view):
            hits = minefield.hits
            # An opening may have got to this cell first.
            if minefield.play(step.move, step.cell):
                unevenness = rng.lognormvariate(-(UNEVENNESS**2) / 2, UNEVENNESS)
                clock += pace * unevenness * effort(options.size, made[-1].cell, step)
                made.append(TimedMove(round(clock), step.move, step.cell))
                clock += RACE.wait_after_mine * (minefield.hits - hits)
    return made


def effort(size: Size, hand: Cell, step: Step) -> float:
    """Return how long a move takes from the cell `hand`, in units of the player's pace."""
    distance = math.dist(divmod(hand, size.width), divmod(step.cell, size.width))
    return CLICK[step.move] + REACH * reach(distance) + THOUGHT[step.depth]


def reach(distance: float) -> float:
    """Return how hard a cell so many cells away is to reach. As in Fitts's law, it is a logarithm.

    >>> [reach(it) for it in (0, 1, 3, 7)]
    [0.0, 0.0, 1.0, 2.0]
    """
    return math.log2((1 + max(distance, 1)) / 2)


class Racer:
    """Chooses the moves of one game. It remembers what it has proved, and where its hand is."""

    def __init__(self, rating: int, start: Cell, rng: Random) -> None:
        self._rng, self._hand = rng, start
        self._carelessness = _slowness(rating)
        # Weak players flag every mine that they find, and strong ones only for a chord.
        self._flagging = (STRONGEST - rating) / (STRONGEST - WEAKEST)
        self._safe: CellSet = 0
        self._mines: CellSet = 0
        self._depth = Depth.ONE_NUMBER

    def choose(self, view: View) -> list[Step]:
        """Return the next few moves, or none if it has only found mines that it does not flag.

        Each call must be for a later view of the same unfinished game, with those moves made.
        """
        position = Position.of(view).knowing(self._safe, self._mines)
        steps = []
        for move, bit in self._next_moves(position):
            self._hand = position.geometry.cell(bit)
            steps.append(Step(move, self._hand, self._depth))
            self._depth = Depth.ONE_NUMBER
        return steps

    def _next_moves(self, position: Position) -> Iterator[tuple[Move, Bit]]:
        geometry, unknown = position.geometry, position.unknown
        if position.safe:
            yield Move.REVEAL, self._nearest(position, position.safe)
            return
        frontier = geometry.around(unknown) & position.opened
        satisfied = position.numbers_matching(position.mines) & frontier
        crowded = position.numbers_matching(position.mines | unknown) & frontier
        if satisfied | crowded:
            number = self._nearest(position, satisfied | crowded)
            cells = geometry.block(number) & unknown
            safe, mines = (cells, 0) if satisfied >> number & 1 else (0, cells)
            depth = Depth.ONE_NUMBER
        else:
            depth, safe, mines = self._think(position)
            number = self._nearest(position, safe | mines)
        self._depth = max(self._depth, depth)
        if self._rng.random() < MISREADING[depth] * self._carelessness:
            nearby = geometry.block(number) & (unknown | position.mines) & ~position.flags
            yield Move.REVEAL, self._rng.choice(bits(nearby))
            return
        self._safe, self._mines = safe, position.mines | mines
        if depth is Depth.ONE_NUMBER and safe:
            yield from self._chord_if_worth_it(position, number, safe)
        elif self._rng.random() < self._flagging:
            yield from ((Move.FLAG, it) for it in bits(mines))

    def _think(self, position: Position) -> tuple[Depth, CellSet, CellSet]:
        """Return what it takes to go on where no single number helps, and the safe cells and mines.

        If the solver's budget runs out before anything is proved, its best guess counts as safe.
        """
        budget = Budget()
        try:
            found = {pair.numbers[0]: pair for pair in pairs(position, budget)}
        except OutOfStepsError:
            found = {}
        if found:
            pair = found[self._nearest(position, sum(1 << it for it in found))]
            return Depth.PAIR, pair.safe, pair.mines
        analysis = analyse(position, LayoutCounter(budget))
        if not (safe := analysis.proved.safe):
            return Depth.DEEPER, 1 << best_guess(analysis)[0], 0
        if not position.mines_left:
            return Depth.ONE_NUMBER, safe, 0
        return Depth.DEEPER, safe & position.geometry.block(self._nearest(position, safe)), 0

    def _chord_if_worth_it(
        self, position: Position, number: Bit, safe: CellSet
    ) -> Iterator[tuple[Move, Bit]]:
        """Yield the flags and the chord that open a number's safe cells, unless that is slower."""
        around = position.geometry.block(number) & position.mines & ~position.flags
        unflagged = [it for it in bits(around) if position.states[it] != EXPLODED]
        if len(unflagged) < safe.bit_count():
            yield from ((Move.FLAG, it) for it in unflagged)
            yield Move.CHORD, number

    def _nearest(self, position: Position, cells: CellSet) -> Bit:
        """Return one of the cells that are the fewest steps from the hand."""
        geometry = position.geometry
        near = 1 << geometry.bit(self._hand)
        while not near & cells:
            near = geometry.around(near)
        return self._rng.choice(bits(near & cells))


def _form(size: Size, rng: Random) -> float:
    """Return how many times longer than usual a bot takes over its moves in one game."""
    scale = math.sqrt(max(SPREAD**2 - LUCK / size.mines, LEAST_FORM**2))
    # The median of this exponential distribution is 1.
    return 1 / max(math.pow(rng.expovariate(math.log(2)), scale), 1 / WORST_FORM)


def _slowness(rating: int) -> float:
    """Return how many times longer than a bot of 1500 one of this rating takes."""
    return math.pow(2, (1500 - rating) / POINTS_TO_HALVE)
