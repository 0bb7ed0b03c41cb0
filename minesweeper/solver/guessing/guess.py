"""Choosing the guess most likely to win the game, when no cell is safe.

The safest cell is not always best: it may teach nothing, and leave another guess to make. So the
first of these that applies is taken:

1. With few layouts left, on the board or in a closed pocket, search to the end (`endgame`).
2. Take a cell that is only ever a mine as one side of a coin flip (`coin_flips`).
3. Score the safest few cells by the chance of surviving this move and the next (`outcomes`). Add
   credit for the safe cells that each would prove, and for risk that a coin flip would cost anyway.
"""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.rules.size import Cell, Size
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, CellSet, Geometry, bits, first_bit
from minesweeper.solver.counting.analysis import Analysis
from minesweeper.solver.counting.board import BoardCount, LayoutCounter, combine, components
from minesweeper.solver.counting.component import plan
from minesweeper.solver.guessing.coin_flips import CoinFlip, coin_flips
from minesweeper.solver.guessing.endgame import MOST_CELLS, best_play
from minesweeper.solver.position import Position

_SEARCH_LAYOUTS = 1500
_SEARCH_STEPS = 50_000
_LOOKAHEAD_STEPS = 50_000

# Only a few cells are looked ahead from, and each must be nearly as safe as the safest.
_MOST_CANDIDATES = 20
_MOST_FREE_CANDIDATES = 8
_NEARLY = 0.8
_UNSEEN = -1

# Weights, chosen by playing expert games.
_SAFE_CELLS_BONUS = 0.07  # The most that further safe cells add, beyond the first.
_COIN_FLIP_REFUND = 0.7
_RUNNER_UP_WEIGHT = 0.2  # Of the second safest cell, in judging the next guess.
_NEXT_GUESS_WEIGHT = 0.75  # Part of the next guess's risk would be run after any move.


class Reason(Enum):
    """Why a cell is the best guess."""

    START = auto()  # Nothing is open.
    PLAYED_OUT = auto()  # It wins the most layouts.
    COIN_FLIP = auto()  # It is one side of a coin flip, which has to be guessed at some point.
    OUTLOOK = auto()  # It has the best chance of surviving this move and the next.
    SAFEST = auto()


class _Candidate(NamedTuple):
    bit: Bit
    safety: float
    worth: float  # Its safety, plus the part of its risk that a coin flip would cost anyway.


def best_guess(analysis: Analysis) -> tuple[Bit, Reason]:
    """Return the guess judged most likely to win the game, and the reason for choosing it.

    It need not be the safest cell. It comes from a full search if few layouts are left, else from
    looking one move ahead, or is just the safest if that is too much work. A covered board gets a
    fixed cell near a corner. There must be an unknown cell, and no safe one.
    """
    settled = analysis.settled
    if not settled.opened:
        return settled.geometry.bit(first_move(settled.view.size)), Reason.START
    if analysis.count:
        with suppress(OutOfStepsError):
            if (searched := _by_search(analysis, analysis.count)) is not None:
                return searched, Reason.PLAYED_OUT
        with suppress(OutOfStepsError):
            return _by_lookahead(analysis, analysis.count)
    return first_bit(min(analysis.chances(), key=lambda box: box[1])[0]), Reason.SAFEST


