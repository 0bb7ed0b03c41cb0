"""Running totals per player and level, so that the history page never counts games."""

from dataclasses import asdict, fields

from sqlalchemy import Connection, select, update

from minesweeper.model.history import Totals
from minesweeper.store.database.engines import insert_if_new
from minesweeper.store.tables import totals

_ALL = select(*(totals.c[field.name] for field in fields(Totals)))


def of_player(tx: Connection, player_id: str) -> list[Totals]:
    """Return a player's totals: one for each level played, with and without no-guess."""
    return [Totals(*row) for row in tx.execute(_ALL.where(totals.c.player_id == player_id))]


def lock(tx: Connection, player_id: str, level: str, no_guess: bool) -> Totals:
    """Lock and return a player's totals for one level, creating them at zero if they are new."""
    insert_if_new(tx, totals, **asdict(Totals(player_id, level, no_guess)))
    query = _ALL.filter_by(player_id=player_id, level=level, no_guess=no_guess)
    return Totals(*tx.execute(query.with_for_update()).one())


def save(tx: Connection, counted: Totals) -> None:
    """Overwrite the stored totals, which must have been read with `lock`."""
    row = update(totals).filter_by(
        player_id=counted.player_id, level=counted.level, no_guess=counted.no_guess
    )
    tx.execute(row.values(asdict(counted)))
