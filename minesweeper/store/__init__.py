"""Tables, queries and migrations, the same for SQLite and PostgreSQL.

A query takes the transaction that `Database.read` or `Database.write` opened.
"""

from sqlalchemy import Connection as Transaction

from minesweeper.errors import StoreError
from minesweeper.store.database.database import Database
from minesweeper.store.rate_counts import RateCounts

__all__ = ["Database", "RateCounts", "StoreError", "Transaction"]
