"""A note: sentences about a board, with marks on the cells that they mention."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from gettext import NullTranslations

from minesweeper.messages import Message
from minesweeper.rules.size import Cell
from minesweeper.solver import Pattern


class Mark(StrEnum):
    """How a note highlights a cell. The value is the cell's `data-mark`."""

    CLUE = "clue"  # A number that the note talks about.
    FAILS = "fails"  # A number that cannot be satisfied.
    SHARED = "shared"  # A cell that two numbers share, or that a sum includes.
    # What this step proves.
    SAFE = "safe"
    MINE = "mine"
    # What this step relies on.
    KNOWN_SAFE = "known-safe"
    KNOWN_MINE = "known-mine"
    # What other steps have proved.
    EARLIER_SAFE = "earlier-safe"
    EARLIER_MINE = "earlier-mine"
    # What would follow from a supposition.
    IF_SAFE = "if-safe"
    IF_MINE = "if-mine"
    UNPROVED = "unproved"  # A flag that the proof does not rely on.
    GUESS = "guess"  # The best guess.
    SAFER = "safer"  # The lowest risk, where that is not the best guess.
    WRONG_FLAG = "wrong"
    PLAYED = "played"  # The next move of a replay.
    TRIED = "tried"  # The player's choice in a lesson or a puzzle.
    START = "start"


class _Untranslated(Message):
    """A message whose text is only blanks, and so the same in every language."""

    def pattern(self, catalogue: NullTranslations) -> str:
        """Return the text as it is."""
        return self.text


class Chip(_Untranslated):
    """A number or letter in a sentence, coloured like the cell that has the same `letter`."""

    def __init__(self, text: Message | str, letter: str = "") -> None:
        super().__init__("%(text)s", text=text)
        self.letter = letter


class Chips(_Untranslated):
    """A formula in a sentence, made of chips and plain text with spaces between them."""

    def __init__(self, parts: Sequence[Chip | str]) -> None:
        named = {f"part{n}": it for n, it in enumerate(parts)}
        super().__init__(" ".join(f"%({name})s" for name in named), **named)
        self.parts = parts


@dataclass(frozen=True)
class Note:
    """Sentences about a position, with the marks and letters to draw on its cells."""

    sentences: Sequence[Message] = ()
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    letters: Mapping[Cell, str] = field(default_factory=dict)
    # For a step of a proof: its number from 1, the number of steps, and its pattern.
    step: int = 0
    steps: int = 0
    pattern: Pattern | None = None
    reduced: bool = False  # The pattern shows only once known mines are taken off.

    def append(self, sentence: Message) -> "Note":
        """Return a copy with one more sentence at the end."""
        return replace(self, sentences=[*self.sentences, sentence])

    def prepend(self, sentence: Message) -> "Note":
        """Return a copy with one more sentence at the start."""
        return replace(self, sentences=[sentence, *self.sentences])

    def prepend_at_last_step(self, sentence: Message) -> "Note":
        """Return a copy that starts with `sentence`, or the note itself if later steps follow."""
        return self.prepend(sentence) if self.step == self.steps else self

    def marking(self, mark: Mark, cells: Iterable[Cell]) -> "Note":
        """Return a copy with `mark` on those of the cells that have no mark yet."""
        return replace(self, marks={**dict.fromkeys(cells, mark), **self.marks})


NO_NOTE = Note()
