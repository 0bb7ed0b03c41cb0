"""Clearing a deleted player's games or moving a merged player's, a few at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, insert, or_, select, update

from minesweeper.model.progress import Findings
from minesweeper.store import archive, copies, tallies
from minesweeper.store import games as stored_games
from minesweeper.store.players import NOBODY
from minesweeper.store.tables import (
    chores,
    events,
    game_states,
    games,
    history,
    players,
    rooms,
    seats,
    totals,
)


class MergeOrDeletion(NamedTuple):
    """A merged or deleted player whose games have yet to be moved or deleted."""

    player_id: str
    heir: str  # Who gets their games, or `NOBODY`.


_PENDING = select(players.c.id, players.c.merged_into).join_from(chores, players)
_HEIRS = history.alias()


def add(tx: Connection, player_id: str) -> None:
    """Store that a merged or deleted player's games have yet to be moved or deleted."""
    tx.execute(insert(chores).values(player_id=player_id))


def pending(tx: Connection) -> list[MergeOrDeletion]:
    """Return every merge and deletion that is not finished."""
    return [MergeOrDeletion(*row) for row in tx.execute(_PENDING)]


def merging_into(tx: Connection, player_id: str) -> list[str]:
    """Return the ids of the players whose games are still being moved to this one."""
    return [it.player_id for it in pending(tx) if it.heir == player_id]


def clear_some(tx: Connection, player_id: str, most_games: int, most_events: int) -> bool:
    """Take a deleted player out of up to `most_games` games. Return False if they had none left.

    A game that another player or a round under way needs stays, without their name. Any other is
    deleted. At most `most_events` events are deleted in a call, so a long game may lose only the
    end of its log, and the rest in later calls.
    """
    ids = _some_games(tx, player_id, most_games)
    stored_games.lock_all(tx, ids)
    copies.remove_nickname(tx, player_id, ids)
    needed = or_(
        exists().where(seats.c.game_id == games.c.id, seats.c.player_id != player_id),
        exists().where(rooms.c.open_round == games.c.round_id),
    )
    found = select(games.c.id, game_states.c.version, needed).join_from(games, game_states)
    for game_id, version, is_needed in tx.execute(found.where(games.c.id.in_(ids))).all():
        if is_needed:
            _give_up_seats(tx, game_id, player_id)
        elif (most_events := most_events - version) >= 0:
            tx.execute(delete(games).filter_by(id=game_id))
        else:
            left = -most_events
            tx.execute(update(game_states).filter_by(game_id=game_id).values(version=left))
            tx.execute(delete(events).where(events.c.game_id == game_id, events.c.version > left))
            break
    return bool(ids)


def finish_clearing(tx: Connection, player_id: str) -> None:
    """Delete the row of a deleted player whose games are all cleared.

    The rows of all other deleted players go too, unless their games are still to be cleared.
    """
    tx.execute(delete(players).filter_by(id=player_id))
    is_pending = exists().where(chores.c.player_id == players.c.id)
    tx.execute(delete(players).where(players.c.merged_into == NOBODY, ~is_pending))


def move_some(tx: Connection, merge: MergeOrDeletion, most_games: int) -> bool:
    """Move up to `most_games` games from a merged player to `merge.heir`; False if none is left."""
    ids = _some_games(tx, merge.player_id, most_games)
    move(tx, merge, ids)
    return bool(ids)


def move(tx: Connection, merge: MergeOrDeletion, game_ids: Sequence[str]) -> None:
    """Move these games from a merged player to `merge.heir`, with their history and Progress sums.

    Where each has a copy of the same game, the worse copy is deleted. A game that both played in
    keeps one line of history, whose review findings are cleared to be worked out again.
    """
    own = history.c.player_id == merge.player_id, history.c.game_id.in_(game_ids)
    heirs = _HEIRS.c.player_id == merge.heir
    stored_games.lock_all(tx, game_ids)
    copies.keep_one_of_each(tx, merge.player_id, merge.heir, game_ids)
    with tallies.changing(tx, game_ids):
        played_by_both = exists().where(heirs, _HEIRS.c.game_id == history.c.game_id)
        if shared := tx.scalars(select(history.c.game_id).where(*own, played_by_both)).all():
            # One line stays, and its findings are worked out again from the moves of both seats.
            lines = history.c.game_id.in_(shared)
            tx.execute(delete(history).filter_by(player_id=merge.player_id).where(lines))
            kept = update(history).filter_by(player_id=merge.heir).where(lines)
            tx.execute(kept.values(dict.fromkeys(Findings._fields)))
        for table in history, seats:
            rows = update(table).filter_by(player_id=merge.player_id)
            tx.execute(rows.where(table.c.game_id.in_(game_ids)).values(player_id=merge.heir))


def finish_moving(tx: Connection, merge: MergeOrDeletion) -> None:
    """Mark a merge as finished, once its games have moved to `merge.heir`.

    The heir gets the days of restored daily wins, and the merged player's game counts are deleted.
    """
    archive.hand_days_over(tx, merge.player_id, merge.heir)
    for table in totals, chores:
        tx.execute(delete(table).filter_by(player_id=merge.player_id))


def _some_games(tx: Connection, player_id: str, most: int) -> Sequence[str]:
    """Return a few of a player's game ids: the newest first, and unstarted ones last."""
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
