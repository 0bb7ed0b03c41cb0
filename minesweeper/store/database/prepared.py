"""Running the statements of a move and of a game's page with less work than SQLAlchemy takes."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.sql.compiler import SQLCompiler


class Prepared:
    """A statement that is compiled once for each dialect, and then run on the driver's cursor.

    Values are not converted, so from SQLite a boolean is 0 or 1, and a date is text.
    """

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, SQLCompiler] = {}

    def run(self, tx: Connection, *rows: Mapping[str, object]) -> Sequence[Sequence[Any]]:
        """Execute the statement with each of `rows` as parameters, and return any rows it gives.

        Every call must give the same keys. With several `rows`, nothing is returned.
        """
        dialect = tx.dialect
        compiled = self._compiled.get(dialect.name)
        if compiled is None:
            compiled = dialect.statement_compiler(dialect, self._statement, column_keys=[*rows[0]])
            self._compiled[dialect.name] = compiled
        order = compiled.positiontup
        values = [[*map(row.__getitem__, order)] for row in rows] if order else rows
        cursor = tx.connection.cursor()
        try:
            if len(values) > 1:
                cursor.executemany(compiled.string, values)
                return []
            cursor.execute(compiled.string, values[0])
            return cursor.fetchall() if cursor.description else []
        finally:
            cursor.close()
