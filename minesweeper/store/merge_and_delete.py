"""Clearing a deleted player's games or moving a merged player's, a few at a time."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, or_, select, update

from minesweeper.model.progress import Findings
from minesweeper.rules.modes import COOP
from minesweeper.store import archive, copies, tallies
from minesweeper.store import games as stored_games
from minesweeper.store.players import NOBODY
from minesweeper.store.tables import (
    events,
    game_states,
    games,
    history,
    logins,
    merges_and_deletions,
    players,
    restored_days,
    rooms,
    seats,
    totals,
)

_PENDING = select(players.c.id, players.c.merged_into).join_from(merges_and_deletions, players)
# A step holds the write lock, and building a statement takes as long as running it. So those of
# every step are built here.
_IS_NEEDED = or_(
    exists().where(seats.c.game_id == games.c.id, seats.c.player_id != bindparam("player")),
    exists().where(rooms.c.open_round == games.c.round_id),
)
_CHOSEN = games.c.id.in_(bindparam("ids"))
_TO_CLEAR = (
    select(games.c.id, games.c.mode, game_states.c.version, _IS_NEEDED)
    .join_from(games, game_states)
    .where(_CHOSEN)
)
_DELETE = delete(games).where(_CHOSEN)
_PLAYED_BY_BOTH = (
    select(history.c.game_id)
    .where(history.c.game_id.in_(bindparam("ids")))
    .where(history.c.player_id.in_([bindparam("player"), bindparam("heir")]))
    .group_by(history.c.game_id)
    .having(func.count() == 2)
)
_HAND_OVER = [
    update(it)
    .where(it.c.player_id == bindparam("player"), it.c.game_id.in_(bindparam("ids")))
    .values(player_id=bindparam("heir"))
    for it in (history, seats)
]


def add(tx: Connection, player_id: str, heir: str) -> None:
    """Mark a player as merged into `heir`, or as deleted with `NOBODY`, and queue their games.

    Any logins that they still have go to the heir, as do all who were merged into them. Their
    settings, options, current game, nickname and private link are erased.
    """
    tx.execute(update(logins).filter_by(player_id=player_id).values(player_id=heir))
    nothing = dict.fromkeys(["settings", "options", "current_game", "nickname", "link"])
    old = or_(players.c.id == player_id, players.c.merged_into == player_id)
    tx.execute(update(players).where(old).values(merged_into=heir, **nothing))
    tx.execute(insert(merges_and_deletions).values(player_id=player_id))


def pending(tx: Connection) -> dict[str, str]:
    """Return each merged or deleted player who still has games, with their heir or `NOBODY`."""
    return dict(tx.execute(_PENDING).all())


def merging_into(tx: Connection, player_id: str) -> list[str]:
    """Return the ids of the players whose games are still being moved to this one."""
    return [merged for merged, heir in pending(tx).items() if heir == player_id]


def clear_some(tx: Connection, player_id: str, most_games: int, most_events: int) -> None:
    """Take a deleted player out of up to `most_games` games or, if none is left, delete their row.

    A game that another player or a round under way needs stays, without their name. Any other is
    deleted. At most `most_events` events are deleted in a call, so a long game may take several.
    """
    if not (ids := some_games(tx, player_id, most_games)):
        tx.execute(delete(players).filter_by(id=player_id))
        # These are the players who had been merged into a deleted one.
        is_pending = exists().where(merges_and_deletions.c.player_id == players.c.id)
        tx.execute(delete(players).where(players.c.merged_into == NOBODY, ~is_pending))
        return
    stored_games.lock_all(tx, ids)
    found, doomed = tx.execute(_TO_CLEAR, {"ids": ids, "player": player_id}).all(), []
    for game_id, mode, version, is_needed in found:
        if mode == COOP.name:
            copies.remove_nickname(tx, player_id, game_id)
        if is_needed:
            _give_up_seats(tx, game_id, player_id)
        elif (most_events := most_events - version) >= 0:
            doomed.append(game_id)
        else:
            left = -most_events
            tx.execute(update(game_states).filter_by(game_id=game_id).values(version=left))
            tx.execute(delete(events).where(events.c.game_id == game_id, events.c.version > left))
            break
    tx.execute(_DELETE, {"ids": doomed})


def move(tx: Connection, player_id: str, heir: str, game_ids: Sequence[str]) -> None:
    """Move these games from a merged player to `heir`, with their history and Progress sums.

    Where each has a copy of the same game, the worse copy is deleted. A game that both played in
    keeps one line of history, whose review findings are cleared to be worked out again.
    """
    values = {"ids": game_ids, "player": player_id, "heir": heir}
    stored_games.lock_all(tx, game_ids)
    copies.keep_one_of_each(tx, player_id, heir, game_ids)
    with tallies.changing(tx, game_ids):
        if shared := tx.scalars(_PLAYED_BY_BOTH, values).all():
            # One line stays, and its findings are worked out again from the moves of both seats.
            lines = history.c.game_id.in_(shared)
            tx.execute(delete(history).filter_by(player_id=player_id).where(lines))
            kept = update(history).filter_by(player_id=heir).where(lines)
            tx.execute(kept.values(dict.fromkeys(Findings._fields)))
        for statement in _HAND_OVER:
            tx.execute(statement, values)


def finish_moving(tx: Connection, player_id: str, heir: str) -> None:
    """End a merge: give `heir` the player's restored daily wins, and drop the player's totals."""
    archive.add_days(tx, heir, archive.days(tx, player_id))
    for table in restored_days, totals, merges_and_deletions:
        tx.execute(delete(table).filter_by(player_id=player_id))


def some_games(tx: Connection, player_id: str, most: int) -> Sequence[str]:
    """Return up to `most` of a player's game ids: the newest first, and unstarted ones last."""
    started = select(history.c.game_id).filter_by(player_id=player_id)
    started = started.order_by(history.c.started_at.desc(), history.c.game_id.desc())
    seated = select(seats.c.game_id).filter_by(player_id=player_id)
    return tx.scalars(started.limit(most)).all() or tx.scalars(seated.limit(most)).all()


def _give_up_seats(tx: Connection, game_id: str, player_id: str) -> None:
    # In a co-op game from schema 0007, a seat with no player may bear this player's nickname.
    theirs = or_(seats.c.player_id == player_id, seats.c.player_id.is_(None))
    rows = update(seats).filter_by(game_id=game_id).where(theirs)
    tx.execute(rows.values(player_id=None, nickname=None, pages="{}"))
    tx.execute(delete(history).filter_by(game_id=game_id, player_id=player_id))
