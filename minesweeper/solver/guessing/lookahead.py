"""What would follow from revealing a cell, for each number that it might show."""

from collections.abc import Iterator

from minesweeper.solver.cell_sets import Bit
from minesweeper.solver.counting.analysis import Analysis
from minesweeper.solver.counting.board import BoardCount, LayoutCounter, combine, components
from minesweeper.solver.counting.component import plan

_UNSEEN = -1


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
