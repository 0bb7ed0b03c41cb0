"""Undoing the mines that Metasweeper adds to punish a guess.

In its modes 6 and 7, a guess that would have been lucky gets a new mine, and the numbers on screen
stay as they were. The file's board then has too many mines for its level, and other numbers than
the player saw. Here the guess still hits a mine, but one that is moved there from another covered
cell, so that both the count and every number shown are those of the game.

Metasweeper also punishes a cell that only the mine count proves safe. No such layout exists then,
and a few numbers change, none of which decided what a move opened.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from minesweeper.model.progress import SIZES
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.mouse import Click
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import FLAG, is_open

# They bound the search. A layout is usually found with fewer than ten cells changed.
_MOST_TRIES, _MOST_CHANGES = 2000, 100


def layout_as_seen(end: Minefield, clicks: Sequence[Click]) -> Layout | None:
    """Return a lost game's layout without the mines that Metasweeper added to punish a guess.

    `end` is the game after `clicks`, the last of which was that guess. Covered mines are moved so
    that it still hits one, keeping every number shown, or failing that those that decided what a
    move opened. Return None if no mine was added, or no such layout is found.
    """
    assert end.layout is not None
    size, counts, (last, cell) = end.size, end.layout.counts, clicks[-1]
    if last is Move.CHORD and is_open(end.cells[cell]):
        around = [it for it in size.neighbours(cell) if not is_open(end.cells[it])]
        targets = [it for it in around if end.cells[it] != FLAG]
        # A chord was made on as many flags as its number showed.
        added = counts[cell] - (len(around) - len(targets))
    else:
        # Only a level says how many mines there were at first.
        targets = [cell] if last is Move.REVEAL else []
        added = int(Size(size.width, size.height, size.mines - 1) in SIZES.values())
    hit = [it for it in targets if counts[it] == MINED]
    if not 0 < added <= len(hit):
        return None
    dealt = set(end.layout.mines) - set(hit[:added])
    shown = {it for it, state in enumerate(end.cells) if is_open(state)}
    # A chord needs its number, and a 1 that became a 0 would open more.
    decisive = {it.cell for it in clicks if it.move is Move.CHORD}
    decisive |= {it for it in shown if len(dealt.intersection(size.neighbours(it))) <= 1}
    for kept in shown, decisive & shown:
        for target in reversed(hit):  # A mine that was there all along comes first: none moves.
            if changed := _with_mine_on(target, size, dealt, shown, kept):
                return Layout.of(size.width, size.height, changed)
    return None


def _with_mine_on(
    target: Cell, size: Size, mines: set[Cell], shown: set[Cell], kept: set[Cell]
) -> set[Cell] | None:
    """Add and remove covered mines one at a time, until the `kept` numbers are right again."""
    covered, tries = set(range(size.cells)) - shown, count()
    # Those that touch the fewest numbers come first, since changing them spoils least.
    by_reach = sorted(covered, key=lambda it: (len(shown.intersection(size.neighbours(it))), it))

    def mend(changes: dict[Cell, int], settled: set[Cell]) -> Iterator[set[Cell]]:
        """Yield ways to complete `changes`, in which 1 adds a mine and -1 removes one."""
        numbers = sorted(kept & {it for cell in changes for it in size.neighbours(cell)})
        # The mine count is one more number, which touches every covered cell.
        for cells in *map(size.neighbours, numbers), by_reach:
            if surplus := sum(changes.get(cell, 0) for cell in cells):
                break
        else:
            yield mines ^ changes.keys()
            return
        for cell in cells:
            is_free = cell in covered and cell not in settled
            if is_free and (cell in mines) == (surplus > 0):
                if next(tries) >= _MOST_TRIES or len(changes) == _MOST_CHANGES:
                    return
                settled = settled | {cell}
                yield from mend(changes | {cell: -1 if surplus > 0 else 1}, settled)

    return mines if target in mines else next(mend({target: 1}, {target}), None)
