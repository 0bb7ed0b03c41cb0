"""Games that a player has left, and whose clocks do not stop for that."""

from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.model.room import Room
from minesweeper.play.game.forfeits import OVERTIME
from minesweeper.runtime import clock
from minesweeper.store import Database, Transaction, daily, games, rooms


def daily_tries(db: Database, player: Player, shown: Game) -> dict[str, str]:
    """Return the level of each unfinished daily try that is not too late yet, by its game's id.

    The game that is `shown` is left out.
    """
    with db.read() as tx:
        found = daily.unfinished(tx, player.id, ending_after=clock.now() - OVERTIME)
    return {game_id: level for game_id, level in found if game_id != shown.id}


def is_in_round(db: Database, player: Player, code: str) -> bool:
    """Return whether the player has an unfinished game in the round under way in a room."""
    with db.read() as tx:
        room = rooms.find(tx, code)
        return room is not None and has_game_to_finish(tx, room, player)


def has_game_to_finish(tx: Transaction, room: Room, player: Player) -> bool:
    """Do as `is_in_round` does, for a room that has been read."""
    member = room.member(player.id)
    if not (room.open_round and member and member.is_in and member.game_id):
        return False
    # A round that is due ends only when someone next looks at its room.
    closes_at, game = room.open_round.closes_at, games.find_any(tx, member.game_id)
    return game is not None and not game.over and (closes_at is None or clock.steady() < closes_at)
