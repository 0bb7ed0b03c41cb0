"""A live game, ready for its templates."""

from dataclasses import dataclass
from functools import cached_property

from minesweeper.play import clock
from minesweeper.play.advice import Advice
from minesweeper.play.records import Stats
from minesweeper.rules.attempt import Control
from minesweeper.rules.size import Cell
from minesweeper.rules.view import HIDDEN, View
from minesweeper.solver import Odds
from minesweeper.store.games import Origin, SavedGame
from minesweeper.web.present import cells
from minesweeper.web.present.cells import Look
from minesweeper.web.words.advice import Mark, Note, note_on


@dataclass
class Board:
    """All that a template may know of a game. The layout is not part of it."""

    id: str
    view: View
    mines_left: int
    note: Note
    odds: Odds | None
    status: str
    over: bool
    version: int
    milliseconds: int
    running: bool
    paused_by_player: bool
    hint_step: int
    odds_on: bool
    assisted: bool
    origin: Origin
    no_guess: bool
    start: Cell | None
    time_to_beat: int | None
    stats: Stats | None
    replay: str | None
    personal_best: bool

    @classmethod
    def of(cls, saved: SavedGame, advice: Advice) -> "Board":
        attempt, result, view = saved.attempt, saved.result, saved.attempt.view
        # A pause withholds the cells, but not the counter.
        counted = saved.game.view if attempt.pause else view
        return cls(
            id=saved.id,
            view=view,
            mines_left=counted.mines_left,
            note=note_on(advice, view),
            odds=advice.odds,
            status="paused" if attempt.pause else saved.game.status.value,
            over=saved.game.over,
            version=attempt.version,
            milliseconds=attempt.elapsed(clock.now()),
            running=attempt.running,
            paused_by_player=attempt.pause is Control.PAUSE,
            hint_step=attempt.hint_step,
            odds_on=attempt.odds,
            assisted=attempt.assisted,
            origin=saved.origin,
            no_guess=saved.no_guess,
            start=None if attempt.pause else saved.start,
            time_to_beat=saved.time_to_beat,
            stats=Stats.of(saved),
            replay=result.replay if result else None,
            personal_best=bool(result and result.personal_best),
        )

    @cached_property
    def places(self) -> str:
        return cells.places(self.note, self.view.size)

    def looks(self, redraw: set[Cell] | None = None) -> list[Look]:
        """The cells to send: all of them, or those that changed and those that a note marks."""
        view, marks = self.view, self.note.marks
        wanted = range(view.size.cells) if redraw is None else sorted(redraw.union(marks))
        if self.start is not None and view.cells[self.start] == HIDDEN:
            marks = {self.start: Mark.START, **marks}
        pairs = ((cell, view.cells[cell]) for cell in wanted)
        return cells.looks(view.size, pairs, marks, self.odds)
