"""A finished game in detail: what its clicks were, and what its board was made of."""

from collections import Counter
from typing import NamedTuple

from minesweeper.model.game import Game
from minesweeper.rules.measures import openings_and_islands
from minesweeper.rules.minefield import Move
from minesweeper.store import Database, log


class Breakdown(NamedTuple):
    """How many clicks of each kind a game took, and how many regions its board had."""

    left: int
    right: int
    chords: int
    wasted: int  # Those of the three that changed nothing.
    openings: int
    islands: int


def of(db: Database, game: Game) -> Breakdown:
    """Count a finished game's clicks by kind, by playing its log again."""
    assert game.minefield.layout is not None
    with db.read() as tx:
        events = log.read(tx, game.id)
    minefield, made, wasted = game.minefield.untouched(), Counter[Move](), 0
    for event in events:
        if isinstance(event.kind, Move):
            made[event.kind] += 1
            wasted += not minefield.play(event.kind, event.cell)
    # An imported game's log may also have moves for the flags that its openings took off.
    right = game.clicks - made[Move.REVEAL] - made[Move.CHORD]
    parts = openings_and_islands(game.minefield.layout)
    return Breakdown(made[Move.REVEAL], right, made[Move.CHORD], wasted, *parts)
