"""A database of schema 0007 with as many games as wanted."""

import json
from contextlib import closing

from sqlalchemy import MetaData

from minesweeper.store import Database
from tests.store.make_release import RELEASES
from tests.store.test_upgrade import restore


def stock_old_database(location, count):
    """Restore the recorded database, and add copies of its won game with the start of its log."""
    release = json.loads((RELEASES / "0007.json").read_text())
    rows, won = release["rows"], release["games"]["won"]["id"]
    restore(location, "0007", rows)
    [game] = [it for it in rows["games"] if it["id"] == won]
    seats, events = (
        [it for it in rows[name] if it["game_id"] == won] for name in ("seats", "events")
    )
    with closing(Database(location)) as db:
        for first in range(0, count, 1000):
            ids = [f"copy{n}" for n in range(first, min(first + 1000, count))]
            with db.write() as tx:
                (schema := MetaData()).reflect(tx)
                games = [game | {"id": it, "replay": it, "challenge": None} for it in ids]
                tx.execute(schema.tables["games"].insert(), games)
                for name, own in ("seats", seats), ("events", events[:10]):
                    copies = [row | {"game_id": it} for it in ids for row in own]
                    tx.execute(schema.tables[name].insert(), copies)
