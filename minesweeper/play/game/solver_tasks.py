"""The solver's work for games, as functions that a worker process can run without the store."""

from dataclasses import replace
from random import Random, SystemRandom
from typing import NamedTuple

from minesweeper import solver
from minesweeper.formats.position_code import write_code
from minesweeper.messages import Message
from minesweeper.model.puzzle import Kind
from minesweeper.model.rush import RushPuzzle
from minesweeper.rules.layout import BoardWithStart, Layout, random_layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.options import Options
from minesweeper.rules.size import BoardError, Cell, Size
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Judgement, Proof
from minesweeper.solver.racer import TimedMove, race

# Only the safe cells this close to the nearest one are kept, so that a phone shows them all.
SAFE_REACH = 1


class GradedMove(NamedTuple):
    """A reveal with its grade, and perhaps the proof of why it was a mistake."""

    judgement: Judgement  # Its safe cells are those near the move.
    cell: Cell
    proof: Proof | None = None  # Of the mine, or of a safe cell. See `with_proof`.
    fair: bool = False  # It was made in a fair game.
    # In a fair game: all the cells that were safe and still covered when a chord came to its guess.
    still_safe: tuple[Cell, ...] | None = None

    @property
    def missed_safe_cell(self) -> bool:
        """Whether its fault is told as a safe cell that was missed, as any is in a fair game."""
        return bool(self.judgement.safe) and (self.fair or self.judgement.grade is Grade.NEEDLESS)

    @classmethod
    def of(
        cls, judgement: Judgement, cell: Cell, size: Size, *, fair: bool = False
    ) -> "GradedMove":
        """Return the graded move, keeping only the safe cells near the one closest to it."""
        nearest = min(judgement.safe, key=lambda other: size.distance(cell, other), default=cell)
        safe = tuple(it for it in judgement.safe if size.distance(nearest, it) <= SAFE_REACH)
        still_safe = judgement.safe if fair else None
        return cls(replace(judgement, safe=safe), cell, fair=fair, still_safe=still_safe)


class ShownOdds(NamedTuple):
    """The risk of each covered cell, as a board shows it: the chance of hitting a mine there."""

    frontier: dict[Cell, float]  # The chance of a mine in each covered cell by an open one.
    far: float | None  # The chance that all other covered cells share, if there are any.
    exact: bool
    guess_is_forced: bool = False  # In a fair game. Then only a certain mine has any risk.

    @property
    def far_is_drawn(self) -> bool:
        """Whether the far cells show their chance, which they do only if it is certain."""
        return self.far in (0, 1)

    @property
    def has_safe_cell(self) -> bool:
        """Whether some covered cell is certainly safe."""
        return self.far == 0 or 0 in self.frontier.values()

    def in_fair_game(self, covered_start: Cell | None) -> "ShownOdds":
        """Return the chances of losing by opening each cell next, where forced guesses are safe.

        `covered_start` is a cell that was promised to be safe, and so keeps a guess needless.
        """
        if covered_start is not None:
            return self._replace(frontier=self.frontier | {covered_start: 0.0})
        if self.has_safe_cell:
            return self
        frontier = {cell: float(chance == 1) for cell, chance in self.frontier.items()}
        far = None if self.far is None else float(self.far == 1)
        return ShownOdds(frontier, far, self.exact, guess_is_forced=True)


class Studied(NamedTuple):
    """All that the solver says of a position. For an impossible one, only its `clash`."""

    odds: ShownOdds | None = None
    hint: solver.Hint | None = None
    safe: frozenset[Cell] = frozenset()
    clash: solver.Clash | None = None


def study(view: View) -> Studied:
    """Return a position's odds, hint and safe cells, or the numbers that make it impossible."""
    try:
        odds = solver.odds(view)
        return Studied(shown_odds(view, odds), solver.hint(view), odds.safe)
    except solver.ContradictionError:
        return Studied(clash=solver.clash(view))


def new_puzzle(pattern: solver.Pattern) -> View:
    """Return a random position whose safe cell takes this pattern to find."""
    return solver.puzzle(pattern, SystemRandom())


