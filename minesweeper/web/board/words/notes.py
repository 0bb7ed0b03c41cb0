"""Words about a board, with the cells that they speak of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from markupsafe import Markup, escape

from minesweeper.messages import Message
from minesweeper.rules.size import Cell
from minesweeper.solver import Pattern
from minesweeper.web.words.catalogue import catalogue, say


class Mark(StrEnum):
    CLUE = "clue"
    FAILS = "fails"  # A number that cannot be satisfied.
    SHARED = "shared"
    # What this step proves.
    SAFE = "safe"
    MINE = "mine"
    # What it counts on.
    KNOWN_SAFE = "known-safe"
    KNOWN_MINE = "known-mine"
    # What other steps have proved.
    EARLIER_SAFE = "earlier-safe"
    EARLIER_MINE = "earlier-mine"
    # What is only so under a supposition.
    IF_SAFE = "if-safe"
    IF_MINE = "if-mine"
    UNPROVED = "unproved"  # A flag.
    GUESS = "guess"
    SAFER = "safer"
    WRONG_FLAG = "wrong"
    PLAYED = "played"
    TRIED = "tried"  # In a lesson or a puzzle.
    START = "start"


@dataclass(frozen=True)
class Chip:
    """A value in a sentence that is coloured like its cell."""

    text: str
    letter: str = ""

    def __str__(self) -> str:
        return self.text

    def __html__(self) -> str:
        return Markup('<b data-clue="{}">{}</b>').format(self.letter, self.text)


@dataclass(frozen=True)
class Chips:
    """A formula."""

    parts: Sequence[Chip | str]

    def __str__(self) -> str:
        return " ".join(map(str, self.parts))

    def __html__(self) -> str:
        return Markup(" ").join(self.parts)


@dataclass(frozen=True)
class Note:
    sentences: Sequence[Message] = ()
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    letters: Mapping[Cell, str] = field(default_factory=dict)
    # For a step of a proof: its number from 1, how many there are, and what it is called.
    step: int = 0
    steps: int = 0
    pattern: Pattern | None = None
    reduced: bool = False

    @property
    def text(self) -> str:
        return " ".join(map(say, self.sentences))

    @property
    def html(self) -> Markup:
        return Markup(" ").join(map(_as_html, self.sentences))

    def after(self, *sentences: Message) -> "Note":
        return replace(self, sentences=[*sentences, *self.sentences])

    def summed_up(self, *sentences: Message) -> "Note":
        """With words about the whole proof, which only its answer has room for."""
        return self.after(*sentences) if self.step == self.steps else self

    def before(self, *sentences: Message) -> "Note":
        return replace(self, sentences=[*self.sentences, *sentences])

    def marking(self, mark: Mark, cells: Iterable[Cell]) -> "Note":
        """With more marks, on cells that have none."""
        return replace(self, marks={**dict.fromkeys(cells, mark), **self.marks})


NO_NOTE = Note()


def _as_html(message: Message) -> Markup:
    values = {
        name: say(it) if isinstance(it, Message) else it for name, it in message.values.items()
    }
    return escape(message.pattern(catalogue())) % values
