"""Counting the layouts of one component: a set of clues linked by the cells they share.

Cells that touch the same clues form a box, and only the number of mines in a box matters. The
boxes are filled one after another. Partial layouts that have given every clue the same number of
mines have the same future, so they merge into one state. A forward pass counts the ways to reach
each state, a backward pass the ways to finish from it, and their products give each box's share.

Two packings keep the inner loops to a few integer operations:

- A state has five bits per clue, which start at 15 less the clue's need. The top bit of the five
  comes on when the clue has too many mines.
- Ways are kept apart by how many mines they use, as the digits of one integer in base
  `2 ** width`. Adding a mine is a shift, and joining two halves is a multiplication.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import comb
from random import Random
from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import CellSet, bits
from minesweeper.solver.position import Clue

_FIELD = 5
_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]
# Up to this many cells, the plain bound of `2 ** cells` layouts makes short enough digits.
_SMALL = 60

# A box's cells, and what one mine in it adds to a state.
Box = tuple[CellSet, int]
Layer = dict[int, int]


class ComponentCount(NamedTuple):
    """How many layouts fit one component, for each number of mines that it might hold.

    Lists are indexed by that number, counted from `fewest`.
    """

    cells: CellSet
    fewest: int
    layouts: list[int]  # Empty when the clues contradict each other.
    # Each box, with the layouts in which any one given cell of it is a mine.
    boxes: list[tuple[CellSet, list[int]]]

    def proved(self) -> tuple[CellSet, CellSet]:
        """Return the safe cells and the mines that are certain whatever the mine count is."""
        safe = sum(box for box, mined in self.boxes if not any(mined))
        return safe, sum(box for box, mined in self.boxes if mined == self.layouts)


def plan(clues: Sequence[Clue], budget: Budget) -> list[Box]:
    """Group the cells of linked clues into boxes, each of cells that touch the same clues.

    A box is its cells and a mask of those clues. They come in an order for counting, which keeps
    few clues half filled at a time. Raises `OutOfStepsError` if the budget runs out.
    """
    budget.spend(len(clues) * (3 + clues[-1][0].bit_length() // 1000 + len(clues) // 100))
    touching: dict[int, int] = {}
    for index, (cells, _) in enumerate(clues):
        unit = 1 << index * _FIELD
        while cells:
            top = cells.bit_length() - 1
            cells ^= 1 << top
            touching[top] = touching.get(top, 0) | unit
    boxes: dict[int, CellSet] = {}
    for bit, units in touching.items():
        boxes[units] = boxes.get(units, 0) | 1 << bit
    ordered = []
    unfilled = sum(boxes.values())
    begun, waiting = 1, [clues[0][0]]
    while waiting:
        # Finishing the clue with the fewest cells left opens the fewest new ones.
        cells = min(waiting, key=int.bit_count)
        while cells:
            units = touching[cells.bit_length() - 1]
            box = boxes[units]
            ordered.append((box, units))
            cells ^= box
            unfilled ^= box
            fresh = units & ~begun
            begun |= fresh
            while fresh:
                top = fresh.bit_length() - 1
                fresh ^= 1 << top
                waiting.append(clues[top // _FIELD][0])
        waiting = [left for cells in waiting if (left := cells & unfilled)]
    return ordered


def count_component(clues: Sequence[Clue], boxes: list[Box], budget: Budget) -> ComponentCount:
    """Count the layouts that fit linked `clues`, and those with a mine in each cell, by mine total.

    `boxes` are their cells as `plan` groups and orders them. The lists are empty if nothing fits.
    Raises `OutOfStepsError` if the budget runs out.
    """
    cells = sum([box for box, _ in boxes])
    width = _digit_width(clues, boxes, cells, budget)
    layers = _forward(clues, boxes, width, budget)
    if not layers[-1]:
        return ComponentCount(cells, 0, [], [])
    [(finished, total)] = layers.pop().items()
    fewest = ((total & -total).bit_length() - 1) // width
    shifts = range(fewest * width, total.bit_length(), width)
    digit = (1 << width) - 1
    shares = [
        (box, [mined >> shift & digit for shift in shifts])
        for box, mined in _backward(boxes, layers, finished, width, budget)
    ]
    return ComponentCount(cells, fewest, [total >> shift & digit for shift in shifts], shares)


def draw_component(clues: Sequence[Clue], mines: int, budget: Budget, rng: Random) -> CellSet:
    """Return one of the layouts of `mines` mines that fit linked `clues`, each as likely.

    There must be one. After the forward pass, the boxes are filled from the last to the first, each
    in proportion to the ways to reach the state before it. Raises `OutOfStepsError` if the budget
    runs out.
    """
    boxes = plan(clues, budget)
    width = _digit_width(clues, boxes, sum([box for box, _ in boxes]), budget)
    layers = _forward(clues, boxes, width, budget)
    [state] = layers.pop()
    digit, drawn = (1 << width) - 1, 0
    for box, unit in reversed(boxes):
        layer = layers.pop()
        weights = [
            choice * (layer.get(state - own * unit, 0) >> (mines - own) * width & digit)
            for own, choice in _CHOICES[box.bit_count()][: mines + 1]
        ]
        own = draw_index(weights, rng)
        drawn |= draw_cells(box, own, rng)
        state, mines = state - own * unit, mines - own
    return drawn


def draw_index(weights: Sequence[int], rng: Random) -> int:
    """Return an index in exact proportion to its weight, which may be too large for a float."""
    totals = list(accumulate(weights))
    return bisect_right(totals, rng.randrange(totals[-1]))


def draw_cells(cells: CellSet, count: int, rng: Random) -> CellSet:
    """Return `count` of the cells, with each choice as likely."""
    if count in (0, cells.bit_count()):
        return cells if count else 0
    return sum([1 << bit for bit in rng.sample(bits(cells), count)])


def _digit_width(clues: Sequence[Clue], boxes: list[Box], cells: CellSet, budget: Budget) -> int:
    """Return how many bits hold any count of the component's layouts."""
    if cells.bit_count() <= _SMALL:
        return cells.bit_count()
    # A pass with a width of 0 gives the total, which no digit can exceed.
    return sum(_forward(clues, boxes, 0, budget)[-1].values()).bit_length()


