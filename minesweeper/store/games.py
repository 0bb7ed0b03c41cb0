"""Finding, locking and saving games with their seats and results."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from minesweeper.model.game import Game, Seat
from minesweeper.model.player import Player
from minesweeper.store import game_rows, history, tallies
from minesweeper.store import players as stored_players
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import (
    daily_tries,
    game_states,
    games,
    logins,
    players,
    results,
    seats,
)

_BY_ID = (
    select(games, game_states, seats)
    .select_from(games.join(game_states).join(seats, seats.c.game_id == games.c.id))
    .where(games.c.id == bindparam("id"))
    .order_by(seats.c.number)
)
# PostgreSQL reads a row afresh after waiting for a lock only if that row is locked too.
_LOCKED = _BY_ID.with_for_update(of=[games, game_states, seats])
_FIND = {False: Prepared(_BY_ID), True: Prepared(_LOCKED)}
_PLAYER_ID = select(logins.c.player_id).where(logins.c.key == bindparam("key"))
_WITH_PLAYER = {
    lock: Prepared(
        it.add_columns(players).join(players, players.c.id == _PLAYER_ID.scalar_subquery())
    )
    for lock, it in ((False, _BY_ID), (True, _LOCKED))
}
_RESULT = Prepared(select(results).where(results.c.game_id == bindparam("id")))
_SAVE_STATE = Prepared(update(game_states).where(game_states.c.game_id == bindparam("game")))
_SAVE_GUESSES = Prepared(update(games).where(games.c.id == bindparam("game")))
_SAVE_SEAT = Prepared(
    update(seats).where(seats.c.game_id == bindparam("game"), seats.c.number == bindparam("seat"))
)
_ADD_STATE, _ADD_SEAT, _ADD_RESULT = (Prepared(insert(it)) for it in (game_states, seats, results))


def add(tx: Connection, game: Game, *, fingerprint: int | None = None) -> None:
    """Store a new game with its seats. If it has started, also add it to history and Progress.

    Its result is stored too, if it has one, but not its log. `fingerprint` is an imported game's
    hash of its layout, moves and time, by which a second import is recognised.
    """
    tx.execute(insert(games), game_rows.game_row(game))
    _ADD_STATE.run(tx, {"game_id": game.id} | game_rows.state_row(game))
    for seat in game.seats:
        _insert_seat(tx, game, seat)
    if game.started_at is not None:
        _note_status(tx, game, fingerprint)


def add_seat(tx: Connection, game: Game, seat: Seat) -> None:
    """Store a latecomer's seat (place) at a started, shared game, and add it to their history."""
    _insert_seat(tx, game, seat)
    history.write_lines(tx, game)


def save(tx: Connection, game: Game, seat: Seat, *, status_changed: bool = False) -> None:
    """Write a locked game's state and one player's seat at it, but not its log.

    Pass `status_changed` if it has just started or ended. Its layout, its result if it has one, its
    players' history and the sums for Progress are then written too.
    """
    _SAVE_STATE.run(tx, game_rows.state_row(game) | {"game": game.id})
    save_seat(tx, game, seat)
    if status_changed:
        tallies.take(tx, game.id)
        tx.execute(update(games).filter_by(id=game.id), game_rows.start_columns(game))
        _note_status(tx, game)


def save_guesses(tx: Connection, game: Game) -> None:
    """Write a locked fair game's forced guesses, and its layout whether or not they changed it."""
    _SAVE_GUESSES.run(tx, game_rows.layout_columns(game) | {"game": game.id})


def save_seat(tx: Connection, game: Game, seat: Seat) -> None:
    """Write one seat of a locked game. Whose seat it is stays as stored."""
    _SAVE_SEAT.run(tx, game_rows.seat_row(seat) | {"game": game.id, "seat": seat.number})


def remove(tx: Connection, game_ids: Sequence[str]) -> None:
    """Delete games with their logs, history and puzzles, and take them out of Progress's sums."""
    lock_all(tx, game_ids)
    tallies.forget(tx, game_ids)
    tx.execute(delete(games).where(games.c.id.in_(game_ids)))


def find_any(tx: Connection, game_id: str, *, lock: bool = False) -> Game | None:
    """Return the game with this id, whoever it belongs to, or None. With `lock`, also lock it."""
    return _game_in(tx, _FIND[lock].run(tx, {"id": game_id}))


