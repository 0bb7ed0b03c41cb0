"""Players, their preferences, and their logins. A cookie holds the key of a login."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from minesweeper.model.keys import Keys
from minesweeper.model.player import Player, Settings
from minesweeper.rules.options import Options
from minesweeper.rules.size import Size
from minesweeper.store.database.engines import dialect_insert, insert_if_new
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import logins, players

# A deleted player is merged into this id, which no player has, until their games are cleared.
NOBODY = "-"

_BY_ID = Prepared(select(players).where(players.c.id == bindparam("id")))
_BY_LOGIN = Prepared(
    select(logins.c.seen_at, players)
    .join_from(logins, players)
    .where(logins.c.key == bindparam("key"))
)
# The weaker lock lets a move insert rows that refer to the player, so the two cannot deadlock.
_LOCK = (
    select(players.c.id)
    .where(players.c.id.in_(bindparam("ids")), players.c.merged_into.is_(None))
    .order_by(players.c.id)
    .with_for_update(key_share=True)
)


def add(tx: Connection, player_id: str, key: str, now: int) -> Player:
    """Store and return a new player with the login `key`, or return its player if it has one."""
    tx.execute(insert(players).values(id=player_id, created_at=now))
    insert_if_new(tx, logins, key=key, player_id=player_id, seen_at=now)
    found = find_login(tx, key)
    assert found is not None
    if found[0].id != player_id:
        tx.execute(delete(players).filter_by(id=player_id))
    return found[0]


def find(tx: Connection, player_id: str) -> Player | None:
    """Return the player with this id, or the one they were merged into; None if gone or unknown."""
    for row in _BY_ID.run(tx, {"id": player_id}):
        *_, merged_into = row
        return find(tx, merged_into) if merged_into else from_row(row)
    return None


def find_by_link(tx: Connection, link: str) -> Player | None:
    """Return the player whose private link this is, or None."""
    row = tx.execute(select(players).where(players.c.link == link)).first()
    return from_row(row) if row else None


def lock(tx: Connection, *player_ids: str) -> bool:
    """Lock the players for the transaction. Return False if any is merged, deleted or unknown.

    To rule out deadlocks, locks are taken in one order: players, the pairing at a level, rooms,
    games, then totals, daily tries and tallies. A move takes no lock on its player.
    """
    return len(tx.execute(_LOCK, {"ids": player_ids}).all()) == len(player_ids)


def change(tx: Connection, player_id: str, **changes: Settings | Options | str | None) -> None:
    """Store new values for the named fields of a player, such as `settings` or `nickname`."""
    values = {
        name: json.dumps(asdict(value)) if isinstance(value, Settings | Options) else value
        for name, value in changes.items()
    }
    tx.execute(update(players).where(players.c.id == player_id).values(values))


def find_login(tx: Connection, key: str) -> tuple[Player, int] | None:
    """Return the player of the login with this key and the time it was last used, or None."""
    for seen_at, *player in _BY_LOGIN.run(tx, {"key": key}):
        return from_row(player), seen_at
    return None


def valid_logins(tx: Connection, keys: list[str]) -> set[str]:
    """Return those of these login keys that exist."""
    return set(tx.scalars(select(logins.c.key).where(logins.c.key.in_(keys))))


def point_login_at(tx: Connection, key: str, player_id: str, now: int) -> None:
    """Store a login for a player. If one with this key exists, it is given to that player."""
    values = {"player_id": player_id, "seen_at": now}
    upsert = dialect_insert(tx, logins).on_conflict_do_update(
        index_elements=[logins.c.key], set_=values
    )
    tx.execute(upsert.values(key=key, **values))


def note_login_use(tx: Connection, key: str, now: int) -> None:
    """Store the time at which a login was last used."""
    tx.execute(update(logins).filter_by(key=key).values(seen_at=now))


def is_shared_login(tx: Connection, key: str) -> bool:
    """Return whether this key is a player's id, which old cookies on several devices may hold."""
    return tx.scalar(select(players.c.id).filter_by(id=key)) is not None


def remove_logins(tx: Connection, player_id: str, *, but: str = "") -> None:
    """Delete all of a player's logins except the one with the key `but`, signing them out."""
    tx.execute(delete(logins).filter_by(player_id=player_id).where(logins.c.key != but))


def from_row(row: Sequence[Any]) -> Player:
    """Build a `Player` from a whole row of the players table."""
    player_id, _, settings, options, current_game, nickname, link, _ = row
    return Player(player_id, _settings(settings), _options(options), current_game, nickname, link)


# Each move reads its player, and most players store the same few texts.
@lru_cache(maxsize=1024)
def _settings(stored: str | None) -> Settings:
    values = json.loads(stored or "{}")
    return Settings(**values | {"keys": Keys(**values.get("keys", {}))})


@lru_cache(maxsize=1024)
def _options(stored: str | None) -> Options:
    if not stored:
        return Options()
    values = json.loads(stored)
    return Options(**values | {"size": Size(**values["size"])})
