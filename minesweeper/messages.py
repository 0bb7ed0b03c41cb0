"""Words for a player, as data: English text and its values, which `web` puts into a language.

Babel finds the text of every `Message` and `Plural`, so it must be a literal and a whole sentence
or name. A value may itself be a message.
"""

from collections.abc import Callable
from copy import copy
from decimal import Decimal
from gettext import NullTranslations

ENGLISH = NullTranslations()


class Figure(Decimal):
    """A number in a message that is written with the language's thousands and decimal marks."""


class Message:
    """An English text with named blanks, and their values. It is translated when it is shown.

    >>> str(Message("Line %(line)s is too long.", line=3))
    'Line 3 is too long.'
    >>> str(Message("At most %(most)s.", most=Figure(50_000)))
    'At most 50,000.'
    """

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def __str__(self) -> str:
        return self.translated(ENGLISH)

    def __repr__(self) -> str:
        return f"<Message {str(self)!r}>"

    def having(self, **values: object) -> "Message":
        """Return a copy with these values for its blanks, and the others as they are."""
        filled = copy(self)
        filled.values = self.values | values
        return filled

    def translated(
        self, catalogue: NullTranslations, styled: Callable[[Decimal], str] = "{:,}".format
    ) -> str:
        """Return the text in the catalogue's language, with its blanks filled in.

        `styled` writes each value that is a `Figure`.
        """

        def written(value: object) -> object:
            if isinstance(value, Message):
                return value.translated(catalogue, styled)
            return styled(value) if isinstance(value, Figure) else value

        return self.pattern(catalogue) % {name: written(it) for name, it in self.values.items()}

    def pattern(self, catalogue: NullTranslations) -> str:
        """Return the translated text, with its blanks not yet filled in."""
        return catalogue.gettext(self.text)


class Plural(Message):
    """A message whose form depends on a count, which its text may name as `num`.

    >>> str(Plural("%(num)s mine left.", "%(num)s mines left.", 2))
    '2 mines left.'
    """

    def __init__(self, one: str, several: str, count: int, /, **values: object) -> None:
        super().__init__(one, **{"num": count} | values)
        self.several, self.count = several, count

    def pattern(self, catalogue: NullTranslations) -> str:
        """Return the translated form that suits the count, with its blanks not yet filled in."""
        return catalogue.ngettext(self.text, self.several, self.count)


class ExplainedError(Exception):
    """An error whose `message` tells a player the cause. `str()` gives it in English."""

    def __init__(self, message: Message | str = "") -> None:
        super().__init__(str(message))
        self.message = message


def bare_percent(chance: float) -> str:
    """Write a chance from 0 to 1 as a whole percentage with no sign, or as "<1" or ">99"."""
    if 0 < chance < 0.01:
        return "<1"
    if 0.99 < chance < 1:
        return ">99"
    return str(round(100 * chance))
