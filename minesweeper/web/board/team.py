"""How the players at a shared board are told apart: by a colour, a letter and a name."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from minesweeper.messages import Message
from minesweeper.model.seat import Seat
from minesweeper.web.words.catalogue import say

COLOURS = 12
UNNAMED = Message("No nickname")


class Badge(NamedTuple):
    colour: int
    letter: str
    nickname: str


def badges(seats: Iterable[Seat]) -> dict[int, Badge]:
    """By seat."""
    return _badges(tuple(seat.nickname or say(UNNAMED) for seat in seats))


@lru_cache(maxsize=256)
def _badges(nicknames: tuple[str, ...]) -> dict[int, Badge]:
    found: dict[int, Badge] = {}
    for seat, nickname in enumerate(nicknames):
        taken = {badge.letter for badge in found.values()}
        choices = chain((it for it in nickname.upper() if it.isalpha()), map(str, count(1)))
        found[seat] = Badge(seat % COLOURS, next(it for it in choices if it not in taken), nickname)
    return found
