"""Tables, queries and migrations, the same for SQLite and PostgreSQL.

A query takes the transaction that `Database.read` or `Database.write` opened.
"""

from sqlalchemy import Connection as Transaction

from minesweeper.store.database.database import Database
from minesweeper.store.database.engines import StoreError

__all__ = ["Database", "StoreError", "Transaction"]
