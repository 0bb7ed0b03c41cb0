"""What is right in each kind of puzzle, and how hard that is to find.

Every answer follows from the view alone. A difficulty is on the scale of players' ratings. Its
weights are a judgement, and have not been fitted to people's answers.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import log2

from minesweeper.model.puzzle import Kind
from minesweeper.rules.layout import Layout
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import BLANK, HIDDEN, View
from minesweeper.solver.clicks.clearing import Click
from minesweeper.solver.counting.analysis import Analysis, analyse_view
from minesweeper.solver.deduction import Rule
from minesweeper.solver.fewest_clicks import proven_fewest_clicks
from minesweeper.solver.guessing.choices import win_chances
from minesweeper.solver.position import ContradictionError, frontier
from minesweeper.solver.proofs.proof import Pattern, Proof, ProofStep
from minesweeper.solver.proofs.search import prove

# The best guess must win this much more often than any other.
CLEAR_LEAD = 0.1
_MOST_LAYOUTS = 60  # A player cannot compare guesses over more.
_FEWEST_CLICKS = 2
# The thought that a step takes, where a single number is 1. Players know a run by sight.
_THOUGHT = {
    Pattern.SATISFIED: 1,
    Pattern.CORNER: 1,
    Pattern.ONE_TWO_ONE: 3,
    Pattern.ONE_TWO_TWO_ONE: 4,
    Pattern.ONE_ONE: 4,
    Pattern.ONE_TWO: 5,
    Pattern.OVERLAP: 7,
    Pattern.COUNT: 6,
    Pattern.SUPPOSE: 9,
}
_TO_REDUCE = 2
_WITHOUT_REASONING = 40


@dataclass(frozen=True, slots=True)
class Solution:
    """A puzzle's answer and its difficulty. Each kind fills in the fields that it needs."""

    topic: str  # The hardest pattern of the proof, or for a puzzle without one its kind.
    difficulty: int  # The rating at which a player should be right half of the time.
    right: frozenset[Cell] = frozenset()  # The safe cells, or the best guess.
    proof: Proof | None = None  # Of the easiest safe cell.
    wins: Mapping[Cell, float] = field(default_factory=dict)  # Each guess's chance of a win.
    risks: Mapping[Cell, float] = field(default_factory=dict)  # And its chance of a mine.
    layout: Layout | None = None
    clicks: tuple[Click, ...] = ()  # One of the shortest ways to clear `layout`.


def solution(kind: Kind, view: View) -> Solution | None:
    """Return the solution of a puzzle, or None if the view is no puzzle of that kind.

    For `SAFE` some cell must be provably safe. For `GUESS` none may be, and one must be clearly the
    best. For `CLICKS` every mine must be provable, and chords must save a click.
    """
    try:
        analysis = analyse_view(view)
    except ContradictionError:
        return None
    solve = {Kind.SAFE: _safe_cell, Kind.GUESS: _best_guess, Kind.CLICKS: _fewest_clicks}[kind]
    return solve(analysis)


def choices(view: View) -> int:
    """Return how many cells a player would choose among: the unflagged ones beside a number."""
    return sum(view.cells[cell] == HIDDEN for cell in frontier(view))


def _safe_cell(analysis: Analysis) -> Solution | None:
    proved = analysis.proved
    if not proved.safe:
        return None
    proof, safe = prove(analysis, proved.safe), frozenset(proved.geometry.cells(proved.safe))
    points = _difficulty(_thought(proof.steps), choices(proved.view) / len(safe))
    return Solution(proof.pattern, points, safe, proof)


def _best_guess(analysis: Analysis) -> Solution | None:
    proved, count = analysis.proved, analysis.count
    if proved.safe or not (proved.unknown and count and count.layouts <= _MOST_LAYOUTS):
        return None
    if not (wins := win_chances(proved.view)):
        return None
    best, second, *_ = sorted(wins, key=wins.__getitem__, reverse=True)
    if wins[best] - wins[second] < CLEAR_LEAD:
        return None
    risks = analysis.odds().chances
    # If the odds alone do not single it out, each guess has to be followed further.
    is_safest = all(risks[cell] > risks[best] for cell in wins if cell != best)
    thought = (2 + count.layouts**0.75) * (1 if is_safest else 2)
    points = _difficulty(thought, proved.unknown.bit_count())
    return Solution(Kind.GUESS, points, frozenset([best]), wins=wins, risks=risks)


def _fewest_clicks(analysis: Analysis) -> Solution | None:
    proved = analysis.proved
    view, size = proved.view, proved.view.size
    if proved.unknown or proved.flags & ~proved.mines or BLANK in view.cells:
        return None
    layout = Layout.of(size.width, size.height, proved.geometry.cells(proved.mines))
    clicks = proven_fewest_clicks(layout, view.cells) or []
    chords = sum(click.move is Move.CHORD for click in clicks)
    solved, whole = three_bv(layout, view.cells)
    if len(clicks) < _FEWEST_CLICKS or len(clicks) >= whole - solved:
        return None
    points = _difficulty(len(clicks) * (1 + chords) / 2)
    return Solution(Kind.CLICKS, points, layout=layout, clicks=tuple(clicks))


def _difficulty(thought: float, choices_for_each: float = 4) -> int:
    """Return points: twice the thought adds 400, and twice the choices for each right one 100.

    >>> _difficulty(2), _difficulty(8), _difficulty(8, 8)
    (800, 1600, 1700)
    """
    points = 400 + 400 * log2(thought) + 100 * log2(max(choices_for_each, 1) / 4)
    return round(points / 10) * 10


def _thought(steps: Iterable[ProofStep]) -> int:
    """Return the thought that a proof's steps take, with those inside its suppositions."""
    total = 0
    for step in steps:
        total += _THOUGHT[step.pattern] + _TO_REDUCE * step.reduced
        if step.case:
            total += _thought(step.case.steps)
        elif step.rule is Rule.SUM:
            total += len(step.numbers)
        elif step.rule in (Rule.ALL_LAYOUTS, Rule.ALL_LAYOUTS_OF_BOARD):
            total += _WITHOUT_REASONING
    return total
