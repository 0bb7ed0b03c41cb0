"""A counter for each channel of nudges, which is how processes hear of each other's."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, select

from minesweeper.store.database.engines import dialect_insert
from minesweeper.store.tables import nudges

_COUNTS = select(nudges.c.channel, nudges.c.number).where(
    nudges.c.channel.in_(bindparam("channels", expanding=True))
)


def count(tx: Connection, channels: Collection[str], now: int) -> None:
    upsert = dialect_insert(tx, nudges).on_conflict_do_update(
        index_elements=[nudges.c.channel], set_={"number": nudges.c.number + 1, "at": now}
    )
    # Sorted, so that two processes lock the rows in one order.
    tx.execute(upsert, [{"channel": it, "number": 1, "at": now} for it in sorted(channels)])


def counts(tx: Connection, channels: list[str]) -> dict[str, int]:
    return {row.channel: row.number for row in tx.execute(_COUNTS, {"channels": channels})}


def clear(tx: Connection, before: int) -> None:
    tx.execute(delete(nudges).where(nudges.c.at < before))
