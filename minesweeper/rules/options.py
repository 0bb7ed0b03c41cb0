"""A game's options, declared once.

The new-game form, the database, the labels, `history.csv`, `data.zip` and "New game" all follow
from this declaration. See "Adding an option" in docs/architecture.md.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, NamedTuple

from minesweeper.messages import Message
from minesweeper.rules.logic import Logic
from minesweeper.rules.size import LEVELS, Size


class BoardKind(StrEnum):
    """What a board does about guesses. Records are kept for each kind. The values are stored."""

    CLASSIC = "classic"  # Every guess carries its risk.
    FAIR = "fair"  # A guess is safe while no cell is certainly safe.
    NO_GUESS = "no-guess"  # Some cell is always certainly safe.

    @property
    def switches(self) -> dict[str, bool]:
        """The values of the switches that choose this kind, by name."""
        return {"no_guess": self is BoardKind.NO_GUESS, "fair": self is BoardKind.FAIR}

    @classmethod
    def of(cls, *, no_guess: bool, fair: bool) -> "BoardKind":
        """Return the kind that the switches choose. With both on, it is no-guess."""
        return cls.NO_GUESS if no_guess else cls.FAIR if fair else cls.CLASSIC


class Switch(NamedTuple):
    """How an option that the player turns on or off is offered and shown."""

    label: Message
    help: Message
    is_named: bool = True  # A game's description names it when it is on.
    needs_dealing: bool = False  # It is about how mines are laid, so a given board has it off.


class Choice(NamedTuple):
    """How an option with several values is offered and shown. Rooms offer it too."""

    label: Message
    help: Message
    names: Mapping[Any, Message]  # By value. A game's description names any but the default.
    needs: str  # The switch without which it has no effect.


def switch(default: bool, offer: Switch) -> Any:
    """Return the dataclass field of an on/off game option, with `offer` as its label and help.

    Games and players from before the option existed get `default`.
    """
    return field(default=default, metadata={"offer": offer})


def choice(default: str, offer: Choice) -> Any:
    """Return the dataclass field of a game option whose values are a `StrEnum`'s members.

    Games, players and rooms from before the option existed get `default`.
    """
    return field(default=default, metadata={"offer": offer})


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """All that is chosen about a game before it starts. New options go last."""

    size: Size = LEVELS["beginner"]
    lives: int = 1  # Hitting this many mines loses. Only a room sets it.
    no_guess: bool = switch(
        False,
        Switch(
            Message("No guessing"), Message("Logic alone clears the board."), needs_dealing=True
        ),
    )
    flag_win: bool = switch(
        True,
        Switch(
            Message("Flag win"), Message("Flags on exactly the mines also win."), is_named=False
        ),
    )
    logic: Logic = choice(  # noqa: RUF009
        Logic.ANY,
        Choice(
            Message("Logic"),
            Message(
                "Easy: one number at a time is enough. Medium: you must compare two numbers. "
                "Hard: two are not always enough. Any logic: the difficulty is left to chance."
            ),
            {
                Logic.ANY: Message("Any logic"),
                Logic.EASY: Message("Easy logic"),
                Logic.MEDIUM: Message("Medium logic"),
                Logic.HARD: Message("Hard logic"),
            },
            needs="no_guess",
        ),
    )
    fair: bool = switch(
        False,
        Switch(Message("Fair guesses"), Message("A guess that you are forced to make is safe.")),
    )

    def __post_init__(self) -> None:
        # From a form or from JSON, a choice comes as plain text.
        for name in CHOICES:
            object.__setattr__(self, name, type(DEFAULTS[name])(getattr(self, name)))
        # A no-guess board never forces a guess, so a game is of one kind only.
        if self.fair and self.no_guess:
            object.__setattr__(self, "fair", False)

    @property
    def kind(self) -> BoardKind:
        """The kind of board: classic, fair or no-guess."""
        return BoardKind.of(no_guess=self.no_guess, fair=self.fair)

    @property
    def offered(self) -> dict[str, Any]:
        """The value of each switch and choice, by name."""
        return {name: getattr(self, name) for name in DEFAULTS}

    @property
    def in_effect(self) -> "Options":
        """A copy for a game, in which each choice whose switch is off has its default.

        A player's own options keep such a choice, for when they turn the switch on again.
        """
        idle = {name: DEFAULTS[name] for name, it in CHOICES.items() if not getattr(self, it.needs)}
        return replace(self, **idle)

    @property
    def labels(self) -> list[Message]:
        """For a game's description: the switches that are on and `is_named`, and the choices."""
        on = [it.label for name, it in SWITCHES.items() if it.is_named and getattr(self, name)]
        return on + self.choice_labels

    @property
    def choice_labels(self) -> list[Message]:
        """The names of the choices that have an effect and are not at their default."""
        return [
            it.names[value]
            for name, it in CHOICES.items()
            if getattr(self, it.needs) and (value := getattr(self, name)) != DEFAULTS[name]
        ]

    def for_given_board(self, size: Size) -> "Options":
        """Return a copy with this size, and the options on how mines are laid (no-guess) off."""
        off: dict[str, Any] = {name: False for name, it in SWITCHES.items() if it.needs_dealing}
        return replace(self, size=size, **off).in_effect


_OFFERS = {it.name: it.metadata["offer"] for it in fields(Options) if it.metadata}
SWITCHES = {name: it for name, it in _OFFERS.items() if isinstance(it, Switch)}
CHOICES = {name: it for name, it in _OFFERS.items() if isinstance(it, Choice)}
# Of every switch and choice, in the order declared.
DEFAULTS: dict[str, Any] = {it.name: it.default for it in fields(Options) if it.metadata}
# These are offered together, as the kind of board.
KIND_SWITCHES = list(BoardKind.CLASSIC.switches)
