"""A game's options, declared once.

The new-game form, the database, the labels, `history.csv`, `data.zip` and "Play again" all follow
from this declaration. See "Adding an option" in docs/architecture.md.
"""

from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from minesweeper.messages import Message
from minesweeper.rules.size import LEVELS, Size


class Switch(NamedTuple):
    """How an option that the player turns on or off is offered and shown."""

    label: Message
    help: Message
    is_named: bool = True  # A game's description names it when it is on.
    needs_dealing: bool = False  # It is about how mines are laid, so a given board has it off.


def switch(default: bool, offer: Switch) -> Any:
    """Return the dataclass field of an on/off game option, with `offer` as its label and help.

    Games and players from before the option existed get `default`.
    """
    return field(default=default, metadata={"switch": offer})


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """All that is chosen about a game before it starts. New switches go last."""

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

    @property
    def switches(self) -> dict[str, bool]:
        """Whether each on/off option, such as no_guess, is on, by name."""
        return {name: getattr(self, name) for name in SWITCHES}

    @property
    def labels(self) -> list[Message]:
        """The labels of the switches that are on and have `is_named`, for a game's description."""
        return [it.label for name, it in SWITCHES.items() if it.is_named and getattr(self, name)]

    def for_given_board(self, size: Size) -> "Options":
        """Return a copy with this size, and the options on how mines are laid (no-guess) off."""
        off: dict[str, Any] = {name: False for name, it in SWITCHES.items() if it.needs_dealing}
        return replace(self, size=size, **off)


SWITCHES: dict[str, Switch] = {
    it.name: it.metadata["switch"] for it in fields(Options) if it.metadata
}
