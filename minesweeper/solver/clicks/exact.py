"""Finds the cheapest set of chords for certain, which is affordable only in small positions.

The cells that could be chorded are decided one at a time, in a sweep along the board. Two sets of
decisions that leave the same things for later cells to use are interchangeable, so only the cheaper
is kept. The work therefore grows with the breadth of the hidden area, and little with its length.
"""

from collections.abc import Iterable

from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import Bit, CellSet, bits
from minesweeper.solver.clicks.clearing import Clearing

_STEPS_PER_STATE = 15
_RIVALS = 6  # How many of the cheapest states each other state is compared with.

# All about the chords chosen so far that matters to the undecided cells: the mines flagged and the
# singles opened, and for each chain the undecided cells that would join it.
_State = tuple[CellSet, tuple[CellSet, ...]]
# For each state, the clicks beyond those of using no chord, and the chords that give them.
_States = dict[_State, tuple[int, CellSet]]


def cheapest_chords(clearing: Clearing, budget: Budget) -> CellSet:
    """Return chords that no other set beats, or raise `OutOfStepsError`."""
    geometry, undecided = clearing.geometry, clearing.chordable
    openings = [geometry.around(zeros) for zeros in clearing.chains(0)]
    # The open cells act as one more chain, whose reveal has been paid for.
    states: _States = {(0, _within([clearing.open, *openings], undecided)): (0, 0)}
    for bit in _sweep(clearing):
        budget.spend(len(states) * _STEPS_PER_STATE)
        cell, block = 1 << bit, geometry.block(bit)
        undecided ^= cell
        matters = geometry.around(undecided) & (clearing.unflagged | clearing.singles)
        following: _States = {}
        for (reached, chains), (clicks, chords) in states.items():
            joined, apart = block, []
            for chain in chains:
                if chain & cell:
                    joined |= chain
                else:
                    apart.append(chain)
            fresh = block & ~reached
            # The chord, its flags and its chain's reveal, less the reveals that it makes needless.
            extra = 2 + (fresh & clearing.unflagged).bit_count()
            extra -= (fresh & clearing.singles).bit_count() + len(chains) - len(apart)
            without = reached & matters, _within(chains, undecided)
            chorded = (reached | block) & matters, _within([joined, *apart], undecided)
            for state, way in (
                (without, (clicks, chords)),
                (chorded, (clicks + extra, chords | cell)),
            ):
                if state not in following or way < following[state]:
                    following[state] = way
        states = _without_hopeless(following, clearing)
    return min(states.values())[1]


def _sweep(clearing: Clearing) -> list[Bit]:
    """The cells that could be chorded, by rows or by columns, whichever are shorter."""
    cells, stride = bits(clearing.chordable), clearing.geometry.stride
    if len({bit % stride for bit in cells}) > len({bit // stride for bit in cells}):
        cells.sort(key=lambda bit: bit % stride)
    return cells


def _within(chains: Iterable[CellSet], undecided: CellSet) -> tuple[CellSet, ...]:
    return tuple(sorted([left for chain in chains if (left := chain & undecided)]))


def _without_hopeless(states: _States, clearing: Clearing) -> _States:
    """Drop each state that is further behind one of the cheapest than it could ever make up."""
    kept: _States = {}
    rivals: list[tuple[int, CellSet, tuple[CellSet, ...]]] = []
    for (reached, chains), way in sorted(states.items(), key=lambda item: item[1]):
        for clicks, their_reached, their_chains in rivals:
            # A flag that the rival lacks may save a click. So may a single that only the rival has
            # opened, since opening it is still to be counted in this state's favour.
            edge = reached & ~their_reached & clearing.unflagged
            edge |= their_reached & ~reached & clearing.singles
            behind = way[0] - clicks - edge.bit_count()
            if behind >= 0 and behind >= _most_saved(chains, their_chains):
                break
        else:
            kept[reached, chains] = way
            if len(rivals) < _RIVALS:
                rivals.append((way[0], reached, chains))
    return kept


def _most_saved(chains: tuple[CellSet, ...], others: tuple[CellSet, ...]) -> int:
    """A limit on the reveals that later chords save by joining `chains` rather than `others`.

    Each chain is paired with a different one of `others`. Each cell that would join it but not its
    partner saves one reveal at most.
    """
    unpaired, saved = list(others), 0
    for chain in chains:
        partner = next((other for other in unpaired if other & chain), 0)
        if partner:
            unpaired.remove(partner)
        saved += (chain & ~partner).bit_count()
    return saved
