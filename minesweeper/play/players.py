"""Players without accounts: making one, their settings, and deleting them."""

from dataclasses import replace
from typing import Any

from minesweeper.model.player import Player, Settings
from minesweeper.play import clock
from minesweeper.play.games import lock_current, lock_player
from minesweeper.play.tokens import new_token
from minesweeper.store import Database, chores, daily, players, rooms


def create(db: Database, player_id: str | None = None) -> Player:
    """Make a player. Requests that ask for the same id at once all get the same player."""
    with db.write() as tx:
        wanted = player_id and players.add(tx, player_id, clock.now())
        # A deleted player's id stays taken until their games have been cleared.
        player = wanted or players.add(tx, new_token(16), clock.now())
    assert player is not None
    return player


def find(db: Database, player_id: str) -> Player | None:
    with db.read() as tx:
        return players.find(tx, player_id)


def change_settings(db: Database, player: Player, **changes: Any) -> Settings:
    """Change some settings, leave the others as they are stored, and return them all."""
    with db.write() as tx:
        stored = lock_current(tx, player)
        settings = replace(stored.settings, **changes)
        players.change(tx, stored.id, settings=settings)
    return settings


def delete(db: Database, player: Player) -> None:
    """Put the player and all of theirs out of reach. A chore then clears their games."""
    with db.write() as tx:
        lock_player(tx, player)
        daily.drop_all(tx, player.id)
        rooms.drop_member(tx, player.id)
        players.forward(tx, player.id, players.NOBODY)
        chores.add(tx, player.id)
