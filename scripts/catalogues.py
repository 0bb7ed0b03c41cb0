"""Bring every catalogue in step with the source: python scripts/catalogues.py [NEW_LANGUAGE...]"""

import re
import sys
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

TOP = Path(__file__).parents[1]
FOLDER = TOP / "minesweeper/translations"
SOURCES = ("minesweeper", "**.py", "python"), ("templates", "**.html", "jinja2")
KEYWORDS = DEFAULT_KEYWORDS | {"Message": None, "Plural": (1, 2)}
KEYWORDS |= {"refusal": None, "plural_refusal": (1, 2)}  # Of a line in a board's text.
# ".mine" is a kind of file, and "(mines)" a blank.
MINE = re.compile(r"(?<![.(])\bmines?\b", re.IGNORECASE)
HEADER = "# Entries with the context “space” are for the theme in which mines are black holes."


@cache
def extracted() -> list[tuple[str | tuple[str, ...], str | None, str]]:
    """Return each use of a message: its text or its singular and plural, its context, its file."""
    return [
        (message, context, f"{folder}/{name}")
        for folder, pattern, method in SOURCES
        for name, _, message, _, context in extract_from_dir(
            TOP / folder, [(pattern, method)], {pattern: {"silent": "false"}}, KEYWORDS
        )
    ]


def template(language: str) -> Catalog:
    """Return the messages that a language must translate. English needs only the Space theme's."""
    wanted = Catalog()
    for message, context, path in extracted():
        if language != "en":
            wanted.add(message, context=context, locations=[(path, 0)])
        if MINE.search(str(message)):
            wanted.add(message, context="space")
    return wanted


def read(language: str) -> Catalog:
    """Return the language's catalogue, from its .po file."""
    with (FOLDER / f"{language}.po").open("rb") as source:
        return read_po(source)


def blank(language: str) -> Catalog:
    """Return an empty catalogue for a new language."""
    # Babel would fill these with sample names and addresses.
    nobody = dict.fromkeys(["last_translator", "language_team", "msgid_bugs_address"], "none")
    about = {"header_comment": HEADER, "project": "Minesweeper", "version": "1"}
    return Catalog(language, revision_date=datetime.now(UTC), fuzzy=False, **nobody, **about)


def is_translated(message: Message) -> bool:
    """Return whether every form of the message has a translation that is not marked fuzzy."""
    return not message.fuzzy and all(message.string if message.pluralizable else [message.string])


def update(language: str) -> None:
    """Add new messages to the language's .po file, drop old ones, and print how many are left."""
    path = FOLDER / f"{language}.po"
    catalogue = read(language) if path.exists() else blank(language)
    catalogue.update(template(language), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as target:
        write_po(target, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    left = sum(not is_translated(it) for it in catalogue if it.id)
    print(f"{path.relative_to(TOP)}: {left} to translate")


if __name__ == "__main__":
    for code in sorted({*sys.argv[1:], *(path.stem for path in FOLDER.glob("*.po"))}):
        update(code)
