"""Adding events to a locked game, and saving its log, state and player's records together."""

from typing import NamedTuple

from minesweeper.errors import TooManyError
from minesweeper.messages import Message
from minesweeper.model.game import Game, Seat
from minesweeper.play.game import events, forfeits, game_clock, records, redraw
from minesweeper.rules.events import MOVES_PER_GAME, Control, Event
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.stopwatch import Stopwatch
from minesweeper.rules.view import EXPLODED, FLAG
from minesweeper.solver import Ruling
from minesweeper.store import Transaction, games, log

TOO_LONG = Message("A game holds at most %(most)s moves. Start a new one.", most=MOVES_PER_GAME)


class Applied(NamedTuple):
    """An event that has just been applied, with what a screen reader should say of it."""

    event: Event
    changed: list[Cell]
    # As they were just after it: the state of its own cell, and of the first that it changed.
    state: int
    first_state: int
    flags_around: int  # Of a chord that opened nothing: the flags and hit mines that it counted.


class GameUpdate:
    """Collects the events that one transaction adds to a game from one seat, and saves them."""

    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self.now = game_clock.time_now(game)
        self.rows: list[log.Row] = []
        self.applied: list[Applied] = []
        self._status_before = game.status
        self._guessed = False

    def add(self, kind: Move | Control, cell: Cell, at: int) -> None:
        """Apply an event made at `at` to the game and its clock, and keep it for `save`.

        One that is not allowed now, such as any after the end, is ignored. A racer who hits a mine
        gets a wait. Once the log is full, a move raises `TooManyError` and most controls are
        ignored.
        """
        game = self.game
        if not events.admits(game, self.seat, kind):
            return
        if game.version >= MOVES_PER_GAME:
            if isinstance(kind, Move):
                raise TooManyError(TOO_LONG)
            if kind not in (Control.RESUME, Control.TIME_UP):
                return
        was_ready = game.status is Status.READY
        had_help = any(seat.odds or seat.hint_step for seat in game.seats)
        # The first flag of auto-flag makes the game assisted, so the caption is drawn again too.
        had_help |= kind is Move.AUTO_FLAG and not game.assisted
        event = Event(at, game_clock.reading(game, at), self.seat.number, kind, cell)
        moved_from = game.team.last.get(self.seat.number, cell) if game.team else None
        changed = events.apply(game, event)
        cells = game.minefield.cells
        # However early its stamp, a ranked move counts from about when the server learns of it.
        believed_at = max(at, self.now - game.mode.latency_allowance)
        if wait := game.mode.wait_after_mine:
            wait *= sum(cells[it] == EXPLODED for it in changed)
        if wait:
            self.seat.waits_until = min(believed_at, self.now) + wait
        if was_ready and game.status is not Status.READY:
            game.stopwatch = Stopwatch(latest=at)
        elif game.over and isinstance(kind, Move) and not game.mode.may_pause:
            game.clock = game.stopwatch.reading([(0, believed_at)])
            game.clock += wait if game.status is Status.WON else 0
            event = event._replace(clock=game.clock)
        redrawn = redraw.for_event(kind, changed, had_help=had_help)
        if moved_from is not None and kind is not Control.TIME_UP:
            redrawn = redraw.for_shared(moved_from, cell, changed)
        self.rows.append(log.Row(game.version, event, redrawn))
        around = game.size.neighbours(cell) if kind is Move.CHORD and not changed else ()
        flags = sum(cells[it] in (FLAG, EXPLODED) for it in around)
        self.applied.append(
            Applied(event, changed, cells[cell], cells[changed[0] if changed else cell], flags)
        )

    def stop(self, at: int) -> None:
        """End the game because its round has ended at `at`, by the server's steady time."""
        game = self.game
        self.add(Control.TIME_UP, 0, max(at + game.time_shift, game.stopwatch.latest))

    def follow(self, ruling: Ruling) -> None:
        """Take the layout and the forced guesses of the ruling on a fair game's next move."""
        if ruling.forced:
            self.game.minefield.layout = ruling.layout
            self.game.forced_guesses += ruling.forced
            self._guessed = True

    def open_start(self, at: int) -> None:
        """Reveal the game's start cell for its player, as of the time `at`."""
        assert self.game.start is not None
        self.add(Move.REVEAL, self.game.start, at)

    @property
    def start_is_due(self) -> bool:
        """Whether this is a racer's unopened board, and the countdown is over."""
        game = self.game
        return (
            game.mode.in_round and game.status is Status.READY and self.now >= self.seat.waits_until
        )

    def open_start_if_due(self) -> None:
        """Open a racer's board, as of the end of the countdown, if that has passed.

        Until then it is unopened even in the store, so that nothing can show it early.
        """
        if self.start_is_due:
            self.open_start(self.seat.waits_until)

    def save(self, tx: Transaction) -> None:
        """Write the new events and the game's state.

        If the game has just started or ended, also store that in its player's records and daily
        try.
        """
        game = self.game
        status_changed = game.status is not self._status_before
        log.append(tx, game.id, self.rows)
        if status_changed and self._status_before is Status.READY:
            records.note_start(tx, game)
        if status_changed and game.over:
            records.note_result(tx, game)
            forfeits.note_result(tx, game)
        if self._guessed:
            games.save_guesses(tx, game)
        games.save(tx, game, self.seat, status_changed=status_changed)
