"""Applying what a page sends: each action once, in order, committed before it is answered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from minesweeper import solver
from minesweeper.errors import NO_SUCH_GAME, NotFoundError, RefusedError, TooManyError
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.model.seat import Page, Seat
from minesweeper.play.game import coop_conflicts, game_clock, redraw
from minesweeper.play.game.batch import ACTIONS_PER_BATCH, Action, Batch, Presence
from minesweeper.play.game.solver_tasks import no_guess_layout
from minesweeper.play.game.update import Applied, GameUpdate
from minesweeper.rules.events import Control
from minesweeper.rules.layout import Layout, random_layout
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import BoardError, Cell
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job, Solve
from minesweeper.store import Database, Transaction, games, log


@dataclass(slots=True)
class Outcome:
    game: Game
    seat: Seat
    player: Player
    redraw: redraw.Redraw
    applied: list[Applied]  # The events that this request added.
    before: int  # The game's version before this request.
    at: int  # The time up to which the page has now been heard.
    problem: Message | str | None


class _Locked(NamedTuple):
    """A locked game, with who is asking and what they have not had applied yet."""

    game: Game
    seat: Seat
    player: Player
    actions: Sequence[Action]


class _Deal(NamedTuple):
    """Mines laid for a first reveal at `start`, or why they could not be."""

    start: Cell | None = None
    layout: Layout | None = None
    problem: Message | str | None = None


def send(db: Database, key: str, game_id: str, batch: Batch, solve: Solve) -> Outcome:
    """Apply a batch from the login `key` to a game, and return what the page must be told.

    The steps are prepare, lock, apply and publish. Only a first reveal has anything to prepare,
    which shows once the game is locked. Laying its mines can be slow, so the lock is let go
    meanwhile. If another request has started the game by then, those mines are not used.
    """
    if len(batch.actions) > ACTIONS_PER_BATCH:
        raise TooManyError(
            Message("Send at most %(most)s moves in one request.", most=ACTIONS_PER_BATCH)
        )
    writes, deal = bool(batch.actions) or batch.at is not None, _Deal()
    while True:
        # A page that only reports its time loses nothing that its next report does not bring.
        with db.write(durable=bool(batch.actions)) if writes else db.read() as tx:
            locked = _lock(tx, key, game_id, batch)
            game, seat = locked.game, locked.seat
            update = GameUpdate(game, seat)
            if (seat.unseen or update.start_is_due) and not writes:
                writes = True
                continue
            # Its answer shows the board, so no later page may start the clock afresh.
            seat.unseen = False
            start = _first_reveal(locked)
            if start in (None, deal.start) or deal.problem:
                at = update.now
                if writes and not game.over:
                    if update.start_is_due:
                        update.open_start(seat.waits_until)
                    at = _apply(tx, update, locked, batch, deal)
                    update.save(tx)
                return _publish(tx, update, locked, batch, at, deal)
        assert start is not None
        deal = _prepare(locked.game, start, solve)


def look(db: Database, key: str, game_id: str) -> Game:
    """A room's game for a whole page: opened if that is due, and noted as seen."""
    with db.write(durable=False) as tx:
        game, seat, _, _ = _lock(tx, key, game_id, Batch([]))
        update = GameUpdate(game, seat)
        if update.start_is_due:
            update.open_start(seat.waits_until)
        seat.seen = game.version
        update.save(tx)
    return game


def _prepare(game: Game, start: Cell, solve: Solve) -> _Deal:
    """Lay the mines for a first reveal. No lock is held meanwhile."""
    if not game.no_guess:
        return _Deal(start, random_layout(game.size, start, SystemRandom()))
    try:
        lay = partial(no_guess_layout, game.size, start)
        return _Deal(start, solve(Job(jobs.LAYOUT, game, start, lambda: lay)))
    except solver.OutOfBudgetError as error:
        return _Deal(problem=error.message)


def _lock(tx: Transaction, key: str, game_id: str, batch: Batch) -> _Locked:
    """Read and lock the game, and leave out the actions that it has already had."""
    found = games.lock_with_player(tx, key, game_id)
    if found is None:
        raise NotFoundError(NO_SUCH_GAME)
    game, seat, player = found
    if seat.vacated and not game.over:
        raise RefusedError(Message("You are no longer playing in this round."))
    for _, row, col, *_ in batch.actions:
        if not game.size.contains(row, col):
            raise BoardError(
                Message("The cell %(row)s,%(col)s is not on this board.", row=row, col=col)
            )
    page = seat.pages.get(batch.page)
    actions = batch.after(page.done if page else 0)
    if player.settings.question_marks and not game.team:
        actions = [it._replace(kind=Move.MARK) if it.kind is Move.FLAG else it for it in actions]
    return _Locked(game, seat, player, actions)