def puzzle_near(kind: Kind, difficulty: int) -> View:
    """Return a random position that is a puzzle of this kind, and of about this difficulty."""
    return solver.puzzle_near(kind, difficulty, SystemRandom()).view


def rush_puzzles(length: int) -> tuple[RushPuzzle, ...]:
    """Return the random puzzles of a rush, from single numbers up to long suppositions."""
    difficulties = [750 + 1600 * n // length for n in range(length)]
    made = solver.puzzles_near(difficulties, SystemRandom())
    return tuple(RushPuzzle(write_code(it.view), sorted(it.solution.right)) for it in made)


def shown_odds(view: View, odds: solver.Odds | None = None) -> ShownOdds:
    """Return the odds for each cell beside an open one, and one figure for all the rest."""
    odds = odds or solver.odds(view)
    return ShownOdds(odds.frontier, odds.far, odds.exact)


def lay_mines(options: Options, start: Cell) -> Layout:
    """Return a random layout for a first reveal at `start`, no-guess and graded if so chosen."""
    if options.no_guess:
        return solver.no_guess_layout(options.size, start, SystemRandom(), options.logic)
    return random_layout(options.size, start, SystemRandom())


def board_with_start(options: Options) -> BoardWithStart:
    """Return a random board with a start cell near the middle, which does not clear it alone.

    Raises `BoardError` if 200 tries find none.
    """
    rng, size = SystemRandom(), options.size
    for _ in range(200):
        # Near the middle, which is what a phone shows first of a board that does not fit.
        reaches = [(side // 2, min(2, side // 4)) for side in (size.height, size.width)]
        start = size.cell(*(middle + rng.randint(-most, most) for middle, most in reaches))
        trial = Minefield.new(size, layout := lay_mines(options, start))
        trial.play(Move.REVEAL, start)
        if not trial.over:
            return BoardWithStart(layout, start)
    raise BoardError(Message("The first reveal clears a board like this. Give it more mines."))


def bot_races(
    options: Options, board: BoardWithStart, ratings: dict[int, int]
) -> dict[int, list[TimedMove]]:
    """Return, under the same keys, a game on this board by a bot of each rating."""
    return {key: race(options, board, rating, Random()) for key, rating in ratings.items()}


def judge_start(before: Minefield, start: Cell | None, targets: list[Cell]) -> Judgement | None:
    """Grade a first reveal: certain if `targets` is just the safe `start`, else a needless guess.

    Returns None if there is no `start`, or the game has already begun.
    """
    if start is None or before.status is not Status.READY:
        return None
    judgement = solver.judge(before.view, targets)
    if targets == [start]:
        return replace(judgement, grade=Grade.CERTAIN, chance=0.0)
    return replace(judgement, grade=Grade.NEEDLESS, safe=(start,))


def judge_reveal(before: Minefield, start: Cell | None, cell: Cell) -> GradedMove:
    """Grade a reveal by the position before it, with a proof for a blunder or needless guess.

    `start` is any cell that was promised to be safe as the first reveal.
    """
    judgement = judge_start(before, start, [cell]) or solver.judge(before.view, [cell])
    return with_proof(GradedMove.of(judgement, cell, before.size), before.view, [cell])


def judge_cell(view: View, cell: Cell) -> GradedMove:
    """Grade a reveal in a puzzle or lesson, with a proof only if the cell is safe."""
    return GradedMove(solver.judge(view, [cell]), cell, solver.proof_of_safety(view, [cell]))


def with_proof(
    move: GradedMove, before: View, targets: list[Cell], among: tuple[Cell, ...] | None = None
) -> GradedMove:
    """Return a graded move with the proof that it was a blunder or a needless guess, if it was.

    Of the safe cells that it missed, the easiest is proved, and the nearest of those equally easy.
    With `among`, it is one of those cells.
    """
    if move.missed_safe_cell:
        proof = solver.easiest_proof_near(before, move.cell, among or move.still_safe)
        return move._replace(proof=proof)
    if move.judgement.grade is Grade.BLUNDER:
        return move._replace(proof=solver.proof_of_blunder(before, targets))
    return move
