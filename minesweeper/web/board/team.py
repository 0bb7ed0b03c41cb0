"""How the players at a shared board are told apart: by a colour, a letter and a name."""

from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from minesweeper.messages import Message
from minesweeper.model.game import Seat
from minesweeper.web.words.catalogue import say

COLOURS = 12
UNNAMED = Message("No nickname")
REMOVED = Message("Removed player")
NO_LETTER = "\N{EN DASH}"


class Badge(NamedTuple):
    """What marks one player's flags and moves on a shared board."""

    colour: int
    letter: str
    nickname: str


def badges(seats: Iterable[Seat]) -> dict[int, Badge]:
    """Return a badge (colour, letter, nickname) for each player at a board, by index in `seats`.

    The letter is the nickname's first that no earlier badge has, or failing that a number. A
    player whose nickname has been erased gets a dash in place of a letter.
    """
    found: dict[int, Badge] = {}
    for number, seat in enumerate(seats):
        nickname = seat.nickname or say(REMOVED if seat.vacated else UNNAMED)
        taken = {badge.letter for badge in found.values()}
        own = filter(str.isalpha, nickname.upper()) if seat.nickname else [NO_LETTER]
        choices = chain(own, map(str, count(1)))
        letter = next(it for it in choices if it not in taken)
        found[number] = Badge(number % COLOURS, letter, nickname)
    return found
