"""What patterns and the steps of a proof are called."""

from minesweeper.explaining.notes import Note
from minesweeper.messages import Message
from minesweeper.model.puzzle import Kind
from minesweeper.solver import Pattern

# Two kinds of puzzle are listed with the patterns.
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