def _forward(clues: Sequence[Clue], boxes: list[Box], width: int, budget: Budget) -> list[Layer]:
    """Return the number of ways to reach each state, before each box and after the last."""
    start = guards = room = 0
    for cells, need in reversed(clues):
        start = start << _FIELD | 15 - need
        guards = guards << _FIELD | 16
        # Adding `room` turns a clue's top bit on if its unfilled cells can still satisfy it.
        room = room << _FIELD | cells.bit_count() + 1
    layer = {start: 1}
    layers = [layer]
    ways = 1
    state_bits = guards.bit_length()
    for box, unit in boxes:
        size = box.bit_count()
        # Longer integers take more time and memory, so they cost more steps.
        budget.spend(len(layer) * (2 + (ways.bit_length() + state_bits) // 400))
        room -= size * unit
        choices = _CHOICES[size]
        before, layer = layer, {}
        for state, ways in before.items():
            for mines, choice in choices:
                if state & guards:
                    break
                if (state + room) & guards == guards:
                    layer[state] = layer.get(state, 0) + (ways * choice << mines * width)
                state += unit
        layers.append(layer)
    return layers


def _backward(
    boxes: list[Box], layers: list[Layer], finished: int, width: int, budget: Budget
) -> list[tuple[CellSet, int]]:
    """Return each box with the number of layouts in which one given cell of it is a mine."""
    shares = []
    later = {finished: 1}
    for box, unit in reversed(boxes):
        size = box.bit_count()
        choices = _CHOICES[size]
        layer, earlier, share = layers.pop(), {}, 0
        for start, ways in layer.items():
            state, endings, mined = start, 0, 0
            for mines, choice in choices:
                if state in later:
                    rest = later[state] * choice << mines * width
                    endings += rest
                    mined += rest * mines
                state += unit
            if endings:
                earlier[start] = endings
                if mined:
                    # The forward pass paid for everything here but long multiplications.
                    if cost := ways.bit_length() * mined.bit_length() >> 20:
                        budget.spend(cost)
                    share += ways * mined
        shares.append((box, share // size))
        later = earlier
    return shares
