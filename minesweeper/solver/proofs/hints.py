"""Hints, and proofs about the cells that a caller names."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from math import inf
from typing import NamedTuple

from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import CellSet, first_bit
from minesweeper.solver.counting.analysis import Analysis, Odds, analyse, analyse_view
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import EFFORT, Rule, rounds
from minesweeper.solver.guessing.guess import Reason, best_guess
from minesweeper.solver.position import Position
from minesweeper.solver.proofs import chains
from minesweeper.solver.proofs.proof import Pattern, Proof, ProofStep, family
from minesweeper.solver.proofs.search import as_proof, prove, prove_not_all_safe

_GLANCE_STEPS = 3000
_PATTERN_STEPS = 10_000


@dataclass(frozen=True, slots=True)
class Hint:
    """The proof of a safe cell, or else the best guess. It has neither if only mines are left."""

    proof: Proof | None = None
    guess: Cell | None = None
    chance: float = 0.0  # That `guess` is a mine.
    best_chance: float = 0.0  # The lowest of any cell: the best guess is not always the safest.
    exact: bool = True  # False when the guess and the chances come from an estimate.
    reason: Reason | None = None
    safest: Cell | None = None  # A cell with the lowest chance.


def hint(view: View) -> Hint:
    """Return the proof of the easiest safe cell, or if none is proved, the best guess and its risk.

    A flagged cell that is provably safe comes before any other. The hint is empty if only mines are
    covered. Raises `ContradictionError` on finding that no layout fits.
    """
    analysis = analyse_view(view)
    proved = analysis.proved
    if proved.safe:
        return Hint(prove(analysis, _targets(proved)))
    if not proved.unknown:
        return Hint()
    (guess, reason), chances = best_guess(analysis), analysis.chances()
    safest, lowest = min(chances, key=lambda box: box[1])
    chance = next(chance for box, chance in chances if box >> guess & 1)
    cell = proved.geometry.cell
    return Hint(None, cell(guess), chance, lowest, analysis.exact, reason, cell(first_bit(safest)))


class Glance:
    """Gives the odds and the hint for one view, if that takes only a millisecond or so."""

    def __init__(self, view: View) -> None:
        self._view = view

    def odds(self) -> Odds | None:
        """Return each covered cell's exact chance of a mine, or None if that is not quick."""
        return self._analysis.odds() if self._analysis.exact else None

    def hint(self) -> Hint | None:
        """Return a hint that proves a cell safe, preferring a wrongly flagged one, or None.

        It is None unless single numbers and pairs prove such a cell, and the whole view can be
        solved in about a millisecond's work. It is never a guess.
        """
        analysis = self._analysis
        targets = _targets(analysis.proved)
        is_simple = analysis.exact and targets & analysis.settled.safe
        return Hint(prove(analysis, targets)) if is_simple else None

    @cached_property
    def _analysis(self) -> Analysis:
        return analyse_view(self._view, _GLANCE_STEPS)


def proof_of_safety(view: View, cells: Collection[Cell]) -> Proof | None:
    """Return a proof that the easiest of `cells` is safe, or None if none can be proved."""
    analysis = analyse_view(view)
    proved = analysis.proved
    safe = proved.geometry.set_of(cells) & proved.safe
    return prove(analysis, safe) if safe else None


def easiest_proof_near(
    view: View, cell: Cell, among: Collection[Cell] | None = None
) -> Proof | None:
    """Return the easiest proof found of any safe cell, or of one `among` those, or else None.

    Of equally easy proofs it takes the one whose safe cell is nearest to `cell`.
    """
    analysis = analyse_view(view)
    geometry = analysis.proved.geometry
    wanted = geometry.everything if among is None else geometry.set_of(among)
    simple = analysis.settled.safe & wanted
    safe = geometry.cells(simple or analysis.proved.safe & wanted)
    if not safe:
        return None
    distances = {it: view.size.distance(cell, it) for it in safe}
    reaches = sorted(set(distances.values()))
    if not simple:
        reaches = [reaches[0], reaches[-1]]  # Each of these proofs may take a long search.

    @cache
    def within(reach: int) -> Proof:
        return prove(analysis, geometry.set_of([it for it in safe if distances[it] <= reach]))

    def effort(reach: int) -> float:
        return _effort(within(reach).steps)

    least = effort(reaches[-1])
    return within(reaches[bisect_left(reaches, True, key=lambda it: effort(it) <= least)])


def proof_of_blunder(view: View, cells: Collection[Cell]) -> Proof | None:
    """Return a proof that revealing `cells` must hit a mine, which the caller knows to be so.

    It proves one of them a mine, or else that they cannot all be safe. Return None if none is
    proved a mine, and either the view is too hard to solve or fewer than two of them are undecided.
    """
    analysis = analyse_view(view)
    proved = analysis.proved
    targets = proved.geometry.set_of(cells)
    if targets & proved.mines:
        return prove(analysis, targets & proved.mines)
    if analysis.exact and (targets & proved.unknown).bit_count() > 1:
        return prove_not_all_safe(analysis, targets)
    return None


class Basis(NamedTuple):
    """The hardest pattern in a proof, such as 1-2-1, and the numbers that make it, if known.

    For a proof by single numbers alone, those are all its numbers.
    """

    pattern: Pattern
    numbers: tuple[Cell, ...] = ()


def basis_of(view: View, cells: Collection[Cell]) -> Basis | None:
    """Return the hardest pattern in the easiest proof of one of `cells`.

    Return None if a quick search decides none of them. Unlike the rest of the solver, this takes
    every flag to be a mine.
    """
    bare = Position.of(view)
    start, targets = bare.knowing(0, bare.flags), bare.geometry.set_of(cells)
    budget = Budget(_PATTERN_STEPS)
    chain, history = chains.easiest(start, rounds(start, budget), targets)
    if chain:
        proof = as_proof(start, chain)
        steps = [it for it in proof.steps if family(it) is proof.pattern]
        shown = proof.steps if steps[-1].rule is Rule.ONE_NUMBER else steps[-1:]
        return Basis(proof.pattern, tuple(number for it in shown for number in it.numbers))
    analysis = analyse(history[-1].after if history else start, LayoutCounter(budget))
    if any(sum(counted.proved()) & targets for counted in analysis.component_counts.values()):
        return Basis(Pattern.SUPPOSE)
    return Basis(Pattern.COUNT) if targets & ~analysis.proved.unknown else None


def _effort(steps: Collection[ProofStep]) -> float:
    """Return how hard steps are to follow. One that gives no reasoning is harder than any."""
    return sum(EFFORT.get(it.rule, inf) + _effort(it.case.steps if it.case else ()) for it in steps)


def _targets(proved: Position) -> CellSet:
    """Return the safe cells to prove, which are the flagged ones if any are."""
    return proved.safe & proved.flags or proved.safe
