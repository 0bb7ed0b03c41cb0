"""Joining one device's history to another's, through a private link."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo

from minesweeper.messages import Message
from minesweeper.model.daily import Entry
from minesweeper.model.player import Player, Settings
from minesweeper.play import days, entries
from minesweeper.play.entries import Clash
from minesweeper.play.errors import NotFoundError
from minesweeper.play.tokens import new_token
from minesweeper.store import Database, chores, daily, games, players, rooms

STALE_LINK = Message(
    "This link has been replaced or never existed. Make a new one on your other device."
)


@dataclass(frozen=True)
class Losses:
    """What a visitor would give up by following a link."""

    settings: Settings | None  # Theirs, if the owner's would replace them.
    link: bool  # They have a private link, which would stop working.
    clashes: list[Clash]
    streak: tuple[int, int] | None  # The longer daily streak of the two, and the shorter joint one.


def replace_link(db: Database, player: Player) -> None:
    with db.write() as tx:
        players.change(tx, player.id, link=new_token(24))


def owner_of(db: Database, link: str) -> Player:
    with db.read() as tx:
        owner = players.find_by_link(tx, link)
    if owner is None:
        raise NotFoundError(STALE_LINK)
    return owner


def losses(db: Database, visitor: Player, owner: Player, zone: tzinfo) -> Losses:
    with db.read() as tx:
        both, today = daily.entries_of(tx, visitor.id, owner.id), days.today(tx, zone).day

    def streak(of: Iterable[Entry]) -> int:
        return entries.streak({entry.day for entry in of if entry.counts_as_win}, today)

    clashes = entries.clashes(both)
    dropped = {clash.dropped for clash in clashes}
    before = max(streak(it for it in both if it.player_id == one.id) for one in (visitor, owner))
    after = streak(it for it in both if it not in dropped)
    keeps_settings = visitor.settings in (Settings(), _joint_settings(visitor, owner))
    return Losses(
        settings=None if keeps_settings else visitor.settings,
        link=visitor.link is not None,
        clashes=clashes,
        streak=(before, after) if after < before else None,
    )


def follow(db: Database, visitor: Player | None, link: str) -> Player:
    """Become the link's owner, who gains every game that the visitor had. A chore moves them."""
    owner = owner_of(db, link)
    if visitor is None or visitor.id == owner.id:
        return owner
    with db.write() as tx:
        if not players.lock(tx, owner.id, visitor.id):
            raise NotFoundError(STALE_LINK)
        games.lock_tries(tx, owner.id, visitor.id)
        for clash in entries.clashes(daily.entries_of(tx, visitor.id, owner.id)):
            daily.drop(tx, clash.dropped)
            if clash.dropped.removed:
                daily.unrank_entry(tx, clash.kept)
        daily.hand_over(tx, visitor.id, owner.id)
        rooms.hand_over(tx, visitor.id, owner.id)
        chores.add(tx, visitor.id)
        players.forward(tx, visitor.id, owner.id)
        settings, nickname = _joint_settings(visitor, owner), owner.nickname or visitor.nickname
        players.change(tx, owner.id, settings=settings, nickname=nickname)
    return owner


def _joint_settings(visitor: Player, owner: Player) -> Settings:
    return visitor.settings if owner.settings == Settings() else owner.settings
