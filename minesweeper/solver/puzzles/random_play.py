"""Playing a random game that is never lost, to get positions such as real games have."""

from collections.abc import Iterator
from random import Random

from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import Size
from minesweeper.rules.view import View
from minesweeper.solver.deduction import one_number
from minesweeper.solver.position import Position


def random_game(size: Size, rng: Random, *, stuck: bool) -> tuple[Layout, Iterator[View]]:
    """Return a random layout, and the views of a game on it as they are played.

    With `stuck` they are those in which no single number helps, and every flag that single numbers
    prove is placed. Otherwise they are all the views, without flags.
    """
    start = rng.randrange(size.cells)
    layout = random_layout(size, start, rng)
    minefield = Minefield.new(size, layout, flag_win=False)
    minefield.play(Move.REVEAL, start)
    return layout, _views(minefield, layout, rng, stuck=stuck)


def _views(minefield: Minefield, layout: Layout, rng: Random, *, stuck: bool) -> Iterator[View]:
    while not minefield.over:
        if not stuck:
            yield minefield.view.without_flags()
        position = Position.of(minefield.view)
        cells = position.geometry.cells
        position = position.knowing(0, position.flags)
        safe, mines = map(cells, one_number(position))
        if not (safe or mines):
            if stuck:
                yield minefield.view
            near = cells(position.geometry.around(position.opened) & position.unknown)
            lucky = [it for it in near if layout.counts[it] != MINED]
            if not lucky:
                return
            safe = (rng.choice(lucky),)
        for move, chosen in (Move.FLAG, mines), (Move.REVEAL, safe):
            for cell in chosen:
                minefield.play(move, cell)