def first_move(size: Size) -> Cell:
    """Return the best first reveal: up to 2 cells in from the top left, or 3 if over 256 cells."""
    inset = 3 if size.cells > 256 else 2
    return size.cell(min(inset, size.height // 2), min(inset, size.width // 2))


def _by_search(analysis: Analysis, count: BoardCount) -> Bit | None:
    """Return the perfect move in an endgame or a closed pocket, or None if there is neither."""
    settled, unknown = analysis.settled, analysis.proved.unknown
    geometry = settled.geometry
    regions = [
        (component, counted.cells, counted.fewest)
        for component, counted in analysis.component_counts.items()
        if len(counted.layouts) == 1
        and counted.layouts[0] <= _SEARCH_LAYOUTS
        and not geometry.around(counted.cells) & unknown & ~counted.cells
    ]
    if count.layouts <= _SEARCH_LAYOUTS:
        regions.append((tuple(analysis.clues.values()), settled.unknown, settled.mines_left))
    for clues, cells, mines in regions:
        if cells & unknown and cells.bit_count() <= MOST_CELLS:
            return best_play(geometry, clues, cells, mines, Budget(_SEARCH_STEPS))
    return None


def _by_lookahead(analysis: Analysis, count: BoardCount) -> tuple[Bit, Reason]:
    counter = LayoutCounter(Budget(_LOOKAHEAD_STEPS), analysis.component_counts)
    flips = list(coin_flips(analysis, counter))
    for flip in flips:
        for box, mined in count.boxes:
            if mined == flip.layouts and (either := box & (flip.heads | flip.tails)):
                # It is only ever a mine in a coin flip, so waiting cannot make it safer.
                return first_bit(either), Reason.COIN_FLIP
    geometry, candidates = analysis.proved.geometry, _candidates(analysis.proved, count, flips)
    best_score, best, floor = 0.0, candidates[0].bit, 0.0
    with suppress(OutOfStepsError):
        for bit, safety, worth in candidates[:_MOST_CANDIDATES]:
            if worth < floor or worth * (1 + _SAFE_CELLS_BONUS) <= best_score:
                break
            futures = list(outcomes(analysis, bit, counter))
            if len(futures) < 2:
                continue  # Its number is known already.
            floor = floor or worth * _NEARLY
            outlook = sum(f.layouts / count.layouts * _outlook(geometry, f) for f in futures)
            score = outlook * worth / safety
            if score > best_score:
                best_score, best = score, bit
    return best, Reason.OUTLOOK if best_score else Reason.SAFEST


def _candidates(position: Position, count: BoardCount, flips: list[CoinFlip]) -> list[_Candidate]:
    refunds: dict[Bit, float] = {}
    for flip in flips:
        for bit in bits(flip.heads | flip.tails | flip.walls):
            refunds[bit] = refunds.get(bit, 0) + flip.layouts / count.layouts * _COIN_FLIP_REFUND
    frontier = position.geometry.around(position.opened) & position.unknown
    found = []
    for box, mined in count.boxes:
        if safety := (count.layouts - mined) / count.layouts:
            cells = bits(box) if box & frontier else _promising(position.geometry, box, frontier)
            found += [_Candidate(bit, safety, safety + refunds.get(bit, 0)) for bit in cells]
    return sorted(found, key=lambda candidate: -candidate.worth)


def _promising(geometry: Geometry, free: CellSet, frontier: CellSet) -> list[Bit]:
    """Return the few free cells that would tell the most: those with the fewest free neighbours."""
    kinds: dict[tuple[int, CellSet], Bit] = {}
    beyond = geometry.everything ^ free
    edges = free & (geometry.around(beyond) | geometry.rim)
    for bit in bits(edges):
        block = geometry.block(bit)
        kinds.setdefault(((block & free).bit_count(), block & frontier), bit)
    ranked = sorted(kinds, key=lambda kind: (kind[0], kind[1].bit_count()))
    return [kinds[kind] for kind in ranked[:_MOST_FREE_CANDIDATES]]


def _outlook(geometry: Geometry, future: BoardCount) -> float:
    """Estimate the chance of surviving the next move, plus a little for each further safe cell."""
    risky = sorted((mined, box) for box, mined in future.boxes if 0 < mined < future.layouts)
    if not risky:
        return 1 + _SAFE_CELLS_BONUS
    safe = sum([box for box, mined in future.boxes if not mined])
    # A safe cell that touches no unknown one gives no information.
    if useful := safe & geometry.around(sum([box for _, box in risky])):
        return 1 + _SAFE_CELLS_BONUS * (1 - 1 / useful.bit_count())
    least, safest = risky[0]
    runner_up = least if safest.bit_count() > 1 or len(risky) == 1 else risky[1][0]
    risk = least / future.layouts
    risk += _RUNNER_UP_WEIGHT * (runner_up / future.layouts - risk)
    return float((1 - risk) ** _NEXT_GUESS_WEIGHT)


def outcomes(analysis: Analysis, bit: Bit, counter: LayoutCounter) -> Iterator[BoardCount]:
    """Yield a count of the board's layouts for each number that revealing a cell could show.

    Each has their total, and how many of them have a mine in each other unknown cell. The analysis
    must be exact. Raises `OutOfStepsError` if the counter's budget runs out.
    """
    settled, budget = analysis.settled, counter.budget
    unknown, mines = settled.unknown ^ 1 << bit, settled.mines_left
    block = settled.geometry.block(bit)
    reach = block & unknown
    untouched, nearby = [], []
    for component, counted in analysis.component_counts.items():
        if counted.cells & block:
            nearby += [(cells & unknown, need) for cells, need in component]
        else:
            untouched.append(counted)
    if not reach:
        untouched += map(counter.count_component, components(nearby))
        yield combine(untouched, unknown, mines, budget)
        return
    # The new number comes last, so it is in the last component, and last in that.
    *split_off, (*joined, _) = components([*nearby, (reach, _UNSEEN)])
    untouched += map(counter.count_component, split_off)
    boxes = plan([*joined, (reach, _UNSEEN)], budget)
    fewest, most = 0, reach.bit_count()
    for cells, need in joined:
        fewest = max(fewest, need - (cells & ~reach).bit_count())
        most = min(most, need + (reach & ~cells).bit_count())
    for number in range(fewest, most + 1):
        counted = counter.count_component((*joined, (reach, number)), boxes)
        count = combine([*untouched, counted], unknown, mines, budget)
        if count.layouts:
            yield count
