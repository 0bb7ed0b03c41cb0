"""When a try at a daily board earns no rank and no streak."""

from datetime import date

from minesweeper.model.daily import Forfeit
from minesweeper.model.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.runtime import clock
from minesweeper.store import Transaction, daily, history

# A try that was begun before midnight may be finished for this long after it.
OVERTIME = clock.HOUR


def note_result(tx: Transaction, game: Game) -> None:
    """If a game that has ended is a try at a daily board, store its result and any forfeit."""
    if game.day is None:
        return
    assert game.minefield.layout is not None
    forfeit = forfeit_of(tx, game.player_id, game.day, game.minefield.layout, game.id)
    daily.finish(tx, game.player_id, game.id, game.status, forfeit)


def forfeit_of(
    tx: Transaction, player_id: str, day: date, layout: Layout, game_id: str
) -> Forfeit | None:
    """Return why a try at a daily board would not count if it ended now, or None if it would.

    It is `LATE` from an hour after its day ends. It is `LAYOUT_KNOWN` if, since the day began, the
    player has another game on that layout that is finished or allows hints.
    """
    times = daily.find_day(tx, day)
    assert times is not None
    if clock.now() >= times.ends_at + OVERTIME:
        return Forfeit.LATE
    for other in history.on_layout(tx, player_id, layout, since=times.begins_at):
        if other.id != game_id and (other.replay or other.mode.may_get_help):
            return Forfeit.LAYOUT_KNOWN
    return None
