"""Finding a game that a player already has, when it comes again from a file or another device."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, exists, func, or_, select, update

from minesweeper.model.game import Game
from minesweeper.rules.modes import IMPORTED
from minesweeper.store import games as stored_games
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import columns, games, history, puzzles, seats, whole_games

_OWN = history.c.player_id == bindparam("player")
_OWN_GAMES = (
    select(games.c.id).join_from(history, whole_games, history.c.game_id == games.c.id).where(_OWN)
)
ORIGINAL_ID = func.coalesce(games.c.restored_from, games.c.id)
_BY_ORIGINAL = Prepared(
    select(games.c.id).where(
        or_(games.c.id == bindparam("id"), games.c.restored_from == bindparam("id")),
        select(history.c.game_id).where(_OWN, history.c.game_id == games.c.id).exists(),
    )
)
_BY_FINGERPRINT = Prepared(_OWN_GAMES.where(history.c.fingerprint == bindparam("fingerprint")))
_BY_FACTS = Prepared(
    _OWN_GAMES.where(
        *(history.c[name] == bindparam(name) for name in ("status", "started_at")),
        *(it == bindparam(it.name) for it in columns(["clock", "width", "layout", "solved"])),
    )
)
_heirs, _restored = history.alias(), games.alias()
_OF_HEIR = exists().where(_heirs.c.player_id == bindparam("heir"))
# Every game that `find` could match. Few pass, which spares a merge from reading each game whole.
_MAY_HAVE_COPY = _OWN_GAMES.add_columns(history.c.fingerprint).where(
    history.c.game_id.in_(bindparam("ids")),
    or_(
        games.c.restored_from.is_not(None),
        exists().where(_restored.c.restored_from == games.c.id),
        _OF_HEIR.where(_heirs.c.fingerprint == history.c.fingerprint),
        _OF_HEIR.where(_heirs.c.started_at == history.c.started_at),
    ),
)


def find(tx: Connection, player_id: str, game: Game, fingerprint: int | None) -> Game | None:
    """Return the game in the player's history that is the same play as `game`, or None.

    It is sought first by the id that `game` had where it was played, then by `fingerprint` (an
    imported game's hash of its layout, moves and time) if that is given. Last, if either game is
    imported and not both are restored, a finished game matches one with the same layout, start
    time, clock and result.
    """
    found = id_of(tx, player_id, game.original_id)
    if not found and fingerprint is not None:
        rows = _BY_FINGERPRINT.run(tx, {"player": player_id, "fingerprint": fingerprint})
        found = rows[0][0] if rows else None
    return stored_games.find_any(tx, found) if found else _through_replay_file(tx, player_id, game)


def id_of(tx: Connection, player_id: str, original_id: str) -> str | None:
    """Return the id of the player's game that is, or was restored from, `original_id`, or None."""
    rows = _BY_ORIGINAL.run(tx, {"player": player_id, "id": original_id})
    return rows[0][0] if rows else None


def _through_replay_file(tx: Connection, player_id: str, game: Game) -> Game | None:
    """Match a game with the import of its replay file, by board, date, time and result."""
    if not (game.result and game.minefield.layout):
        return None
    facts = {
        "player": player_id,
        "status": game.status.value,
        "started_at": game.started_at,
        "clock": game.clock,
        "width": game.size.width,
        "layout": game.minefield.layout.counts,
        "solved": game.result.solved,
    }
    for (game_id,) in _BY_FACTS.run(tx, facts):
        other = stored_games.find_any(tx, game_id)
        # A history that had both when it was downloaded is restored with both.
        if other is None or (game.restored_from and other.restored_from):
            continue
        if _is_imported(game) or _is_imported(other):
            return other
    return None


def worth(game: Game) -> tuple[int, ...]:
    """Return a key by which the better of two records of the same play compares greater.

    A game played here beats one restored from a data.zip, which beats one imported from a replay
    file. Of two restored games, the better has its layout, then is over, then has more events. Of
    two imported ones, one that was imported here beats one that came in a data.zip.
    """
    if _is_imported(game):
        return 0, game.restored_from is None
    return (1, not game.lacks_board, game.over, game.version) if game.restored_from else (2,)


def _is_imported(game: Game) -> bool:
    return game.mode.name == IMPORTED.name


def drop(tx: Connection, copy: Game, kept: Game) -> None:
    """Delete the game `copy`, after tying the puzzles that were made from it to the game `kept`."""
    tx.execute(update(puzzles).filter_by(game_id=copy.id).values(game_id=kept.id))
    stored_games.remove(tx, [copy.id])


def keep_one_of_each(tx: Connection, player_id: str, heir: str, game_ids: Sequence[str]) -> None:
    """Delete the worse copy of each of these games that both the player and `heir` have.

    `worth` picks, and a tie keeps the heir's. The deleted copy's puzzles go to the other.
    """
    values = {"player": player_id, "heir": heir, "ids": game_ids}
    for game_id, fingerprint in tx.execute(_MAY_HAVE_COPY, values).all():
        game = stored_games.find_any(tx, game_id)
        if game and (heirs := find(tx, heir, game, fingerprint)) and heirs.id != game.id:
            drop(tx, *((heirs, game) if worth(game) > worth(heirs) else (game, heirs)))


def remove_nickname(tx: Connection, player_id: str, game_id: str) -> None:
    """Erase a player's nickname from the copies of a co-op game that teammates restored."""
    own = select(ORIGINAL_ID, seats.c.number).join_from(games, seats)
    own = own.where(games.c.id == game_id, seats.c.player_id == player_id)
    for original, number in tx.execute(own).all():
        restored = select(games.c.id).filter_by(restored_from=original)
        rows = update(seats).filter_by(number=number, player_id=None)
        tx.execute(rows.where(seats.c.game_id.in_(restored)).values(nickname=None))


def unnamed_seats(tx: Connection, game_id: str) -> Sequence[int]:
    """Return the numbers of a game's seats with no player and no nickname, as after a deletion."""
    query = select(seats.c.number).filter_by(game_id=game_id, player_id=None, nickname=None)
    return tx.scalars(query).all()
