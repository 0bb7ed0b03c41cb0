"""The lessons that players have finished, and their puzzles."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from sqlalchemy import ColumnElement, Connection, Exists, delete, exists, select, update

from minesweeper.model.puzzle import Puzzle
from minesweeper.rules.modes import IMPORTED
from minesweeper.store.database.engines import insert_if_new
from minesweeper.store.tables import dealt_puzzles, games, lessons, puzzles, results

# The columns that say which mistake a puzzle comes from.
_SOURCE = "game_id", "move", "grade"


def finish_lesson(tx: Connection, player_id: str, lesson: str) -> None:
    """Store that a player has finished a lesson, unless that is already stored."""
    insert_if_new(tx, lessons, player_id=player_id, lesson=lesson)


def finished_lessons(tx: Connection, player_id: str) -> set[str]:
    """Return the names of the lessons that a player has finished."""
    return set(tx.scalars(select(lessons.c.lesson).filter_by(player_id=player_id)))


def add_puzzle(tx: Connection, puzzle: Puzzle) -> None:
    """Add a puzzle, unless the player has it.

    If they have it from an imported game and this one is not from one, it is tied to this one's
    game instead, so that removing their imports leaves it.
    """
    insert_if_new(tx, puzzles, **asdict(puzzle))
    if puzzle.game_id and not tx.scalar(select(_is_imported(puzzle.game_id))):
        row = update(puzzles).filter_by(player_id=puzzle.player_id, position=puzzle.position)
        source = {name: getattr(puzzle, name) for name in _SOURCE}
        tx.execute(row.where(_is_imported(puzzles.c.game_id)).values(source))


def merge_puzzle(tx: Connection, puzzle: Puzzle) -> bool:
    """Add a puzzle from another device or a file, and return whether the player already had it.

    If they did, their own record is kept, unless only this one has an answer.
    """
    known = find_puzzle(tx, puzzle.player_id, puzzle.position)
    if known and puzzle.answered_at and not known.answered_at:
        save_puzzle(tx, puzzle)
        puzzle = known
    add_puzzle(tx, puzzle)
    return known is not None


def keep_answered(tx: Connection, game_ids: Sequence[str]) -> None:
    """Unlink answered puzzles from these games, so that they survive the games' removal."""
    answered = puzzles.c.game_id.in_(game_ids), puzzles.c.answered_at.is_not(None)
    tx.execute(update(puzzles).where(*answered).values(dict.fromkeys(_SOURCE)))


def _is_imported(game_id: str | ColumnElement[str]) -> Exists:
    return exists().where(games.c.id == game_id, games.c.mode == IMPORTED.name)


def save_puzzle(tx: Connection, puzzle: Puzzle) -> None:
    """Overwrite a player's existing record of a puzzle."""
    row = update(puzzles).filter_by(player_id=puzzle.player_id, position=puzzle.position)
    tx.execute(row.values(asdict(puzzle)))


def find_puzzle(tx: Connection, player_id: str, position: str) -> Puzzle | None:
    """Return a player's record of the puzzle with this position code, if they have one."""
    row = tx.execute(select(puzzles).filter_by(player_id=player_id, position=position)).first()
    return Puzzle(*row) if row else None


def deal(tx: Connection, player_id: str, position: str) -> None:
    """Make this a player's rated puzzle, unless they have one."""
    insert_if_new(tx, dealt_puzzles, player_id=player_id, position=position)


def dealt(tx: Connection, player_id: str) -> str | None:
    """Return the code of the rated puzzle that a player has yet to answer, if there is one."""
    return tx.scalars(select(dealt_puzzles.c.position).filter_by(player_id=player_id)).first()


def take_dealt(tx: Connection, player_id: str, position: str) -> bool:
    """Remove a player's rated puzzle if it is this one, and return whether it was."""
    row = delete(dealt_puzzles).filter_by(player_id=player_id, position=position)
    return bool(tx.execute(row).rowcount)


def due(tx: Connection, player_id: str, now: int, most: int) -> list[Puzzle]:
    """Return up to `most` of a player's puzzles that are due by `now`, the latest due first."""
    query = select(puzzles).filter_by(player_id=player_id).where(puzzles.c.due_at <= now)
    order = puzzles.c.due_at.desc(), puzzles.c.position
    return [Puzzle(*row) for row in tx.execute(query.order_by(*order).limit(most))]


def latest_answers(tx: Connection, player_id: str, pattern: str, most: int) -> list[Puzzle]:
    """Return up to `most` puzzles of a pattern that a player has answered, newest first."""
    query = select(puzzles).filter_by(player_id=player_id, pattern=pattern)
    query = query.where(puzzles.c.answered_at.is_not(None)).order_by(puzzles.c.answered_at.desc())
    return [Puzzle(*row) for row in tx.execute(query.limit(most))]


def replay_of(tx: Connection, puzzle: Puzzle) -> str | None:
    """Return the replay token of the game that a puzzle was made from, if there is one."""
    return tx.scalars(select(results.c.replay).filter_by(game_id=puzzle.game_id)).first()


def hand_some_over(tx: Connection, old_id: str, new_id: str, most: int) -> bool:
    """Move all finished lessons, the rated puzzle and up to `most` others to another player.

    Returns False if no puzzle was left to move. Of one that both have, one record is kept.
    """
    for lesson in finished_lessons(tx, old_id):
        finish_lesson(tx, new_id, lesson)
        tx.execute(delete(lessons).filter_by(player_id=old_id, lesson=lesson))
    if position := dealt(tx, old_id):
        take_dealt(tx, old_id, position)
        deal(tx, new_id, position)
    keys = tx.scalars(select(puzzles.c.position).filter_by(player_id=old_id).limit(most)).all()
    if not keys:
        return False
    chosen = puzzles.c.position.in_(keys)
    known = tx.scalars(select(puzzles.c.position).filter_by(player_id=new_id).where(chosen)).all()
    clashes = puzzles.c.player_id == old_id, puzzles.c.position.in_(known)
    for row in tx.execute(select(puzzles).where(*clashes)).all():
        merge_puzzle(tx, replace(Puzzle(*row), player_id=new_id))
    tx.execute(delete(puzzles).where(*clashes))
    tx.execute(update(puzzles).filter_by(player_id=old_id).where(chosen).values(player_id=new_id))
    return True
