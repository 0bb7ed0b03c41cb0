"""Joining sentences and the items of lists, with the punctuation of the player's language."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from gettext import NullTranslations

from minesweeper.messages import Message

COMMA = Message("%(first)s, %(second)s")
SEMICOLON = Message("%(first)s; %(second)s")
# The full-width forms of . ! and ?, each of which has its own space.
_FULL_WIDTH_STOPS = "\u3002", "\uff01", "\uff1f"


def in_a_row(sentences: Iterable[str]) -> str:
    """Join translated sentences, with a space after each that does not end in a full-width stop.

    >>> in_a_row(["One.", "Two."]), in_a_row(["一。", "二。"])
    ('One. Two.', '一。二。')
    """
    spaced = (it if it.endswith(_FULL_WIDTH_STOPS) else f"{it} " for it in sentences)
    return "".join(spaced).removesuffix(" ")


class Listed(Message):
    """The items of a list, which are joined by the language's comma, or by its `SEMICOLON`.

    >>> str(Listed(["a", "b", "c"]))
    'a, b, c'
    """

    def __init__(self, items: Iterable[Message | str], between: Message = COMMA) -> None:
        super().__init__(between.text, first="", second="")
        self.items = list(items)

    def translated(
        self, catalogue: NullTranslations, styled: Callable[[Decimal], str] = "{:,}".format
    ) -> str:
        """Return the items in the catalogue's language, joined."""
        texts = (
            it if isinstance(it, str) else it.translated(catalogue, styled) for it in self.items
        )
        return super().translated(catalogue).join(texts)
