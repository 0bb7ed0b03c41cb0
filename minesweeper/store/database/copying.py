"""Copying all of one database into another, of either kind."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, MetaData, Row, Table, inspect, select

from minesweeper.errors import StoreError
from minesweeper.store import migrations
from minesweeper.store.database import engines
from minesweeper.store.database.database import Database
from minesweeper.store.tables import metadata, players

ROWS_AT_ONCE = 2000


def open_target(source: Database, location: str) -> Database:
    """Open the database at `location` to copy `source` into, and create its file if need be.

    Raise `StoreError`, with nothing changed, if the source is not a Minesweeper database, or if the
    target has players or is the source.
    """
    _version(source)
    url = engines.parse_location(location)
    is_file, name = url.drivername == "sqlite", engines.describe(url)
    if not is_file or Path(name).exists():
        with closing(Database.existing(location, read_only=True)) as db, db.at_length() as tx:
            _require_empty(db, tx)
        if is_file and source.is_sqlite and Path(name).samefile(source.name):
            raise StoreError(f"{name} cannot be copied into itself.")
        if is_file:
            Path(name).chmod(0o600)  # It is about to hold the cookie secret.
    return Database(location)


def copy(source: Database, target: Database) -> int:
    """Copy a consistent snapshot of `source` into `target`, and return the number of rows.

    The source is only read, and the copy has the newest schema. Raises `StoreError` if the target
    has players, or the rows read back differ. A copy that fails or is killed adds no rows.
    """
    version = _version(source)
    target.migrate()
    if version == migrations.versions()[-1]:
        return _copy_rows(source, target, metadata)
    # An older schema is upgraded on the way, in a temporary database.
    with TemporaryDirectory() as folder, closing(Database(f"{folder}/upgrading.db")) as between:
        between.migrate(version)
        _copy_rows(source, between, _schema_of(between))
        between.migrate()
        return _copy_rows(between, target, metadata)


def _copy_rows(source: Database, target: Database, schema: MetaData) -> int:
    """Copy every table in one transaction, which commits only if the rows read back match."""
    with source.at_length() as reader, target.at_length() as writer:
        _begin(reader, "BEGIN", "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        _begin(writer, "BEGIN IMMEDIATE", f"LOCK TABLE {players.name}")
        _require_empty(target, writer)
        # A server that was started on the target has left its own cookie secret there. The target
        # has no players, so nobody needs that.
        for table in reversed(schema.sorted_tables):
            writer.execute(table.delete())
        count = 0
        for table in schema.sorted_tables:
            total = 0
            for rows in _parts(source, reader, table):
                writer.execute(table.insert(), [row._asdict() for row in rows])
                count += len(rows)
                total += _digest(rows)
            if total != sum(map(_digest, _parts(target, writer, table))):
                raise StoreError(f"The copy of {table.name} differs, so nothing was copied.")
        writer.commit()
    target.sync()
    return count


def _version(db: Database) -> str:
    with db.at_length() as tx:
        version = migrations.version_of(tx) if inspect(tx).has_table(players.name) else None
    if version is None:
        raise StoreError(f"{db.name} is not a Minesweeper database.")
    return version


def _schema_of(db: Database) -> MetaData:
    """Return the database's tables, with column types that both kinds of database can read."""
    with db.at_length() as tx:
        (schema := MetaData()).reflect(tx, only=lambda name, _: name != "alembic_version")
    for table in schema.tables.values():
        for column in table.columns:
            column.type = column.type.as_generic()
    return schema


def _require_empty(db: Database, tx: Connection) -> None:
    if inspect(tx).has_table(players.name) and tx.execute(select(players.c.id).limit(1)).first():
        raise StoreError(f"{db.name} already has players. Copy into an empty database.")


def _begin(tx: Connection, sqlite: str, postgres: str) -> None:
    if tx.dialect.name == "sqlite":
        tx.exec_driver_sql(sqlite)
    else:
        tx.exec_driver_sql(postgres)
        # Each transaction sits idle while the other works, and must not be ended for that.
        tx.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _parts(db: Database, tx: Connection, table: Table) -> Iterator[Sequence[Row[Any]]]:
    with db.explained():
        query = select(table).execution_options(yield_per=ROWS_AT_ONCE)
        yield from tx.execute(query).partitions()


def _digest(rows: Sequence[Row[Any]]) -> int:
    """Return the sum of the rows' hashes, which does not depend on the order of the rows."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
