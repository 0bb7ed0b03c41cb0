"""A counter for each channel, by which processes learn of each other's notifications."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select

from minesweeper.store.database.engines import dialect_insert
from minesweeper.store.tables import notifications


def count(tx: Connection, channels: Collection[str], now: int) -> None:
    """Add one to the counter of each channel, creating any that are new, and note the time."""
    upsert = dialect_insert(tx, notifications).on_conflict_do_update(
        index_elements=[notifications.c.channel],
        set_={"number": notifications.c.number + 1, "at": now},
    )
    # Sorted, so that two processes lock the rows in one order.
    tx.execute(upsert, [{"channel": it, "number": 1, "at": now} for it in sorted(channels)])


def counts(tx: Connection, channels: list[str]) -> dict[str, int]:
    """Return the counter of each of these channels that has one."""
    query = select(notifications).where(notifications.c.channel.in_(channels))
    return {row.channel: row.number for row in tx.execute(query)}


def clear(tx: Connection, before: int) -> None:
    """Delete the counters that have not changed since the time `before`."""
    tx.execute(delete(notifications).where(notifications.c.at < before))
