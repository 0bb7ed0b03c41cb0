"""When each day of the daily challenge begins and ends."""

from datetime import date

from sqlalchemy import Connection, select

from minesweeper.model.daily import Day
from minesweeper.store.database.engines import insert_if_new
from minesweeper.store.tables import days


def find(tx: Connection, day: date) -> Day | None:
    """Return when the day with this date begins and ends, or None if it is not stored."""
    row = tx.execute(select(days).filter_by(day=day)).first()
    return Day(*row) if row else None


def at(tx: Connection, now: int) -> Day | None:
    """Return the stored day that is under way at the time `now`, if there is one."""
    query = select(days).where(days.c.begins_at <= now, days.c.ends_at > now)
    row = tx.execute(query.order_by(days.c.ends_at)).first()
    return Day(*row) if row else None


def lock(tx: Connection, week: list[date]) -> None:
    """Lock the rows of these days until the transaction ends."""
    query = select(days.c.day).where(days.c.day.in_(week)).order_by(days.c.day)
    tx.execute(query.with_for_update()).all()


def add(tx: Connection, day: Day) -> None:
    """Store when a day begins and ends, unless that date is already stored."""
    insert_if_new(tx, days, **day._asdict())
