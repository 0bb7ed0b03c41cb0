"""Searching a whole database."""

from minesweeper.store import tables


def tables_holding(db, *words):
    """The names of the tables in which any of the words stands, in any column."""
    with db.read() as tx:
        dumps = {
            it.name: repr(tx.execute(it.select()).all()) for it in tables.metadata.sorted_tables
        }
    return {name for name, dump in dumps.items() if any(word in dump for word in words)}
