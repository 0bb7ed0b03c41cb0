"""Playing a known layout by logic alone, to see whether a player could.

The cheap rules of `deduction` are written a second time here, because calling those makes a board
take over twice as long to generate. Knowing the mines makes them cheaper: a number is satisfied
when no unknown mine touches it, so nothing needs adding up, and all pairs are tried at once. They
still prove only what a player could, and a test checks that both versions stick at the same cells.

A *stall* is a position in which single numbers show no safe cell. It is a *pair stall* if pairs of
numbers show one, and a *deep stall* if only counting layouts does. Stalls give a board its grade.
"""

from math import inf

from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import CellSet, Geometry, bits
from minesweeper.solver.counting.board import LayoutCounter, components
from minesweeper.solver.deduction import PAIR_OFFSETS
from minesweeper.solver.position import Clue

# The pair rule costs about as much as this many rounds of the one-number rule.
_ROUNDS_FOR_PAIRS = 6


class Rehearsal:
    """A layout in play, in which every cell is opened or flagged as soon as it is proved."""

    def __init__(self, geometry: Geometry, mines: CellSet, known: CellSet, budget: Budget) -> None:
        self.geometry, self.mines, self.budget = geometry, mines, budget
        self.unknown = geometry.everything ^ known

    @property
    def opened(self) -> CellSet:
        """The safe cells that have been opened so far."""
        return self.geometry.everything & ~(self.unknown | self.mines)

    def play_cheaply(self, *, pairs: bool = True, opening: bool = True) -> bool:
        """Play as far as single numbers and `pairs` lead, and return whether the board is solved.

        It is once the unknown cells are all safe or all mines. Without `opening`, only the numbers
        that were open at the call are used. Raises `OutOfStepsError` if the budget runs out.
        """
        stride, mines, unknown = self.geometry.stride, self.mines, self.unknown
        safe = self.geometry.everything ^ mines
        open_at_first = safe & ~unknown
        rounds = 0
        while (hidden_safe := unknown & safe) and (hidden_mines := unknown & mines):
            rounds += 1
            opened = safe ^ hidden_safe if opening else open_at_first
            # `Geometry.around` three times, written out: dealing spends most of its time here.
            near = hidden_safe | hidden_safe << 1 | hidden_safe >> 1
            undecided = opened & (near | near << stride | near >> stride)
            near = hidden_mines | hidden_mines << 1 | hidden_mines >> 1
            undecided &= near | near << stride | near >> stride
            near = opened ^ undecided
            near |= near << 1 | near >> 1
            proved = unknown & (near | near << stride | near >> stride)
            if pairs and not proved:
                rounds += _ROUNDS_FOR_PAIRS
                proved = unknown & self._pairs(undecided, hidden_safe, hidden_mines)
            if not proved:
                break
            unknown ^= proved
        self.unknown = unknown
        self.budget.spend(rounds * (2 + safe.bit_length() // 1200))
        # Once only safe cells or only mines are left, the mine count decides them.
        return not (unknown & safe and unknown & mines)

    def play(self, counter: LayoutCounter) -> bool:
        """Play on by logic, counting layouts when stuck. Return whether no guess is needed.

        Raises `OutOfStepsError` if the budget runs out.
        """
        while not self.play_cheaply():
            if not self.pass_deep_stall(counter):
                return False
        return True

    def pass_pair_stall(self) -> bool:
        """Open all that pairs prove from the numbers now open, and return whether any is safe."""
        opened = self.opened
        return self.play_cheaply(opening=False) or self.opened != opened

    def pass_deep_stall(self, counter: LayoutCounter) -> bool:
        """Open every cell that is certainly safe, and return whether there is one.

        The cheap rules must be stuck. Raises `OutOfStepsError` if the budget runs out.
        """
        clues = self.clues()
        if self.mine_count_may_help(sum([need for _, need in set(clues)])):
            left = (self.mines & self.unknown).bit_count()
            safe, mines = counter.count_board(clues, self.unknown, left).proved()
        else:
            safe, mines = proved_by_numbers(clues, counter)
        self.unknown ^= safe | mines
        return bool(safe)

    def clues(self) -> list[Clue]:
        """Return the unknown cells of each number that has any, and the mines among them."""
        geometry, unknown = self.geometry, self.unknown
        numbers = bits(geometry.around(unknown) & self.opened)
        self.budget.spend(len(numbers) * (1 + unknown.bit_length() // 3000))
        reaches = [geometry.block(number) & unknown for number in numbers]
        return [(cells, (cells & self.mines).bit_count()) for cells in reaches]

    def mine_count_may_help(self, most_needed: float = inf) -> bool:
        """Return False if the cells that touch no number can take whatever the others leave.

        `most_needed` is a bound on the mines in those others, if the caller has one.
        """
        left = (self.mines & self.unknown).bit_count()
        frontier = (self.geometry.around(self.opened) & self.unknown).bit_count()
        return not min(frontier, most_needed) < left <= self.unknown.bit_count() - frontier

    def _pairs(self, numbers: CellSet, safe: CellSet, mines: CellSet) -> CellSet:
        """Return the cells that pairs prove: one number's own are all mines, the other's all safe.

        A number's own cells are the rows and columns of its block that the other's does not reach.
        Lists here are indexed by the offset to the other number, from -2 to 2.
        """
        stride = self.geometry.stride
        mined_rows = _without_own(numbers, safe, stride, 1)
        mined_cols = _without_own(numbers, safe, 1, stride)
        safe_rows = _without_own(numbers, mines, stride, 1)
        safe_cols = _without_own(numbers, mines, 1, stride)
        rows, cols = [0] * 5, [0] * 5
        for down, side in PAIR_OFFSETS:
            gap = down * stride + side
            found = (
                mined_rows[down] & mined_cols[side] & (safe_rows[-down] & safe_cols[-side]) >> gap
                | safe_rows[down] & safe_cols[side] & (mined_rows[-down] & mined_cols[-side]) >> gap
            )
            if found:
                partners = found << gap
                rows[down] |= found
                cols[side] |= found
                rows[-down] |= partners
                cols[-side] |= partners
        return _own_lines(rows, stride, 1) | _own_lines(cols, 1, stride)


def proved_by_numbers(clues: list[Clue], counter: LayoutCounter) -> tuple[CellSet, CellSet]:
    """Return the safe cells and the mines that clues prove without the mine count.

    The cheap rules must be stuck, so that groups of one or two clues need no counting.
    """
    proved = [counter.count_component(it).proved() for it in components(clues) if len(it) > 2]
    return sum([safe for safe, _ in proved]), sum([mined for _, mined in proved])


def _without_own(numbers: CellSet, cells: CellSet, along: int, across: int) -> list[CellSet]:
    """For each offset to another number, return the numbers whose own lines lack `cells`."""
    line = cells | cells << across | cells >> across
    behind, ahead = numbers & line << along, numbers & line >> along
    level = numbers & line
    return [
        numbers,
        numbers ^ behind,
        numbers ^ (behind | level),
        numbers ^ (ahead | level),
        numbers ^ ahead,
    ]


def _own_lines(by_step: list[CellSet], along: int, across: int) -> CellSet:
    """Return the cells in these numbers' own lines, given the offset to each one's partner."""
    far = by_step[2] | by_step[-2]
    middles = (by_step[1] | by_step[2]) >> along | far | (by_step[-1] | by_step[-2]) << along
    return middles | middles << across | middles >> across


def has_coin_flip(geometry: Geometry, mines: CellSet) -> bool:
    """Return whether the layout has a 50/50: mines that could swap unseen with safe cells.

    It looks for two cells side by side, and the diagonals of a 2×2 square, that no other safe
    cell's number tells apart.
    """
    stride, safe = geometry.stride, geometry.everything ^ mines
    for along, across in (1, stride), (stride, 1):
        # The cells that could tell are the three before a pair and the three after it.
        beyond = safe << along | safe >> 2 * along
        told = beyond | beyond << across | beyond >> across
        if (mines & safe >> along | safe & mines >> along) & ~told:
            return True
    # Only the four cells off its corners can tell one diagonal of a square from the other.
    mine_first, safe_first = mines & safe >> 1, safe & mines >> 1
    squares = mine_first & safe_first >> stride | safe_first & mine_first >> stride
    beside = safe << 1 | safe >> 2
    return bool(squares & ~(beside << stride | beside >> 2 * stride))
