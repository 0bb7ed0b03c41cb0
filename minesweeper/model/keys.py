"""The keys that a player can rebind."""

from dataclasses import dataclass, field, fields
from string import ascii_uppercase
from typing import Any, NamedTuple

from minesweeper.messages import ExplainedError, Message

# Keys are named as in `aria-keyshortcuts`. Letters and Space are on every layout, and stay the
# same key with Shift, which changes what some commands do.
BINDABLE = (*ascii_uppercase, "Space")
NO_KEY = ""


class KeyConflictError(ExplainedError):
    """Two commands have the same key."""


class Command(NamedTuple):
    """Something that a key does."""

    label: Message
    fixed_key: str = NO_KEY  # This key does it too, whatever the player binds.

    @property
    def choices(self) -> tuple[str, ...]:
        """The keys that it can be bound to. With a fixed key, it can do without another."""
        return (NO_KEY, *BINDABLE) if self.fixed_key else BINDABLE


def _bound(default: str, label: Message, fixed_key: str = NO_KEY) -> Any:
    return field(default=default, metadata={"command": Command(label, fixed_key)})


@dataclass(frozen=True, slots=True)
class Keys:
    """The key that a player has bound to each command."""

    reveal: str = _bound("Space", Message("Reveal"), "Enter")
    flag: str = _bound("F", Message("Flag or unflag"))
    new_game: str = _bound("N", Message("New game"), "F2")
    pause: str = _bound("P", Message("Pause"))
    hint: str = _bound("H", Message("Hint"))
    odds: str = _bound("O", Message("Odds"))
    up: str = _bound(NO_KEY, Message("Move up"), "ArrowUp")
    down: str = _bound(NO_KEY, Message("Move down"), "ArrowDown")
    left: str = _bound(NO_KEY, Message("Move left"), "ArrowLeft")
    right: str = _bound(NO_KEY, Message("Move right"), "ArrowRight")
    read_around: str = _bound("A", Message("Read out the cells around"))
    read_panel: str = _bound("S", Message("Read out the counter and the clock"))
    next_number: str = _bound("J", Message("Jump to the next number"))
    next_mark: str = _bound("M", Message("Jump to the next marked cell"))
    play_replay: str = _bound("K", Message("Play or stop a replay"))

    def of(self, command: str) -> list[str]:
        """Return the keys that give a command: the bound one, then the fixed one."""
        return list(filter(None, [getattr(self, command), COMMANDS[command].fixed_key]))

    def check(self) -> None:
        """Raise `KeyConflictError`, naming both commands, if two have the same key."""
        owners: dict[str, Command] = {}
        for name, command in COMMANDS.items():
            key = getattr(self, name)
            if key and owners.setdefault(key, command) is not command:
                raise KeyConflictError(
                    CONFLICT.having(first=owners[key].label, second=command.label)
                )


COMMANDS: dict[str, Command] = {it.name: it.metadata["command"] for it in fields(Keys)}
CONFLICT = Message("“%(first)s” and “%(second)s” have the same key. Change one of them.")
