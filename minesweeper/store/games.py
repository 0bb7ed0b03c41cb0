"""Finding, locking and saving games and their seats."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.model.seat import Seat
from minesweeper.store import game_rows, history, tallies
from minesweeper.store import players as stored_players
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import daily_tries, games, logins, players, seats

# Built once: making a statement costs more than running it.
_WITH_SEATS = select(games, seats).join_from(games, seats).order_by(seats.c.number)
_BY_ID = _WITH_SEATS.where(games.c.id == bindparam("id"))
# PostgreSQL reads a row afresh after waiting for a lock only if that row is locked too.
_LOCKED = _BY_ID.with_for_update(of=[games, seats])
_FIND = {False: Prepared(_BY_ID), True: Prepared(_LOCKED)}
_PLAYER_ID = select(logins.c.player_id).where(logins.c.key == bindparam("key"))
_WITH_PLAYER = Prepared(
    _LOCKED.add_columns(players).join(players, players.c.id == _PLAYER_ID.scalar_subquery())
)
_UPDATE = update(games).where(games.c.id == bindparam("game"))
_SAVE_SNAPSHOT = Prepared(_UPDATE)
_UPDATE_SEAT = (
    update(seats)
    .where(seats.c.game_id == bindparam("game"), seats.c.number == bindparam("seat"))
    .values({name: bindparam(f"seat_{name}") for name in game_rows.SEAT_SNAPSHOT})
)
_SAVE_SEAT = Prepared(_UPDATE_SEAT)
# PostgreSQL takes both in one statement, which spares a move a round trip.
_SAVE_BOTH = Prepared(_UPDATE.add_cte(_UPDATE_SEAT.cte("saved_seat")))
_INSERT, _INSERT_SEAT = insert(games), Prepared(insert(seats))


def add(tx: Connection, game: Game, *, fingerprint: int | None = None) -> None:
    """Store a new game. An imported one has a fingerprint, by which it is found again."""
    tx.execute(
        _INSERT, game_rows.fixed(game) | game_rows.milestones(game) | game_rows.snapshot(game)
    )
    for seat in game.seats:
        _insert_seat(tx, game, seat)
    if game.started_at is not None:
        history.write_lines(tx, game, fingerprint)
        tallies.add(tx, game.id)


def add_seat(tx: Connection, game: Game, seat: Seat) -> None:
    """Seat a latecomer at a shared game, which joins their history."""
    _insert_seat(tx, game, seat)
    history.write_lines(tx, game)


def _insert_seat(tx: Connection, game: Game, seat: Seat) -> None:
    keys = {"game_id": game.id, "number": seat.number, "player_id": seat.player_id}
    holder = {"nickname": seat.nickname, "vacated": seat.vacated}
    _INSERT_SEAT.run(tx, keys | holder | game_rows.seat_snapshot(seat))


def rewrite_seat(tx: Connection, game: Game, seat: Seat) -> None:
    """Write a seat with its nickname and whether it is vacated, which `save` leaves alone."""
    row = update(seats).filter_by(game_id=game.id, number=seat.number)
    holder = {"nickname": seat.nickname, "vacated": seat.vacated}
    tx.execute(row.values(holder | game_rows.seat_snapshot(seat)))


def remove(tx: Connection, game_ids: Sequence[str]) -> None:
    tallies.forget(tx, game_ids)
    tx.execute(delete(games).where(games.c.id.in_(game_ids)))


def find_any(tx: Connection, game_id: str, *, lock: bool = False) -> Game | None:
    rows = _FIND[lock].run(tx, {"id": game_id})
    return game_rows.to_game(rows) if rows else None


def lock_all(tx: Connection, game_ids: Sequence[str]) -> None:
    query = select(games.c.id).where(games.c.id.in_(game_ids)).order_by(games.c.id)
    tx.execute(query.with_for_update()).all()


def lock_round(tx: Connection, round_id: str) -> list[Game]:
    ids = tx.scalars(select(games.c.id).filter_by(round_id=round_id).order_by(games.c.id)).all()
    return [game for game_id in ids if (game := find_any(tx, game_id, lock=True))]


def find(tx: Connection, player_id: str, game_id: str, *, lock: bool = False) -> Game | None:
    """The game, if the player has a seat at it."""
    game = find_any(tx, game_id, lock=lock)
    return game if game and seat_at(tx, game, player_id) else None


def lock_with_player(tx: Connection, key: str, game_id: str) -> tuple[Game, Seat, Player] | None:
    """All that a move needs, in one query. The player is that of the login `key`."""
    # After waiting for a merge, the seat is read afresh but the player is not. So ask again.
    for _ in range(2):
        if rows := _WITH_PLAYER.run(tx, {"id": game_id, "key": key}):
            game, player = (
                game_rows.to_game(rows),
                stored_players.from_row(rows[0][game_rows.SEAT.stop :]),
            )
            if seat := seat_at(tx, game, player.id):
                return game, seat, player
    return None


def lock_tries(tx: Connection, *player_ids: str) -> None:
    """Wait for the moves under way in these players' daily tries, and hold off further ones."""
    tried = select(daily_tries.c.game_id).where(daily_tries.c.player_id.in_(player_ids))
    query = select(games.c.id).where(games.c.id.in_(tried), games.c.replay.is_(None))
    tx.execute(query.order_by(games.c.id).with_for_update()).all()


def find_by_replay(tx: Connection, token: str) -> Game | None:
    """The game, with its seats as they will be once merging and deleting have caught up."""
    rows = tx.execute(_WITH_SEATS.where(games.c.replay == token)).all()
    if not rows:
        return None
    game = game_rows.to_game(rows)
    for seat in game.seats:
        if seat.player_id and (player := stored_players.find(tx, seat.player_id)):
            seat.player_id = player.id
        elif seat.player_id:
            seat.player_id = seat.nickname = None
    return game if any(seat.player_id for seat in game.seats) else None


def save(tx: Connection, game: Game, seat: Seat, *, status_changed: bool = False) -> None:
    """Write the snapshot and one seat. Indexed columns change only at the start and the end."""
    values = game_rows.snapshot(game) | {"game": game.id}
    of_seat = {f"seat_{name}": value for name, value in game_rows.seat_snapshot(seat).items()}
    of_seat |= {"game": game.id, "seat": seat.number}
    if status_changed:
        tallies.take(tx, game.id)
        tx.execute(_UPDATE, values | game_rows.milestones(game))
        history.write_lines(tx, game)
        tallies.add(tx, game.id)
    elif tx.dialect.name == "postgresql":
        _SAVE_BOTH.run(tx, values | of_seat)
        return
    else:
        _SAVE_SNAPSHOT.run(tx, values)
    _SAVE_SEAT.run(tx, of_seat)


def seat_at(tx: Connection, game: Game, player_id: str) -> Seat | None:
    """The player's seat, even while a merge has yet to hand this game over to them."""
    if seat := game.seat_of(player_id):
        return seat
    for seat in game.seats:
        heir = stored_players.find(tx, seat.player_id) if seat.player_id else None
        if heir and heir.id == player_id:
            seat.player_id = player_id
            return seat
    return None
