"""What would follow from revealing a cell, for each number that it might show."""

from collections.abc import Iterator

from minesweeper.solver.cell_sets import Spot
from minesweeper.solver.counting.analysis import Analysis
from minesweeper.solver.counting.board import Count, Counter, combine, components
from minesweeper.solver.counting.component import plan

_UNSEEN = -1


def outcomes(analysis: Analysis, spot: Spot, counter: Counter) -> Iterator[Count]:
    """The count after each number that the cell could show. Only nearby components change."""
    settled, budget = analysis.settled, counter.budget
    unknown, mines = settled.unknown ^ 1 << spot, settled.mines_left
    block = settled.grid.block(spot)
    reach = block & unknown
    untouched, nearby = [], []
    for component, tally in analysis.tallies.items():
        if tally.cells & block:
            nearby += [(cells & unknown, need) for cells, need in component]
        else:
            untouched.append(tally)
    if not reach:
        untouched += map(counter.tally, components(nearby))
        yield combine(untouched, unknown, mines, budget)
        return
    # The new number comes last, so it is in the last component, and last in that.
    *split_off, (*joined, _) = components([*nearby, (reach, _UNSEEN)])
    untouched += map(counter.tally, split_off)
    boxes = plan([*joined, (reach, _UNSEEN)], budget)
    fewest, most = 0, reach.bit_count()
    for cells, need in joined:
        fewest = max(fewest, need - (cells & ~reach).bit_count())
        most = min(most, need + (reach & ~cells).bit_count())
    for number in range(fewest, most + 1):
        tally = counter.tally((*joined, (reach, number)), boxes)
        count = combine([*untouched, tally], unknown, mines, budget)
        if count.layouts:
            yield count
