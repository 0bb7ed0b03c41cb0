"""An exact solver and what is built on it. It works from the player's view, and never trusts flags.

It returns data, never words. Nothing here is shared between calls, so any thread may call it.
"""

from minesweeper.solver.counting.analysis import Odds, odds
from minesweeper.solver.deduction import Rule
from minesweeper.solver.generating.generator import (
    OutOfBudgetError,
    check_no_guess,
    most_no_guess_mines,
    no_guess_layout,
    no_guess_size,
)
from minesweeper.solver.glance import Glance
from minesweeper.solver.guessing.bot import Bot, best_move, bot_wins, first_move
from minesweeper.solver.position import ContradictionError, frontier
from minesweeper.solver.proofs.grading import Grade, Judge, Judgement, judge
from minesweeper.solver.proofs.hints import Hint, hint
from minesweeper.solver.proofs.proof import Proof, ProofStep

__all__ = [
    "Bot",
    "ContradictionError",
    "Glance",
    "Grade",
    "Hint",
    "Judge",
    "Judgement",
    "Odds",
    "OutOfBudgetError",
    "Proof",
    "ProofStep",
    "Rule",
    "best_move",
    "bot_wins",
    "check_no_guess",
    "first_move",
    "frontier",
    "hint",
    "judge",
    "most_no_guess_mines",
    "no_guess_layout",
    "no_guess_size",
    "odds",
]
