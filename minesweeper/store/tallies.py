"""Running totals per player and level, so that the history page never counts games."""

from dataclasses import asdict, fields

from sqlalchemy import Connection, delete, select, update

from minesweeper.model.history import Totals
from minesweeper.store.engines import insert_if_new
from minesweeper.store.tables import tallies

_ALL = select(*(tallies.c[field.name] for field in fields(Totals)))


def of_player(tx: Connection, player_id: str) -> list[Totals]:
    return [Totals(*row) for row in tx.execute(_ALL.where(tallies.c.player_id == player_id))]


def lock(tx: Connection, player_id: str, level: str, no_guess: bool) -> Totals:
    insert_if_new(tx, tallies, **asdict(Totals(player_id, level, no_guess)))
    query = _ALL.filter_by(player_id=player_id, level=level, no_guess=no_guess)
    return Totals(*tx.execute(query.with_for_update()).one())


def save(tx: Connection, tally: Totals) -> None:
    row = update(tallies).filter_by(
        player_id=tally.player_id, level=tally.level, no_guess=tally.no_guess
    )
    tx.execute(row.values(asdict(tally)))


def clear(tx: Connection, player_id: str) -> None:
    tx.execute(delete(tallies).where(tallies.c.player_id == player_id))
