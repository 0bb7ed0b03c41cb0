"""A live game, ready for its templates."""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from gettext import NullTranslations

from flask import get_template_attribute
from markupsafe import Markup

from minesweeper.explaining.notes import Mark
from minesweeper.messages import Message, Plural
from minesweeper.model.game import Game, Seat
from minesweeper.model.keys import Keys
from minesweeper.play.game import game_clock, records
from minesweeper.play.game.advice import Advice
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Status
from minesweeper.rules.modes import IMPORTED
from minesweeper.rules.size import Cell
from minesweeper.rules.view import HIDDEN, View
from minesweeper.web import visitor
from minesweeper.web.board import cells
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.team import badges
from minesweeper.web.board.words.advice import note_on
from minesweeper.web.board.words.verdicts import lesson_for
from minesweeper.web.words.catalogue import catalogue

FLAG_WIN_IS_OFF = Message(
    "Flag win is off for the rest of this game, because a full set of flags has been wrong. "
    "Open every safe cell to win."
)


@lru_cache(maxsize=1024)
def _tools(_words: NullTranslations, _keys: Keys, *state: Hashable) -> Markup:
    """Render the tool buttons, once for each language, set of keys and state."""
    return Markup(get_template_attribute("board/panel.html", "tools")(*state))


def _forced_guesses(game: Game) -> Message | None:
    """Return how many guesses a fair win forced, in words. A replay file does not say."""
    if not (game.options.fair and game.status is Status.WON) or game.mode.name == IMPORTED.name:
        return None
    if count := len(game.forced_guesses):
        return Plural("%(num)s guess was forced.", "%(num)s guesses were forced.", count)
    return Message("No guess was forced.")


def _progress(game: Game) -> int:
    """Return the percentage of the 3BV that is solved, which is 100 after any win."""
    assert game.minefield.layout is not None
    solved, total = three_bv(game.minefield.layout, game.minefield.cells)
    return 100 if game.status is Status.WON else 100 * solved // total


class ShownGame:
    """All that a template may know of a game, as seen from one seat. The layout is not in it."""

    def __init__(self, game: Game, seat: Seat, advice: Advice, at: int | None = None) -> None:
        """Copy what the player at `seat` may see, with the clock as at `at` (ms), or else now."""
        result, field, view = game.result, game.minefield, game.minefield.view
        self.id = game.id
        self.mode = game.mode
        self.options = game.options
        self.track = game.track
        self.version = game.version
        self.paused = seat.paused
        self.status = "paused" if seat.paused else game.status.value
        # A pause withholds the cells, but not the counter.
        self.view = View.covered(game.size) if seat.paused else view
        self.start = None if seat.paused else game.start
        self.mines_left = field.mines_left

        # The game's own time, for the page to stamp its actions with.
        self.now = max(game_clock.time_now(game), game.stopwatch.latest)
        self.milliseconds = game_clock.reading(game, self.now if at is None else at)
        self.time_to_beat = game.time_to_beat
        self.beats_assisted = game.beats_assisted
        self.ghost = game.ghost
        self.progress = _progress(game) if game.ghost else None

        self.assisted = game.assisted
        self.note = note_on(advice, view)
        self.lesson = lesson_for(advice.verdict) if advice.verdict else None
        # Shown at every full set of flags, right or wrong, so that it tells nothing of the mines.
        is_due = field.flag_win_has_lapsed and self.status == "playing" and not self.mines_left
        self.flag_notice = FLAG_WIN_IS_OFF if is_due else None
        if self.flag_notice:
            self.note = self.note.append(self.flag_notice)
        self.odds = advice.odds
        self.odds_on = seat.odds
        # If the advice was put off or a racer must wait, the seconds after which to ask again.
        self.later = advice.put_off.retry_after if advice.put_off else advice.wait / 1000 or None

        self.over = game.over
        self.stats = game.stats
        self.replay = result.replay if result else None
        self.personal_best = bool(result and result.personal_best)
        self.forced_guesses = _forced_guesses(game)
        self.no_record = records.why_no_record(game)

        # How many lives are left, if there were several.
        self.lives = max(game.options.lives - field.hits, 0) if game.options.lives > 1 else None
        self.was_stopped = game.was_stopped
        self.team = game.team
        self.badges = badges(game.seats) if game.team else {}

    @cached_property
    def places(self) -> str:
        """The rows and columns of the cells that the note marks, in words for a screen reader."""
        return cells.places(self.note, self.view.size)

    @property
    def first_mark(self) -> str:
        """The first cell that the note marks, as ROW,COL, or "".

        Without JavaScript it takes the focus, which scrolls it into view.
        """
        places = ("{},{}".format(*self.view.size.locate(cell)) for cell in self.note.marks)
        return next(places, "")

    @cached_property
    def drawing(self) -> Drawing:
        """The board to draw, with the note's marks, the odds, the start and a team's colours."""
        note = self.note
        if self.start is not None and self.view.cells[self.start] == HIDDEN:
            note = note.marking(Mark.START, [self.start])
        drawing = Drawing(self.view, note, self.odds)
        if self.team:
            drawing.credit(self.team, self.badges)
        return drawing

    def hitters(self, since: int = 0) -> list[str]:
        """Return the nickname of whoever hit each mine on a co-op board after version `since`."""
        hits = self.team.hits if self.team else []
        return [
            self.badges[seat].nickname for seat, at in hits if at > since and seat in self.badges
        ]

    @property
    def tools(self) -> Markup:
        """The HTML of the Pause, Hint and Odds buttons."""
        step, left = self.note.step, self.note.steps - self.note.step
        hint = ("next" if step else "explain") if left else "hint"
        # The last step is asked for as "answer", so that more presses cannot count past it.
        move = "answer" if step and left <= 1 else "hint"
        return _tools(
            catalogue(), visitor.settings().keys, self.mode, self.paused, hint, move, self.odds_on
        )

    def cells(self, redraw: set[Cell] | None) -> Markup:
        """Render the cells in `redraw` and those that the note marks, or with None all cells."""
        wanted = None if redraw is None else sorted(redraw.union(self.note.marks))
        return self.drawing.changes(wanted)