def find(tx: Connection, player_id: str, game_id: str, *, lock: bool = False) -> Game | None:
    """Return the game with this id if the player, or one merged into them, plays in it, or None.

    With `lock`, the game is locked until the transaction ends.
    """
    game = find_any(tx, game_id, lock=lock)
    return game if game and _seat_at(tx, game, player_id) else None


def find_by_replay(tx: Connection, token: str) -> Game | None:
    """Return the game of a replay link, or None if there is none or all its players are deleted.

    In the game returned, a merged player's seat names the player they were merged into, and a
    deleted player's has no player or nickname.
    """
    game_id = tx.scalar(select(results.c.game_id).filter_by(replay=token))
    if not (game_id and (game := find_any(tx, game_id))):
        return None
    for seat in game.seats:
        if seat.player_id and (player := stored_players.find(tx, seat.player_id)):
            seat.player_id = player.id
        elif seat.player_id:
            seat.player_id = seat.nickname = None
    return game if game.bot or any(seat.player_id for seat in game.seats) else None


def find_with_player(
    tx: Connection, key: str, game_id: str, *, lock: bool
) -> tuple[Game, Seat, Player] | None:
    """Return a game with the seat and the player of the login `key`. With `lock`, also lock it.

    Returns None if that player has no seat at it. For a game in play, this is one query.
    """
    # After waiting for a merge, the seat is read afresh but the player is not. So ask again.
    for _ in range(2):
        rows = _WITH_PLAYER[lock].run(tx, {"id": game_id, "key": key})
        if game := _game_in(tx, rows):
            player = stored_players.from_row(rows[0][game_rows.SEAT.stop :])
            if seat := _seat_at(tx, game, player.id):
                return game, seat, player
    return None


def lock_all(tx: Connection, game_ids: Sequence[str]) -> None:
    """Lock these games until the transaction ends, without reading them."""
    query = select(games.c.id).where(games.c.id.in_(game_ids)).order_by(games.c.id)
    tx.execute(query.with_for_update()).all()


def lock_round(tx: Connection, round_id: str) -> list[Game]:
    """Lock and return all the games of a room's round."""
    ids = tx.scalars(select(games.c.id).filter_by(round_id=round_id).order_by(games.c.id)).all()
    return [game for game_id in ids if (game := find_any(tx, game_id, lock=True))]


def lock_tries(tx: Connection, *player_ids: str) -> None:
    """Lock the games of these players' unfinished tries at daily boards."""
    tried = select(daily_tries.c.game_id).filter_by(status="playing")
    lock_all(tx, tx.scalars(tried.where(daily_tries.c.player_id.in_(player_ids))).all())


def _insert_seat(tx: Connection, game: Game, seat: Seat) -> None:
    keys = {"game_id": game.id, "number": seat.number, "player_id": seat.player_id}
    _ADD_SEAT.run(tx, keys | game_rows.seat_row(seat))


def _note_status(tx: Connection, game: Game, fingerprint: int | None = None) -> None:
    """Store a started game's result, if it has one, and count the game in history and tallies."""
    if game.result:
        _ADD_RESULT.run(tx, {"game_id": game.id} | asdict(game.result))
    history.write_lines(tx, game, fingerprint)
    tallies.add(tx, game.id)


def _game_in(tx: Connection, rows: Sequence[Sequence[Any]]) -> Game | None:
    """Return the game that some rows hold, with its result if it is over."""
    game = game_rows.to_game(rows) if rows else None
    if game and game.over:
        # Not in the same query, which on PostgreSQL would miss a result that it had waited for.
        found = _RESULT.run(tx, {"id": game.id})
        if not found:
            return None
        game.result = game_rows.to_result(found[0])
    return game


def _seat_at(tx: Connection, game: Game, player_id: str) -> Seat | None:
    """Return the player's seat, even while a merge has yet to hand this game over to them."""
    if seat := game.seat_of(player_id):
        return seat
    for seat in game.seats:
        heir = stored_players.find(tx, seat.player_id) if seat.player_id else None
        if heir and heir.id == player_id:
            seat.player_id = player_id
            return seat
    return None
