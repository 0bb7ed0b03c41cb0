"""Joining one device's history to another's, through a private link."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import groupby, product

from minesweeper.errors import NotFoundError
from minesweeper.messages import Message
from minesweeper.model.daily import Entry
from minesweeper.model.player import Player, Settings
from minesweeper.play import nicknames
from minesweeper.play.daily import days
from minesweeper.play.game.games import MOVED, count_left_game, lock_current
from minesweeper.play.rooms import membership
from minesweeper.runtime import clock
from minesweeper.runtime.tokens import new_token
from minesweeper.store import (
    Database,
    Transaction,
    daily,
    games,
    history,
    merge_and_delete,
    players,
)

STALE_LINK = Message(
    "This link has been replaced or never existed. Make a new one on your other device."
)


@dataclass(frozen=True)
class Losses:
    """What a visitor would give up by following a link."""

    settings: Settings | None  # Theirs, if the owner's would replace them.
    link: bool  # They have a private link, which would stop working.
    clashes: dict[Entry, Entry]  # For each daily try that is dropped, the one kept at its board.
    streak: tuple[int, int] | None  # The daily streak before and after, if it would get shorter.
    win_streak: bool  # A running win streak may get shorter, since both have played its level.


def replace_link(db: Database, player: Player, key: str) -> None:
    """Make and store a new random private link for the player, so that any old one stops working.

    If they had one, every login but the caller's `key` is signed out. Raises `NotFoundError` if
    `key` itself has been.
    """
    with db.write() as tx:
        player = lock_current(tx, player)
        # Of two devices that replace the link at once, one has just been signed out.
        if players.find_login(tx, key) is None:
            raise NotFoundError(MOVED)
        if player.link:
            players.remove_logins(tx, player.id, but=key)
        players.change(tx, player.id, link=new_token(24))


def link_for(db: Database, player_id: str) -> str | None:
    """Return the token of a player's private link, made if need be, or None for an unknown id."""
    with db.write() as tx:
        if (player := players.find(tx, player_id)) is None:
            return None
        player = lock_current(tx, player)
        players.change(tx, player.id, link=(link := player.link or new_token(24)))
    return link


def owner_of(db: Database, link: str) -> Player:
    """Return the player whose private link this is, or raise `NotFoundError`."""
    with db.read() as tx:
        owner = players.find_by_link(tx, link)
    if owner is None:
        raise NotFoundError(STALE_LINK)
    return owner


def losses(db: Database, visitor: Player, owner: Player, today: date) -> Losses:
    """Work out what a visitor would lose by being merged into a link's owner. Nothing changes."""
    with db.read() as tx:
        both = daily.entries_of(tx, visitor.id, owner.id)
        ours, theirs = (history.totals_of(tx, it.id) for it in (visitor, owner))

    def streak(of: Iterable[Entry]) -> int:
        return days.streak({entry.day for entry in of if entry.counts_as_win}, today)

    clashes = _clashes(both)
    before = max(streak(it for it in both if it.player_id == one.id) for one in (visitor, owner))
    after = streak(it for it in both if it not in clashes)
    keeps_settings = visitor.settings in (Settings(), _joint_settings(visitor, owner))
    return Losses(
        settings=None if keeps_settings else visitor.settings,
        link=visitor.link is not None,
        clashes=clashes,
        streak=(before, after) if after < before else None,
        win_streak=any(
            (a.level, a.kind) == (b.level, b.kind) and (a.streak or b.streak)
            for a, b in product(ours, theirs)
        ),
    )


def join(db: Database, key: str, owner: Player) -> None:
    """Make `key` a login of a private link's owner. Raise `NotFoundError` if the link is stale."""
    with db.write() as tx:
        players.point_login_at(tx, key, _lock_owner(tx, owner).id, clock.now())


def merge(db: Database, visitor: Player, owner: Player) -> None:
    """Merge a visitor into a private link's owner.

    Logins, rooms and daily tries move at once, keeping one try for each board. The owner's settings
    and nickname win, if they have set any. The games are queued for `MergesAndDeletions` to move.
    Raises `NotFoundError` if the link has been replaced, or either player is gone.
    """
    with db.write() as tx:
        if not players.lock(tx, owner.id, visitor.id):
            raise NotFoundError(STALE_LINK)
        # Either may have changed their settings since they were read.
        visitor, owner = lock_current(tx, visitor), _lock_owner(tx, owner)
        membership.merge_players(tx, visitor.id, owner.id)
        _merge_daily_tries(tx, visitor, owner)
        count_left_game(tx, visitor)
        merge_and_delete.add(tx, visitor.id, owner.id)
        settings, nickname = _joint_settings(visitor, owner), owner.nickname or visitor.nickname
        players.change(tx, owner.id, settings=settings, nickname=nickname)


def _lock_owner(tx: Transaction, owner: Player) -> Player:
    """Lock a link's owner and read them afresh, unless they have replaced the link meanwhile."""
    locked = lock_current(tx, owner)
    if locked.link != owner.link:
        raise NotFoundError(STALE_LINK)
    return locked


def _clashes(entries: Iterable[Entry]) -> dict[Entry, Entry]:
    """Map each try that a merge drops to the one that it keeps, where both have tried a board.

    The earlier try is kept, since it may have been a preview for the later. But a finished one is
    kept over an unfinished one, which could otherwise be won with the solution in hand.
    """
    ordered = sorted(entries, key=lambda it: (it.day, it.level, not it.over, it.created_at))
    boards = groupby(ordered, key=lambda it: (it.day, it.level))
    return {dropped: kept for _, (kept, *others) in boards for dropped in others}


def _merge_daily_tries(tx: Transaction, visitor: Player, owner: Player) -> None:
    """Keep one try at each board, and one nickname in each week: the owner's, if they have one."""
    games.lock_tries(tx, owner.id, visitor.id)
    both = daily.entries_of(tx, visitor.id, owner.id)
    for dropped, kept in _clashes(both).items():
        daily.drop(tx, dropped, kept)
    daily.hand_over(tx, visitor.id, owner.id)
    visitors, owners = (
        {days.week_of(it.day)[0]: it.nickname for it in both if it.nickname and it.player_id == one}
        for one in (visitor.id, owner.id)
    )
    for monday in visitors.keys() & owners.keys():
        name = owners[monday]
        daily.rename(tx, owner.id, days.week_of(monday), name, nicknames.key(name))


def _joint_settings(visitor: Player, owner: Player) -> Settings:
    return visitor.settings if owner.settings == Settings() else owner.settings
