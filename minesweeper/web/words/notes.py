"""Writing out a note on a board, in the player's language."""

from typing import Any

from markupsafe import Markup, escape

from minesweeper.explaining.notes import Chip, Chips, Note
from minesweeper.messages import Message
from minesweeper.web.words.catalogue import catalogue, say
from minesweeper.web.words.joining import in_a_row


def as_text(note: Note) -> str:
    """Return a note's sentences as plain text."""
    return in_a_row(map(say, note.sentences))


def as_html(note: Note) -> Markup:
    """Return a note's sentences as HTML with coloured chips."""
    return Markup(in_a_row(map(_sentence, note.sentences)))


def _sentence(message: Message) -> Markup:
    values = {name: _value(it) for name, it in message.values.items()}
    return escape(message.pattern(catalogue())) % values


def _value(it: object) -> Any:
    if isinstance(it, Chip):
        return Markup('<b data-clue="{}">{}</b>').format(it.letter, say(it))
    if isinstance(it, Chips):
        return Markup(" ").join(map(_value, it.parts))
    return say(it) if isinstance(it, Message) else it
