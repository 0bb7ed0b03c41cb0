"""Players without accounts: making one, their settings, and deleting them."""

from minesweeper.model.player import Player, Settings
from minesweeper.play import clock
from minesweeper.play.games import lock_player
from minesweeper.play.tokens import new_token
from minesweeper.store import Database, chores, daily, players, rooms


def create(db: Database) -> Player:
    with db.write() as tx:
        return players.add(tx, new_token(16), clock.now())


def find(db: Database, player_id: str) -> Player | None:
    with db.read() as tx:
        return players.find(tx, player_id)


def save_settings(db: Database, player: Player, settings: Settings) -> None:
    with db.write() as tx:
        players.change(tx, player.id, settings=settings)


def delete(db: Database, player: Player) -> None:
    """Put the player and all of theirs out of reach. A chore then clears their games."""
    with db.write() as tx:
        lock_player(tx, player)
        daily.drop_all(tx, player.id)
        rooms.drop_member(tx, player.id)
        players.forward(tx, player.id, players.NOBODY)
        chores.add(tx, player.id)
