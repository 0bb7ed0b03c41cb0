"""Players without accounts: making one, their settings, and deleting them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from minesweeper.errors import NotFoundError
from minesweeper.model.player import Player, Settings
from minesweeper.play.game.games import MOVED, lock_current, lock_player
from minesweeper.play.rooms import membership
from minesweeper.runtime import clock
from minesweeper.runtime.tokens import new_token
from minesweeper.store import Database, StoreError, census, daily, merge_and_delete, players

NOTE_VISIT_AFTER = clock.HOUR


def create(db: Database, key: str | None = None) -> Player:
    """Create and return a player with the login `key` (else their id), or that login's player."""
    player_id = new_token(16)
    with db.write() as tx:
        return players.add(tx, player_id, key or player_id, clock.now())


def find(db: Database, key: str) -> Player | None:
    """Return the player of a login, or None. The time of the visit is stored about once an hour."""
    with db.read() as tx:
        found = players.find_login(tx, key)
    if found is None:
        return None
    player, seen_at = found
    if abs(clock.now() - seen_at) > NOTE_VISIT_AFTER:
        with suppress(StoreError), db.write(durable=False) as tx:
            players.note_login_use(tx, key, clock.now())
    return player


def own_key(db: Database, player: Player, key: str) -> str:
    """Return a login key that only this device holds: `key`, or a new one if that may be shared."""
    with db.read() as tx:
        if not players.is_shared_login(tx, key):
            return key
    with db.write() as tx:
        player = lock_current(tx, player)
        if players.find_login(tx, key) is None:
            raise NotFoundError(MOVED)
        players.point_login_at(tx, own := new_token(16), player.id, clock.now())
    return own


def change_settings(
    db: Database, player: Player, keys: Mapping[str, str], **changes: Any
) -> Settings:
    """Change some keys and settings, leave the others as they are stored, and return them all.

    Raises `KeyConflictError`, and changes nothing, if two commands would then have one key.
    """
    with db.write() as tx:
        stored = lock_current(tx, player)
        settings = replace(stored.settings, keys=replace(stored.settings.keys, **keys), **changes)
        settings.keys.check()
        players.change(tx, stored.id, settings=settings)
    return settings


def delete(db: Database, player: Player) -> None:
    """Sign a player out everywhere, and queue their data's deletion."""
    with db.write() as tx:
        lock_player(tx, player)
        membership.forget_player(tx, player.id)
        players.remove_logins(tx, player.id)
        daily.drop_all(tx, player.id)
        merge_and_delete.add(tx, player.id, players.NOBODY)


def has_anything(db: Database, player: Player) -> bool:
    """Return whether a player has a link, changed settings, or any play, lesson, puzzle or room."""
    if player.link or player.settings != Settings():
        return True
    with db.read() as tx:
        return census.has_played(tx, player.id)
