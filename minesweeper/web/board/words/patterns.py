"""Where a pattern can be learnt."""

from flask import url_for

from minesweeper.explaining.notes import Note
from minesweeper.play.coach.course import lesson_on
from minesweeper.solver import PUZZLE_PATTERNS, Pattern


def lesson_url(note: Note) -> str:
    """Return the address of the lesson on a note's pattern. The note must have a pattern."""
    assert note.pattern
    return url_for("lessons.lesson", name=lesson_on(note.pattern, reduced=note.reduced).name)


def pattern_lesson_url(pattern: Pattern) -> str:
    """Return the address of the lesson that teaches a pattern."""
    return url_for("lessons.lesson", name=lesson_on(pattern).name)


def practice_url(pattern: str) -> str:
    """Return the address of a pattern's puzzles, or of its lesson if it has no puzzles."""
    if pattern in PUZZLE_PATTERNS:
        return url_for("puzzles.next_puzzle", pattern=pattern)
    return pattern_lesson_url(Pattern(pattern))
