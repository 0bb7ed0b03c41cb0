"""When a game's layout may be shown, copied or exported."""

from minesweeper.errors import RefusedError
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.rules.modes import Secret
from minesweeper.runtime import clock
from minesweeper.store import Database, daily, rooms


def is_secret_for_the_day(db: Database, game: Game) -> bool:
    """Return whether the game is a try at a daily board whose day is not over."""
    if game.mode.layout_secret is not Secret.UNTIL_DAY_IS_OVER or game.day is None:
        return False
    with db.read() as tx:
        day = daily.find_day(tx, game.day)
    return day is not None and clock.now() < day.ends_at


def room_playing(db: Database, game: Game) -> str | None:
    """Return the code of the room in which a game's round is still under way, or None."""
    if game.round_id is None:
        return None
    with db.read() as tx:
        return rooms.playing(tx, game.round_id)


def check_round_is_over(db: Database, game: Game) -> None:
    """Raise `RefusedError` if the game belongs to a room's round that is still under way."""
    if room_playing(db, game):
        raise RefusedError(Message("This board is secret until its round is over."))


def check_layout_is_public(db: Database, game: Game) -> None:
    """Raise `RefusedError` unless the game is over, and so is any room's round or daily's day."""
    check_round_is_over(db, game)
    if is_secret_for_the_day(db, game):
        raise RefusedError(Message("A daily board can be copied or exported once its day is over."))
    if not game.over:
        raise RefusedError(Message("The layout is shown once the game is over."))
