from contextlib import closing

from sqlalchemy import MetaData, select

from minesweeper.store import Database


def everything_in(location):
    """Every table's columns and rows, whatever the schema's version."""
    found = {}
    with closing(Database(location, read_only=True)) as db, db.read() as tx:
        (schema := MetaData()).reflect(tx)
        for name, table in schema.tables.items():
            columns = tuple(sorted(table.columns.keys()))
            found[name] = columns, set(tx.execute(select(*table.columns[columns])))
    return found
