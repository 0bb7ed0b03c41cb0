"""Bots as members of a room, and keeping people from passing as one."""

import re

from minesweeper.errors import RefusedError
from minesweeper.messages import Message
from minesweeper.model.room import Member, Role, Room
from minesweeper.play import nicknames
from minesweeper.play.nicknames import NicknameError
from minesweeper.play.rooms import membership
from minesweeper.rules.size import Size
from minesweeper.solver.racer import STRONGEST, WEAKEST
from minesweeper.store import Transaction

MOST_BOTS = 10
# The bots' boards have at most so many cells in all. One bot takes 2 s to play the largest board,
# and the host waits for all of them.
MOST_CELLS = 25_000
# The ratings that a host is offered. Any between the first and the last works.
STRENGTHS = range(WEAKEST, STRONGEST + 1, 300)
NO_SUCH_RATING = Message(
    "A bot’s rating is a whole number from %(least)s to %(most)s.", least=WEAKEST, most=STRONGEST
)

# The word for a bot in each language, also in letters that look alike, as a name's first word.
_LIKE_A_BOT = re.compile(r"[\W_]*([bвбβ][o0оο][tтτ](?![^\W\d_])|机器人|機器人)|.*🤖")  # noqa: RUF001


def add(tx: Transaction, room: Room, rating: int) -> None:
    """Store a bot of this rating in a locked room. It plays from the next round.

    Raises `RefusedError` for a rating that no bot has, or if the room is for co-op or has as many
    bots as it takes. The caller saves the room.
    """
    if not WEAKEST <= rating <= STRONGEST:
        raise RefusedError(NO_SUCH_RATING)
    if not room.options.is_race:
        raise RefusedError(Message("Bots play only in races."))
    if refusal := too_many(len(room.bots) + 1, room.options.size):
        raise RefusedError(refusal)
    if member := removed(room, rating):
        membership.set_role(tx, room, member, Role.PLAYER)
    else:
        # Pages show a name in the player's language instead.
        member = Member(room.next_member, None, f"Bot {rating}", Role.PLAYER, 0, bot=rating)
        membership.add(tx, room, member)


def too_many(count: int, size: Size) -> Message | None:
    """Return why so many bots cannot race on a board of this size, or None if they can."""
    if count > (most := MOST_CELLS // size.cells) and most < MOST_BOTS:
        return Message("On a board this large, a room takes up to %(most)s bots.", most=most)
    if count > MOST_BOTS:
        return Message("A room takes up to %(most)s bots.", most=MOST_BOTS)
    return None


def removed(room: Room, rating: int) -> Member | None:
    """Return a bot of this rating that the room once had, or None."""
    return next((it for it in room.members if it.bot == rating and not it.is_in), None)


def passes_for_a_bot(nickname: str) -> bool:
    """Return whether a nickname begins with the word for a bot, or has a robot's picture."""
    return bool(_LIKE_A_BOT.match(" ".join(map(nicknames.key, nickname.split()))))


def clean_nickname(text: str) -> str:
    """Return a person's tidied nickname for a room. Raise `NicknameError` if it is not allowed.

    Besides what `nicknames.clean` refuses, that is one which would pass for a bot's.
    """
    nickname = nicknames.clean(text)
    if passes_for_a_bot(nickname):
        raise NicknameError(Message("That nickname looks like a bot’s. Choose another."))
    return nickname
