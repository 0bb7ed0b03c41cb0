"""Reviews that have been made. Any of them can be made again from its game's log."""

from sqlalchemy import Connection, select

from minesweeper.store.engines import dialect_insert
from minesweeper.store.tables import reviews


def find(tx: Connection, game_id: str, format_: int) -> bytes | None:
    data: bytes | None = tx.scalar(
        select(reviews.c.data).filter_by(game_id=game_id, format=format_)
    )
    return data


def keep(tx: Connection, game_id: str, format_: int, data: bytes) -> None:
    values = {"format": format_, "data": data}
    upsert = dialect_insert(tx, reviews).on_conflict_do_update(
        index_elements=[reviews.c.game_id], set_=values, where=reviews.c.format != format_
    )
    tx.execute(upsert.values(game_id=game_id, **values))
