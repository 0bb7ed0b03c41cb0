"""What patterns and their steps are called, and where a pattern can be learnt."""

from flask import url_for

from minesweeper.messages import Message
from minesweeper.model.puzzle import Kind
from minesweeper.play.coach.course import lesson_on
from minesweeper.solver import PUZZLE_PATTERNS, Pattern
from minesweeper.web.board.words.notes import Note

# A pattern is called what its lesson is. One has no lesson of its own, and two kinds of puzzle
# are listed with the patterns.
PATTERN_NAMES: dict[str, Message] = {pattern: lesson_on(pattern).title for pattern in Pattern} | {
    Pattern.OVERLAP: Message("Shared cells"),
    Kind.GUESS: Message("The best guess"),
    Kind.CLICKS: Message("The fewest clicks"),
}


def step_name(note: Note) -> Message | str:
    """Return a note's pattern's name, such as "1-2 pattern" or "Reduced 1-2", or "" if none."""
    if note.pattern and note.reduced:
        return Message("Reduced %(numbers)s", numbers=note.pattern.value)
    return PATTERN_NAMES[note.pattern] if note.pattern else ""


def step_count(note: Note) -> Message | str:
    """Return "Step 2 of 5." for a note, or "" unless it is one of several steps."""
    if note.step and note.steps > 1:
        return Message("Step %(step)s of %(steps)s.", step=note.step, steps=note.steps)
    return ""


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
