"""The guess most likely to win the game, when no cell is safe.

The safest cell is not always that guess: it may teach nothing, and leave another guess to make.
"""

from contextlib import suppress
from typing import NamedTuple

from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Cells, Grid, Spot, first, spots
from minesweeper.solver.counting.analysis import Analysis
from minesweeper.solver.counting.board import Count, Counter
from minesweeper.solver.guessing.coin_flips import CoinFlip, coin_flips
from minesweeper.solver.guessing.endgame import best_play, list_layouts
from minesweeper.solver.guessing.lookahead import outcomes
from minesweeper.solver.position import Position

_SEARCH_LAYOUTS = 1500
_SEARCH_CELLS = 100  # The search recurses once for each.
_SEARCH_STEPS = 50_000
_LOOKAHEAD_STEPS = 50_000

# Which cells get a look ahead: at most so many, nearly as safe as the safest.
_MOST_CANDIDATES = 20
_MOST_FREE_CANDIDATES = 8
_NEARLY = 0.8

# Weights, chosen by playing expert games.
_SAFE_CELLS_BONUS = 0.07  # The most that further safe cells add, beyond the first.
_COIN_FLIP_REFUND = 0.7
_RUNNER_UP_WEIGHT = 0.2  # Of the second safest cell, in judging the next guess.
_NEXT_GUESS_WEIGHT = 0.75  # Part of the next guess's risk would be run after any move.


class _Candidate(NamedTuple):
    spot: Spot
    safety: float
    worth: float  # Its safety, plus the part of its risk that a coin flip would cost anyway.


def best_guess(analysis: Analysis) -> Spot:
    """The position must have an unknown cell, and no safe one."""
    if not analysis.settled.opened:
        return opening(analysis.settled.grid)
    if analysis.count:
        with suppress(OutOfStepsError):
            if (searched := _by_search(analysis, analysis.count)) is not None:
                return searched
        with suppress(OutOfStepsError):
            return _by_lookahead(analysis, analysis.count)
    return first(min(analysis.chances(), key=lambda box: box[1])[0])


def opening(grid: Grid) -> Spot:
    """A first reveal always opens an area, so it goes a little way in from a corner."""
    inset = 3 if grid.width * grid.height > 256 else 2
    return min(inset, grid.height // 2) * grid.stride + min(inset, grid.width // 2)


def _by_search(analysis: Analysis, count: Count) -> Spot | None:
    """Perfect play in an endgame, or in a pocket that nothing outside it can shed light on."""
    settled, grid, unknown = analysis.settled, analysis.settled.grid, analysis.proved.unknown
    regions = [
        (component, tally.cells, tally.fewest)
        for component, tally in analysis.tallies.items()
        if len(tally.layouts) == 1
        and tally.layouts[0] <= _SEARCH_LAYOUTS
        and not grid.around(tally.cells) & unknown & ~tally.cells
    ]
    if count.layouts <= _SEARCH_LAYOUTS:
        regions.append((tuple(analysis.clues.values()), settled.unknown, settled.mines_left))
    for clues, cells, mines in regions:
        if cells & unknown and cells.bit_count() <= _SEARCH_CELLS:
            budget = Budget(_SEARCH_STEPS)
            return best_play(grid, cells, list_layouts(clues, cells, mines, budget), budget)[0]
    return None


def _by_lookahead(analysis: Analysis, count: Count) -> Spot:
    """The cell with the best chance of surviving both this move and the next."""
    counter = Counter(Budget(_LOOKAHEAD_STEPS), analysis.tallies)
    flips = list(coin_flips(analysis, counter))
    for flip in flips:
        for box, mined in count.boxes:
            if mined == flip.layouts and (either := box & (flip.heads | flip.tails)):
                # It is only ever a mine in a coin flip, so waiting cannot make it safer.
                return first(either)
    grid, candidates = analysis.proved.grid, _candidates(analysis.proved, count, flips)
    best_score, best, floor = 0.0, candidates[0].spot, 0.0
    with suppress(OutOfStepsError):
        for spot, safety, worth in candidates[:_MOST_CANDIDATES]:
            if worth < floor or worth * (1 + _SAFE_CELLS_BONUS) <= best_score:
                break
            futures = list(outcomes(analysis, spot, counter))
            if len(futures) < 2:
                continue  # Its number is known already.
            floor = floor or worth * _NEARLY
            outlook = sum(f.layouts / count.layouts * _outlook(grid, f) for f in futures)
            score = outlook * worth / safety
            if score > best_score:
                best_score, best = score, spot
    return best


def _candidates(position: Position, count: Count, flips: list[CoinFlip]) -> list[_Candidate]:
    refunds: dict[Spot, float] = {}
    for flip in flips:
        for spot in spots(flip.heads | flip.tails | flip.walls):
            refunds[spot] = refunds.get(spot, 0) + flip.layouts / count.layouts * _COIN_FLIP_REFUND
    frontier = position.grid.around(position.opened) & position.unknown
    found = []
    for box, mined in count.boxes:
        if safety := (count.layouts - mined) / count.layouts:
            cells = spots(box) if box & frontier else _promising(position.grid, box, frontier)
            found += [_Candidate(spot, safety, safety + refunds.get(spot, 0)) for spot in cells]
    return sorted(found, key=lambda candidate: -candidate.worth)


def _promising(grid: Grid, free: Cells, frontier: Cells) -> list[Spot]:
    """Free cells are equally safe. Those with the fewest free neighbours say the most."""
    kinds: dict[tuple[int, Cells], Spot] = {}
    beyond = grid.everything ^ free
    edges = free & (grid.around(beyond) | grid.rim)
    for spot in spots(edges):
        block = grid.block(spot)
        kinds.setdefault(((block & free).bit_count(), block & frontier), spot)
    ranked = sorted(kinds, key=lambda kind: (kind[0], kind[1].bit_count()))
    return [kinds[kind] for kind in ranked[:_MOST_FREE_CANDIDATES]]


def _outlook(grid: Grid, future: Count) -> float:
    """Roughly the chance of surviving the next move, and a little more for safe cells to spare."""
    risky = sorted((mined, box) for box, mined in future.boxes if 0 < mined < future.layouts)
    if not risky:
        return 1 + _SAFE_CELLS_BONUS
    safe = sum([box for box, mined in future.boxes if not mined])
    # A safe cell that touches no unknown one leads nowhere.
    if useful := safe & grid.around(sum([box for _, box in risky])):
        return 1 + _SAFE_CELLS_BONUS * (1 - 1 / useful.bit_count())
    least, safest = risky[0]
    runner_up = least if safest.bit_count() > 1 or len(risky) == 1 else risky[1][0]
    risk = least / future.layouts
    risk += _RUNNER_UP_WEIGHT * (runner_up / future.layouts - risk)
    return float((1 - risk) ** _NEXT_GUESS_WEIGHT)
