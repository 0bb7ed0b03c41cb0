"""Players without accounts: making one, settings, moving to another device, and leaving."""

from minesweeper.model.history import Filter
from minesweeper.model.player import Player, Settings
from minesweeper.play import clock, records
from minesweeper.play.errors import NotFoundError
from minesweeper.play.tokens import new_token
from minesweeper.store import Database, daily, games, history, players, tallies

STALE_LINK = "This link has been replaced or never existed. Make a new one on your other device."


def create(db: Database) -> Player:
    with db.write() as tx:
        return players.add(tx, new_token(16), clock.now())


def find(db: Database, player_id: str) -> Player | None:
    with db.read() as tx:
        return players.find(tx, player_id)


def save_settings(db: Database, player: Player, settings: Settings) -> None:
    with db.write() as tx:
        players.change(tx, player.id, settings=settings)


def replace_link(db: Database, player: Player) -> None:
    with db.write() as tx:
        players.change(tx, player.id, link=new_token(24))


def owner_of_link(db: Database, link: str) -> Player:
    with db.read() as tx:
        owner = players.find_by_link(tx, link)
    if owner is None:
        raise NotFoundError(STALE_LINK)
    return owner


def follow_link(db: Database, visitor: Player | None, link: str) -> Player:
    """Become the link's owner, who gains every game that the visitor had."""
    owner = owner_of_link(db, link)
    if visitor is None or visitor.id == owner.id:
        return owner
    with db.write() as tx:
        if not players.lock(tx, owner.id, visitor.id):
            raise NotFoundError(STALE_LINK)
        daily.hand_over(tx, visitor.id, owner.id)
        games.hand_over(tx, visitor.id, owner.id)
        tallies.clear(tx, visitor.id)
        records.recount(tx, owner.id, history.newest(tx, owner.id, Filter(), None, None))
        players.forward(tx, visitor.id, owner.id)
    return owner


def delete(db: Database, player: Player) -> None:
    with db.write() as tx:
        players.remove(tx, player.id)
