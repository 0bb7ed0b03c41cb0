"""Which player each cookie stands for. A cookie holds the key of a login."""

from sqlalchemy import Connection, bindparam, delete, select, update

from minesweeper.model.player import Player
from minesweeper.store import players as stored_players
from minesweeper.store.database.engines import dialect_insert, insert_if_new
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import logins, players

_FIND = Prepared(
    select(logins.c.seen_at, players)
    .join_from(logins, players)
    .where(logins.c.key == bindparam("key"))
)


def find(tx: Connection, key: str) -> tuple[Player, int] | None:
    """Return the player of the login with this key and the time it was last used, or None."""
    for seen_at, *player in _FIND.run(tx, {"key": key}):
        return stored_players.from_row(player), seen_at
    return None


def add_if_new(tx: Connection, key: str, player_id: str, now: int) -> None:
    """Store a login for a player, unless a login with this key exists."""
    insert_if_new(tx, logins, key=key, player_id=player_id, seen_at=now)


def point_at(tx: Connection, key: str, player_id: str, now: int) -> None:
    """Store a login for a player. If one with this key exists, it is given to that player."""
    values = {"player_id": player_id, "seen_at": now}
    upsert = dialect_insert(tx, logins).on_conflict_do_update(
        index_elements=[logins.c.key], set_=values
    )
    tx.execute(upsert.values(key=key, **values))


def note_use(tx: Connection, key: str, now: int) -> None:
    """Store the time at which a login was last used."""
    tx.execute(update(logins).filter_by(key=key).values(seen_at=now))


def is_shared(tx: Connection, key: str) -> bool:
    """Return whether several devices may hold this key, because it is a player's id.

    Cookies that were given out up to schema 0007 hold such a key.
    """
    return tx.scalar(select(players.c.id).filter_by(id=key)) is not None


def hand_over(tx: Connection, old_player_id: str, new_player_id: str) -> None:
    """Give all of one player's logins to another player."""
    tx.execute(update(logins).filter_by(player_id=old_player_id).values(player_id=new_player_id))


def remove_all(tx: Connection, player_id: str, *, but: str = "") -> None:
    """Delete all of a player's logins except the one with the key `but`, signing them out."""
    tx.execute(delete(logins).filter_by(player_id=player_id).where(logins.c.key != but))
