"""Playing a page's actions on a locked game, each at the time that it was made."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.errors import RetryLaterError
from minesweeper.messages import Message
from minesweeper.model.game import Game, Seat
from minesweeper.play.game import game_clock, redraw
from minesweeper.play.game.batch import Action, Batch, Presence
from minesweeper.play.game.rulings import NotQuickError, Rulings
from minesweeper.play.game.update import GameUpdate
from minesweeper.rules.auto_flag import flags_due
from minesweeper.rules.events import Control
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import NEXT_MARK, Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import EXPLODED
from minesweeper.runtime.workers import BUSY
from minesweeper.store import Transaction, log


class Deal(NamedTuple):
    """Mines laid for a first reveal at `start`, or why they could not be."""

    start: Cell | None = None
    layout: Layout | None = None
    problem: Message | str | None = None


class RulingsNeededError(RetryLaterError):
    """A fair game has come to `actions`, the first of which a worker must rule on."""

    def __init__(self, game: Game, actions: Sequence[Action], *, auto_flag: bool) -> None:
        super().__init__(BUSY)
        self.game, self.actions, self.auto_flag = game, actions, auto_flag


class ActionPlayer:
    """Turns one batch's actions into events, and notes when their page showed the board."""

    def __init__(
        self,
        tx: Transaction,
        update: GameUpdate,
        batch: Batch,
        deal: Deal,
        rulings: Rulings,
        *,
        auto_flag: bool,
    ) -> None:
        self._tx, self._update, self._batch = tx, update, batch
        self._deal, self._rulings = deal, rulings
        self._game, self._seat = update.game, update.seat
        self._page = game_clock.find_page(update.seat, batch.page)
        self._stamped = batch.stamped
        self._auto_flag = auto_flag and update.game.mode.may_auto_flag

    def play(self, actions: Sequence[Action]) -> int:
        """Play the actions and update the game's clock, unsaved, and mark the batch as done.

        Moves are dropped while the player must wait or sees a pause, and in co-op if an unseen move
        of a teammate conflicts. Returns the time up to which the batch's page has now been heard.
        Raises `RulingsNeededError` at a move of a fair game that cannot be ruled on quickly.
        """
        game, page, batch = self._game, self._page, self._batch
        # A plain form only stamps the moment at which it was shown, and cannot learn of a pause.
        page.reports = self._stamped and batch.first > 0
        if self._stamped:
            game_clock.doubt_silent_pages(self._seat)
        for number, action in enumerate(actions):
            at = game_clock.bounded(game, page, action.at, self._update.now)
            if isinstance(action.kind, Presence):
                self._note_presence(action.kind, at)
            elif isinstance(action.kind, Control):
                self._control(action.kind, 0, at)
            else:
                try:
                    self._move(action.kind, game.size.cell(action.row, action.col), action.seen, at)
                except NotQuickError:
                    raise RulingsNeededError(
                        game, actions[number:], auto_flag=self._auto_flag
                    ) from None
        page.done = max(page.done, batch.last)
        # A request that a later one has overtaken knows nothing of what the page has done since.
        if batch.at is not None and batch.last == page.done:
            at = game_clock.bounded(game, page, batch.at, self._update.now)
            game_clock.hear(game, page, at, showing=page.showing)
        game.clock = game_clock.reading(game, page.heard_at)
        return page.heard_at

    def _note_presence(self, kind: Presence, at: int) -> None:
        game, page = self._game, self._page
        if kind is Presence.AWAY:
            game_clock.hear(game, page, at, showing=False)
            return
        if kind is Presence.OPENED:
            game_clock.start_afresh(game, self._seat, at)
        showing = page.reports or not self._seat.paused
        game_clock.hear_of_return(game, page, at, showing=showing, expires=self._stamped)

    def _control(self, kind: Control, cell: Cell, at: int) -> None:
        game, seat, page = self._game, self._seat, self._page
        game_clock.hear(game, page, at, showing=page.showing, expires=self._stamped)
        if kind is Control.RESUME or page.showing or not seat.paused:
            self._update.add(kind, cell, at)
        if seat.paused:
            game_clock.cover_silent_pages(game, seat, at)
        elif not page.reports:
            page.showing = True

    def _move(self, move: Move, cell: Cell, seen: int | None, at: int) -> None:
        game, seat, page = self._game, self._seat, self._page
        # A page that has not yet heard of a pause made elsewhere still shows the board.
        if min(at, self._update.now) < seat.waits_until or (seat.paused and not page.showing):
            return
        meant = self._as_meant(move, cell, seen)
        if isinstance(meant, Control):
            self._control(meant, cell, at)
        if meant is not move:
            return
        game_clock.hear(game, page, at, showing=True, expires=self._stamped)
        if game.minefield.layout is None and game.minefield.targets(move, cell):
            if self._deal.layout is None:
                return
            game.minefield.layout, game.start = self._deal.layout, cell
        if game.options.fair and (ruling := self._rulings.on(game, move, cell)):
            self._update.follow(ruling)
        self._update.add(move, cell, at)
        if self._auto_flag and not game.over:
            for due in flags_due(game.minefield, self._update.applied[-1].changed):
                self._update.add(Move.AUTO_FLAG, due, at)

    def _unseen_rows(self, shown: int | None) -> list[log.Row]:
        """Return the log's latest stored rows after the version `shown`, and then this batch's."""
        game, added = self._game, self._update.rows
        if shown is None or shown >= game.version - len(added):
            return added
        since = max(shown, game.version - redraw.LONGEST_CATCH_UP)
        return log.rows_after(self._tx, game.id, since) + added

    def _has_unseen_auto_flag(self, cell: Cell) -> bool:
        """Return whether auto-flag has flagged a cell since the version that the page shows."""
        unseen = self._unseen_rows(self._batch.version)
        return any(it.event.kind is Move.AUTO_FLAG and it.event.cell == cell for it in unseen)

    def _as_meant(self, move: Move, cell: Cell, seen: int | None) -> Move | Control | None:
        """Return what a move comes to, given others' moves that its player had not seen."""
        game, seat = self._game, self._seat
        if self._auto_flag and move in NEXT_MARK and self._has_unseen_auto_flag(cell):
            return None  # It was meant to put the flag on, and would take it off.
        if not game.team or move is Move.REVEAL:
            return move
        version = next(it for it in (seen, self._batch.version, seat.seen) if it is not None)
        if version >= game.version:
            return move
        return _resolve_conflict(game, seat, move, cell, self._unseen_rows(version))


def _resolve_conflict(
    game: Game, seat: Seat, move: Move, cell: Cell, unseen: Sequence[log.Row]
) -> Move | Control | None:
    """Return what to do for a co-op move whose player had not seen the rows `unseen` of the log.

    That is the move itself, `Control.AGREE` or None for nothing. A flag that a teammate has just
    placed or removed stays that way, since both wanted it so. A chord is made only if its number
    and the flags around it are as the player saw them.
    """
    toggled, opened = set[Cell](), set[Cell]()
    for row in unseen:
        event, changed = row.event, redraw.changed_by_shared(row)
        if event.seat == seat.number:
            # The player knows how they wanted that cell.
            toggled.discard(event.cell if event.kind in (Move.FLAG, Control.AGREE) else -1)
        elif event.kind is Move.FLAG:
            toggled.symmetric_difference_update(changed)
        else:
            opened.update(changed)
    if move is Move.FLAG and cell in toggled:
        return Control.AGREE
    if move is Move.CHORD:
        hit = {it for it in opened if game.minefield.cells[it] == EXPLODED}
        if cell in opened or (toggled | hit).intersection(game.size.neighbours(cell)):
            return None
    return move
