"""A puzzle as a JSON object, and back. Workers import this, so it must not import the store."""

from dataclasses import asdict
from typing import Any

from minesweeper.formats.archive import ArchiveError, Fields
from minesweeper.formats.position_code import read_puzzle_code, write_puzzle_code
from minesweeper.messages import Message
from minesweeper.model.puzzle import MOST_CELLS, Kind, Puzzle
from minesweeper.play.history.archive.game_json import GAME_ID, LONGEST_TIME, MOST_EVENTS
from minesweeper.solver import Grade, Pattern, solution


def write(puzzle: Puzzle, original_game_id: str | None) -> dict[str, Any]:
    """Return a puzzle as an object for a data.zip, naming its game by the original id."""
    values = asdict(puzzle) | {"game_id": original_game_id}
    del values["player_id"]
    return values


def read(text: str, latest: int) -> Puzzle:
    """Read and check one line of puzzles.jsonl, and return a puzzle that has no player yet.

    It names its game by the original id. Raises `ExplainedError` if the line is wrong, or was
    answered after the time `latest`.
    """
    fields = Fields.parse(text)
    kind, view = read_puzzle_code(fields.get("position", str))
    due_at = fields.number_or_none("due_at", 0, latest + LONGEST_TIME)
    # A due puzzle that has no answer would block all those that are due after it.
    if view.size.cells > MOST_CELLS or (due_at is not None and not solution(kind, view)):
        raise ArchiveError(Message("This position is not a puzzle."))
    has_game, is_answered = fields.has("game_id"), fields.has("answered_at")
    return Puzzle(
        "",
        write_puzzle_code(kind, view),
        fields.choice("pattern", list(Pattern) if kind is Kind.SAFE else [kind]),
        game_id=fields.get("game_id", str, GAME_ID.fullmatch) if has_game else None,
        move=fields.number("move", 1, MOST_EVENTS) if has_game else None,
        grade=fields.choice("grade", [Grade.BLUNDER, Grade.NEEDLESS]) if has_game else None,
        due_at=due_at,
        streak=fields.number("streak", 0, 1000),
        answered_at=fields.number_or_none("answered_at", 1, latest),
        solved=fields.flag("solved") if is_answered else None,
        took=fields.number_or_none("took", 0, 2**31 - 1),
    )
