"""Getting each move of a fair game ruled on: at once if that is quick, and else by a worker.

Workers import this module, so it must not import the store.
"""

from collections.abc import Sequence
from functools import partial
from hashlib import blake2b
from random import SystemRandom

from minesweeper.model.game import Game
from minesweeper.play.game.batch import Action
from minesweeper.rules.auto_flag import flags_due
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import Cell
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job
from minesweeper.solver import Referee, Ruling

# By a hash of the cells, the layout and the move, so that a ruling is used only where it holds.
Known = dict[bytes, Ruling]


class NotQuickError(Exception):
    """Ruling on a move would take too long for a request that holds a lock."""


class Rulings:
    """One request's rulings. They are kept, since its batch may have to be applied again."""

    def __init__(self) -> None:
        self.known: Known = {}
        self._referee: Referee | None = None

    def on(self, game: Game, move: Move, cell: Cell) -> Ruling | None:
        """Return the ruling on a fair game's next move, or None if the move needs none.

        Raises `NotQuickError` if it is not known, and the request's few milliseconds are used up.
        """
        self._referee = self._referee or Referee(SystemRandom(), quick=True)
        return _rule(self._referee, self.known, game.minefield, game.start, move, cell)


def job(game: Game, actions: Sequence[Action], *, auto_flag: bool) -> Job[Known]:
    """Return the job of ruling on the moves among a fair game's next actions."""
    minefield = game.minefield
    moves = [
        (it.kind, game.size.cell(it.row, it.col)) for it in actions if isinstance(it.kind, Move)
    ]
    task = partial(_rule_on_all, minefield.copy(), game.start, moves, auto_flag)
    return Job(jobs.RULING, game, _key(minefield, moves), lambda: task)


def _rule_on_all(
    minefield: Minefield, start: Cell | None, moves: list[tuple[Move, Cell]], auto_flag: bool
) -> Known:
    referee, known = Referee(SystemRandom()), Known()
    for move, cell in moves:
        if ruling := _rule(referee, known, minefield, start, move, cell):
            minefield.layout = ruling.layout
        changed = minefield.play(move, cell)
        for due in flags_due(minefield, changed) if auto_flag else ():
            minefield.play(Move.AUTO_FLAG, due)
    return known


def _rule(
    referee: Referee, known: Known, minefield: Minefield, start: Cell | None, move: Move, cell: Cell
) -> Ruling | None:
    targets = minefield.targets(move, cell)
    if targets in ([], [start]) or minefield.over:
        return None
    key = _key(minefield, [(move, cell)])
    ruling = known.get(key) or referee.rule(minefield, targets, start)
    if ruling is None:
        raise NotQuickError
    known[key] = ruling
    return ruling


def _key(minefield: Minefield, moves: list[tuple[Move, Cell]]) -> bytes:
    assert minefield.layout
    return blake2b(minefield.cells + minefield.layout.counts + repr(moves).encode()).digest()
