"""What patterns, and the steps that use them, are called."""

from minesweeper.messages import Message
from minesweeper.solver import Pattern
from minesweeper.web.board.words.notes import Note

PATTERN_NAMES: dict[str, Message] = {
    Pattern.SATISFIED: Message("Satisfied number"),
    Pattern.CORNER: Message("Sure mines"),
    Pattern.ONE_ONE: Message("1-1 pattern"),
    Pattern.ONE_TWO: Message("1-2 pattern"),
    Pattern.REDUCTION: Message("Reduction"),
    Pattern.OVERLAP: Message("Shared cells"),
    Pattern.ONE_TWO_ONE: Message("1-2-1 pattern"),
    Pattern.ONE_TWO_TWO_ONE: Message("1-2-2-1 pattern"),
    Pattern.SUPPOSE: Message("Supposing"),
    Pattern.COUNT: Message("Counting the mines"),
}


def step_name(note: Note) -> Message | str:
    """Return the name of the pattern in a note's step, or "" if it has none."""
    if note.pattern and note.reduced:
        return Message("Reduced %(numbers)s", numbers=note.pattern.value)
    return PATTERN_NAMES[note.pattern] if note.pattern else ""


def step_count(note: Note) -> Message | str:
    """Return "Step 2 of 5." for a note, or "" unless it is one of several steps."""
    if note.step and note.steps > 1:
        return Message("Step %(step)s of %(steps)s.", step=note.step, steps=note.steps)
    return ""
