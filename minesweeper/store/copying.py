"""Copying all of one database into another, of either kind."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, Table, inspect, select

from minesweeper.store.database import Database, StoreError
from minesweeper.store.tables import metadata, players

ROWS_AT_ONCE = 2000


def copy(source: Database, target: Database) -> dict[str, int]:
    """Copy one moment of `source`, and return how many rows each table has.

    It is one transaction, which commits only if all that is read back is what was read. So a copy
    that fails or is killed leaves the target empty.
    """
    with target.at_length() as writer:
        _require_empty(target, writer)
    if target.is_sqlite:
        Path(target.name).chmod(0o600)  # It is about to hold the cookie secret.
    for db in source, target:
        db.migrate()
    with source.at_length() as reader, target.at_length() as writer:
        _begin(reader, "BEGIN", "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        _begin(writer, "BEGIN IMMEDIATE", f"LOCK TABLE {players.name}")
        _require_empty(target, writer)
        # A server that was started on it has left a secret of its own, which no cookie carries.
        for table in reversed(metadata.sorted_tables):
            writer.execute(table.delete())
        counts = {}
        for table in metadata.sorted_tables:
            counts[table.name] = total = 0
            for rows in _parts(source, reader, table):
                writer.execute(table.insert(), [row._asdict() for row in rows])
                counts[table.name] += len(rows)
                total += _digest(rows)
            if total != sum(map(_digest, _parts(target, writer, table))):
                raise StoreError(f"The copy of {table.name} differs, so nothing was copied.")
        writer.commit()
    return counts


def require_schema(db: Database) -> None:
    with db.at_length() as tx:
        if not inspect(tx).has_table(players.name):
            raise StoreError(f"{db.name} is not a Minesweeper database.")


def _require_empty(db: Database, tx: Connection) -> None:
    if inspect(tx).has_table(players.name) and tx.execute(select(players.c.id).limit(1)).first():
        raise StoreError(f"{db.name} already has players. Copy into an empty database.")


def _begin(tx: Connection, sqlite: str, postgres: str) -> None:
    if tx.dialect.name == "sqlite":
        tx.exec_driver_sql(sqlite)
    else:
        tx.exec_driver_sql(postgres)
        # Each side sits idle while the other works.
        tx.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _parts(db: Database, tx: Connection, table: Table) -> Iterator[Sequence[Row[Any]]]:
    with db.explained():
        query = select(table).execution_options(yield_per=ROWS_AT_ONCE)
        yield from tx.execute(query).partitions()


def _digest(rows: Sequence[Row[Any]]) -> int:
    """A sum, because the two kinds of database return rows in different orders."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
