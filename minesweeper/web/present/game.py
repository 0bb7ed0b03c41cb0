"""A live game, ready for its templates."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, cached_property
from gettext import NullTranslations

from flask import get_template_attribute
from markupsafe import Markup

from minesweeper.model.game import Game
from minesweeper.model.seat import Seat
from minesweeper.play import presence, records
from minesweeper.play.advice import Advice
from minesweeper.play.judging import ShownOdds
from minesweeper.play.records import NoRecord, Stats
from minesweeper.rules.minefield import Status
from minesweeper.rules.modes import Mode
from minesweeper.rules.size import Cell
from minesweeper.rules.view import HIDDEN, View
from minesweeper.web.present import cells
from minesweeper.web.present.cells import Drawing
from minesweeper.web.words.advice import Mark, Note, note_on
from minesweeper.web.words.catalogue import catalogue


@cache
def _tools(_words: NullTranslations, *state: Hashable) -> Markup:
    """They go with every answer that has advice, and have only a few states."""
    return Markup(get_template_attribute("partials/panel.html", "tools")(*state))


@dataclass
class ShownGame:
    """All that a template may know of a game, as seen from one seat. The layout is not in it."""

    id: str
    mode: Mode
    view: View
    mines_left: int
    note: Note
    odds: ShownOdds | None
    later: int | None  # If the advice was put off, the seconds after which to ask again.
    status: str
    over: bool
    paused: bool
    version: int
    now: int  # The game's own time, for the page to stamp its actions with.
    milliseconds: int
    running: bool
    hint_step: int
    odds_on: bool
    assisted: bool
    no_guess: bool
    start: Cell | None
    time_to_beat: int | None
    stats: Stats | None
    replay: str | None
    personal_best: bool
    no_record: NoRecord | None

    @classmethod
    def of(cls, game: Game, seat: Seat, advice: Advice, at: int | None = None) -> "ShownGame":
        """The clock is read at the time `at`, or else now."""
        result, view, paused = game.result, game.minefield.view, seat.paused
        now = max(presence.time_now(game), game.stopwatch.latest)
        return cls(
            id=game.id,
            mode=game.mode,
            # A pause withholds the cells, but not the counter.
            view=View.covered(game.size) if paused else view,
            mines_left=view.mines_left,
            note=note_on(advice, view),
            odds=advice.odds,
            later=advice.put_off.retry_after if advice.put_off else None,
            status="paused" if paused else game.status.value,
            over=game.over,
            paused=paused,
            version=game.version,
            now=now,
            milliseconds=presence.reading(game, now if at is None else at),
            running=game.status is Status.PLAYING and not paused,
            hint_step=seat.hint_step,
            odds_on=seat.odds,
            assisted=game.assisted,
            no_guess=game.no_guess,
            start=None if paused else game.start,
            time_to_beat=game.time_to_beat,
            stats=Stats.of(game),
            replay=result.replay if result else None,
            personal_best=bool(result and result.personal_best),
            no_record=records.why_no_record(game),
        )

    @cached_property
    def places(self) -> str:
        return cells.places(self.note, self.view.size)

    @property
    def first_mark(self) -> str:
        """As ROW,COL. Without JavaScript, only the focus can bring a note's cells into view."""
        places = ("{},{}".format(*self.view.size.locate(cell)) for cell in self.note.marks)
        return next(places, "")

    @cached_property
    def drawing(self) -> Drawing:
        marks = self.note.marks
        if self.start is not None and self.view.cells[self.start] == HIDDEN:
            marks = {self.start: Mark.START, **marks}
        return Drawing(self.view, marks, self.odds)

    @property
    def tools(self) -> Markup:
        return _tools(catalogue(), self.mode, self.paused, self.hint_step, self.odds_on)

    def cells(self, redraw: set[Cell] | None) -> Markup:
        """The cells to send: all of them, or those that changed and those that a note marks."""
        return self.drawing.cells(None if redraw is None else sorted(redraw.union(self.note.marks)))