def _first_reveal(locked: _Locked) -> Cell | None:
    """The cell at which the actions would start a game that has no mines yet."""
    minefield = locked.game.minefield
    if minefield.layout:
        return None
    trial = replace(minefield, cells=minefield.cells.copy())
    for kind, row, col, *_ in locked.actions:
        if isinstance(kind, Move):
            cell = trial.size.cell(row, col)
            if trial.targets(kind, cell):
                return cell
            trial.play(kind, cell)
    return None


def _apply(tx: Transaction, update: GameUpdate, locked: _Locked, batch: Batch, deal: _Deal) -> int:
    """Play the actions, each at its own time. Returns when the page was last heard."""
    game, seat, _, actions = locked
    page, stamped = game_clock.find_page(seat, batch.page), batch.stamped
    # A plain form only stamps the moment at which it was shown, and cannot learn of a pause.
    page.reports = stamped and batch.first > 0
    if stamped:
        game_clock.doubt_silent_pages(seat)
    for action in actions:
        kind, row, col, stamp, _ = action
        at = game_clock.bounded(game, page, stamp, update.now)
        if game.mode.in_round and isinstance(kind, Move):
            if meant := _in_round(tx, update, action, batch, at):
                _act(update, page, meant, game.size.cell(row, col), at, deal, stamped=stamped)
        elif kind in (Presence.BACK, Presence.OPENED):
            if kind is Presence.OPENED:
                game_clock.start_afresh(game, at)
            showing = page.reports or not seat.paused
            game_clock.hear_of_return(game, page, at, showing=showing, expires=stamped)
        elif kind is Presence.AWAY:
            game_clock.hear(game, page, at, showing=False)
        else:
            assert not isinstance(kind, Presence)
            _act(update, page, kind, game.size.cell(row, col), at, deal, stamped=stamped)
    page.done = max(page.done, batch.last)
    # An overtaken request knows nothing of what the page has done since.
    if batch.at is not None and batch.last == page.done:
        at = game_clock.bounded(game, page, batch.at, update.now)
        game_clock.hear(game, page, at, showing=page.showing)
    game.clock = game_clock.reading(game, page.heard_at)
    return page.heard_at


def _in_round(
    tx: Transaction, update: GameUpdate, action: Action, batch: Batch, at: int
) -> Move | Control | None:
    """What a move comes to, given a racer's wait or a teammate's moves."""
    game, seat, move = update.game, update.seat, action.kind
    assert isinstance(move, Move)
    if min(at, update.now) < seat.waits_until:
        return None
    seen = next(it for it in (action.seen, batch.version, seat.seen) if it is not None)
    if not game.team or move is Move.REVEAL or seen >= game.version:
        return move
    unseen = log.rows_after(tx, game.id, max(seen, game.version - redraw.LONGEST_CATCH_UP))
    return coop_conflicts.as_meant(
        game, seat, move, game.size.cell(action.row, action.col), unseen + update.rows
    )


def _act(
    update: GameUpdate,
    page: Page,
    kind: Move | Control,
    cell: Cell,
    at: int,
    deal: _Deal,
    *,
    stamped: bool,
) -> None:
    """Add one move or control, and note what it tells of its page's being in view."""
    game, seat = update.game, update.seat
    if isinstance(kind, Move):
        # A page that has not yet heard of a pause made elsewhere still shows the board.
        if seat.paused and not page.showing:
            return
        game_clock.hear(game, page, at, showing=True, expires=stamped)
        if game.minefield.layout is None and game.minefield.targets(kind, cell):
            if deal.layout is None:
                return
            game.minefield.layout, game.start = deal.layout, cell
        update.add(kind, cell, at)
        return
    game_clock.hear(game, page, at, showing=page.showing, expires=stamped)
    if kind is Control.RESUME or page.showing or not seat.paused:
        update.add(kind, cell, at)
    if seat.paused:
        game_clock.cover_silent_pages(game, seat, at)
    elif not page.reports:
        page.showing = True


def _publish(
    tx: Transaction, update: GameUpdate, locked: _Locked, batch: Batch, at: int, deal: _Deal
) -> Outcome:
    """Work out what the page lacks, for the answer that follows the commit."""
    game, seat, player, _ = locked
    asked = not all(isinstance(action.kind, Presence) for action in batch.actions)
    shown = None if batch.awaits_advice else batch.version
    changes = redraw.for_page(tx, game, seat, shown, update.rows, asked)
    before = game.version - len(update.rows)
    return Outcome(game, seat, player, changes, update.applied, before, at, deal.problem)
