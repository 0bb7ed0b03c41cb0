"""What a nickname may be, and when two are the same."""

import unicodedata
from collections.abc import Iterable

from minesweeper.messages import ExplainedError, Message

LONGEST = 24
# Invisible, but part of how Persian, Indic scripts and emoji are spelt.
JOINERS = "\u200c\u200d"
# Fillers and blank patterns, which Unicode counts as letters or symbols but which are invisible.
BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442\U00016fe4")
# Combining marks that are invisible, such as variation selectors.
UNSEEN_MARKS = frozenset(
    map(chr, [0x34F, 0x17B4, 0x17B5, *range(0x180B, 0x1810), *range(0xFE00, 0xFE10)])
) | frozenset(map(chr, range(0xE0100, 0xE01F0)))


class NicknameError(ExplainedError, ValueError):
    """A nickname is not allowed, or is taken. The message tells the player why."""


TAKEN = Message("Someone here already has that nickname. Choose another.")


def tidy(text: str) -> str:
    """Return text in Unicode's composed form, with its spaces trimmed and collapsed."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def clean(text: str) -> str:
    """Return a tidied nickname. Raise `NicknameError` if it is empty, too long or invisible."""
    nickname = tidy(text)
    if not 1 <= len(nickname) <= LONGEST:
        raise NicknameError(Message("A nickname has 1 to %(most)s characters.", most=LONGEST))
    kinds = {unicodedata.category(char) for char in nickname if char not in JOINERS}
    hidden = kinds & {"Cc", "Cf", "Cs"} or BLANKS.intersection(nickname)
    if hidden or not any(kind[0] in "LNPS" for kind in kinds):
        raise NicknameError(Message("A nickname is made of visible characters."))
    return nickname


def key(nickname: str) -> str:
    """Return a key for comparing nicknames, ignoring case, width, spaces and invisible marks."""
    folded = unicodedata.normalize("NFKC", nickname).casefold()
    return "".join(it for it in folded if it not in f" {JOINERS}" and it not in UNSEEN_MARKS)


def check_free(nickname: str, others: Iterable[str]) -> None:
    """Raise `NicknameError` if a nickname has the same `key` as one of the others."""
    if key(nickname) in map(key, others):
        raise NicknameError(TAKEN)
