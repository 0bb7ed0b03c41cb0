"""An exact Minesweeper solver, and the hints, grades, puzzles and boards that are built on it.

It reasons only from the player's view, and returns data rather than words. Its functions share no
state between calls, so any thread may call them. See docs/solver.md.
"""

from minesweeper.solver.at_sight import mines_around, plainly_safe
from minesweeper.solver.clashes import Clash, clash
from minesweeper.solver.counting.analysis import Odds, odds
from minesweeper.solver.deduction import Fault, Rule
from minesweeper.solver.fair_guesses import Referee, Ruling
from minesweeper.solver.fewest_clicks import proven_fewest_clicks
from minesweeper.solver.generating.generator import OutOfBudgetError, no_guess_layout
from minesweeper.solver.generating.limits import check_no_guess, no_guess_size
from minesweeper.solver.guessing.bot import Bot, bot_wins
from minesweeper.solver.guessing.choices import fifty_fifties, opening_chances, win_chances
from minesweeper.solver.guessing.guess import Reason, first_move
from minesweeper.solver.hardest import hardest_pattern
from minesweeper.solver.position import ContradictionError
from minesweeper.solver.proofs.grading import Grade, Judge, Judgement, judge
from minesweeper.solver.proofs.hints import (
    Basis,
    Glance,
    Hint,
    basis_of,
    easiest_proof_near,
    hint,
    proof_of_blunder,
    proof_of_safety,
)
from minesweeper.solver.proofs.proof import Pattern, Proof, ProofStep
from minesweeper.solver.puzzles.dealing import PUZZLE_BOARD, puzzle_near, puzzles_near
from minesweeper.solver.puzzles.patterns import PUZZLE_PATTERNS, cut, puzzle
from minesweeper.solver.puzzles.solutions import Solution, solution
