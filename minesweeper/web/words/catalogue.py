"""Choosing the translations for a request, by the player's language and theme."""

from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale, negotiate_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from flask import has_request_context
from werkzeug.http import parse_accept_header

from minesweeper.messages import ENGLISH, Message
from minesweeper.model.player import Settings
from minesweeper.web import current, visitor

FOLDER = Path(__file__).parents[2] / "translations"
# By the code that names each file. Our English is British, and so are its dates.
LANGUAGES = {path.stem: Locale.parse(path.stem) for path in sorted(FOLDER.glob("*.po"))} | {
    "en": Locale("en", "GB")
}
SPACE = "space"


def language() -> str:
    """Return the code of the player's or else the browser's language, or "en" with no request."""
    return _language(visitor.settings()) if has_request_context() else "en"


def _language(settings: Settings) -> str:
    chosen = settings.language
    if chosen in LANGUAGES:
        return chosen
    return _best(current.request().environ.get("HTTP_ACCEPT_LANGUAGE"))


def locale() -> Locale:
    """Return Babel's locale for the request's language, to format numbers and dates with."""
    return LANGUAGES[language()]


def catalogue() -> NullTranslations:
    """Return the translations for the request's language, in Space wording for that theme."""
    settings = visitor.settings()
    code, in_space = _language(settings) if has_request_context() else "en", settings.theme == SPACE
    return ENGLISH if code == "en" and not in_space else _compiled(code, in_space)


def say(message: Message | str) -> str:
    """Return a message translated for the player who is asking. Plain text is left as it is."""
    if isinstance(message, str):
        return message
    return message.translated(catalogue(), lambda it: format_decimal(it, locale=locale()))


@lru_cache(maxsize=256)
def _best(accepted: str | None) -> str:
    """Return the code of our language that best suits an Accept-Language header."""
    ranked = sorted(parse_accept_header(accepted), key=lambda it: -it[1])
    wanted = [tag.lower().replace("-", "_") for tag, quality in ranked if quality]
    codes = {code.lower(): code for code in LANGUAGES}
    return codes[negotiate_locale(wanted, codes, aliases={}) or "en"]


@cache
def _compiled(code: str, in_space: bool) -> NullTranslations:
    """Compile a language's .po file in memory, with the Space theme's wording if `in_space`."""
    with (FOLDER / f"{code}.po").open("rb") as source:
        messages = read_po(source)
    for renamed in [it for it in messages if in_space and it.context == SPACE and it.string]:
        messages.delete(renamed.id)
        messages.add(renamed.id, renamed.string)
    binary = BytesIO()
    write_mo(binary, messages)
    return GNUTranslations(BytesIO(binary.getvalue()))
