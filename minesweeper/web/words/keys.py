"""The current player's keys, as pages name them."""

from minesweeper.messages import Message
from minesweeper.model.keys import COMMANDS
from minesweeper.web import visitor
from minesweeper.web.words.catalogue import catalogue

_ARROWS = {"ArrowUp": "↑", "ArrowDown": "↓", "ArrowLeft": "←", "ArrowRight": "→"}


def key_label(key: str) -> str:
    """Return what a key is called in the player's language."""
    if key == "Space":
        return catalogue().pgettext("key", "Space")
    return catalogue().gettext("Enter") if key == "Enter" else _ARROWS.get(key, key)


def key_for(command: str) -> str:
    """Return the label of the player's first key for a command."""
    return key_label(visitor.settings().keys.of(command)[0])


def shortcuts_for(command: str) -> str:
    """Return the player's keys for a command, as the value of `aria-keyshortcuts`."""
    return " ".join(visitor.settings().keys.of(command))


def naming_key(message: Message, command: str) -> Message:
    """Return a message with the player's key for a command in its blank `key`."""
    return message.having(key=key_for(command))


def script_keys() -> dict[str, dict[str, str]]:
    """Return what scripts need: the command of each key, and the labels that they speak."""
    keys = visitor.settings().keys
    return {
        "commands": {key: name for name in COMMANDS for key in keys.of(name)},
        "labels": {name: key_for(name) for name in ("new_game", "pause")},
    }
