"""What workers ask of the solver. They import this, so it leaves the store alone."""

from dataclasses import replace
from random import SystemRandom
from typing import NamedTuple

from minesweeper import solver
from minesweeper.messages import Message
from minesweeper.model.board import BoardWithStart
from minesweeper.rules.layout import Layout, random_layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import BoardError, Cell, Size
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Judgement, Proof

# Only the safe cells this close to the nearest one are kept, so that a phone shows them all.
SAFE_REACH = 1


class GradedMove(NamedTuple):
    judgement: Judgement  # Its safe cells are those near the move.
    cell: Cell
    proof: Proof | None = None  # Of the mine, or of a safe cell. See `with_proof`.

    @classmethod
    def of(cls, judgement: Judgement, cell: Cell, size: Size) -> "GradedMove":
        def distance(one: Cell, other: Cell) -> int:
            (row, col), (other_row, other_col) = size.locate(one), size.locate(other)
            return max(abs(row - other_row), abs(col - other_col))

        nearest = min(judgement.safe, key=lambda other: distance(cell, other), default=cell)
        safe = tuple(it for it in judgement.safe if distance(nearest, it) <= SAFE_REACH)
        return cls(replace(judgement, safe=safe), cell)


class ShownOdds(NamedTuple):
    frontier: dict[Cell, float]  # The chance of a mine in each covered cell by an open one.
    far: float | None  # The chance that all other covered cells share, if there are any.
    exact: bool

    @property
    def far_is_drawn(self) -> bool:
        """Only a certainty is. Any other chance is given once, in words."""
        return self.far in (0, 1)


class Studied(NamedTuple):
    """For an impossible position, only its `clash`."""

    odds: ShownOdds | None = None
    hint: solver.Hint | None = None
    safe: frozenset[Cell] = frozenset()
    clash: solver.Clash | None = None


def study(view: View) -> Studied:
    try:
        odds = solver.odds(view)
        return Studied(shown_odds(view, odds), solver.hint(view), odds.safe)
    except solver.ContradictionError:
        return Studied(clash=solver.clash(view))


def new_puzzle(pattern: solver.Pattern) -> View:
    return solver.puzzle(pattern, SystemRandom())


def shown_odds(view: View, odds: solver.Odds | None = None) -> ShownOdds:
    odds = odds or solver.odds(view)
    frontier = {cell: odds.chances[cell] for cell in solver.frontier(view)}
    far = next((chance for cell, chance in odds.chances.items() if cell not in frontier), None)
    return ShownOdds(frontier, far, odds.exact)


def no_guess_layout(size: Size, start: Cell) -> Layout:
    return solver.no_guess_layout(size, start, SystemRandom())


def board_with_start(size: Size, *, no_guess: bool = True) -> BoardWithStart:
    """A board whose start is opened for its players, which must leave them something to do."""
    rng, lay = SystemRandom(), solver.no_guess_layout if no_guess else random_layout
    for _ in range(200):
        # Near the middle, which is what a phone shows first of a board that does not fit.
        reaches = [(side // 2, min(2, side // 4)) for side in (size.height, size.width)]
        start = size.cell(*(middle + rng.randint(-most, most) for middle, most in reaches))
        trial = Minefield.new(size, layout := lay(size, start, rng))
        trial.play(Move.REVEAL, start)
        if not trial.over:
            return BoardWithStart(layout, start)
    raise BoardError(Message("The first reveal clears a board like this. Give it more mines."))


def judge_start(before: Minefield, start: Cell | None, targets: list[Cell]) -> Judgement | None:
    """Grade a first reveal where one cell was promised to be safe, which no view shows."""
    if start is None or before.status is not Status.READY:
        return None
    judgement = solver.judge(before.view, targets)
    if targets == [start]:
        return replace(judgement, grade=Grade.CERTAIN, chance=0.0)
    return replace(judgement, grade=Grade.NEEDLESS, safe=(start,))


def judge_reveal(before: Minefield, start: Cell | None, cell: Cell) -> GradedMove:
    judgement = judge_start(before, start, [cell]) or solver.judge(before.view, [cell])
    return with_proof(GradedMove.of(judgement, cell, before.size), before.view, [cell])


def judge_cell(view: View, cell: Cell) -> GradedMove:
    """With a proof only if the cell is safe."""
    return GradedMove(solver.judge(view, [cell]), cell, solver.proof_of_safety(view, [cell]))


def with_proof(move: GradedMove, before: View, targets: list[Cell]) -> GradedMove:
    """Add why a blunder was one, or why a needless guess was needless."""
    if move.judgement.grade is Grade.BLUNDER:
        return move._replace(proof=solver.proof_of_blunder(before, targets))
    if move.judgement.grade is Grade.NEEDLESS:
        return move._replace(proof=solver.proof_of_safety(before, move.judgement.safe))
    return move
