"""When each day of the daily challenge begins and ends."""

from datetime import date

from sqlalchemy import Connection, bindparam, select

from minesweeper.model.daily import Day
from minesweeper.store.database.engines import insert_if_new
from minesweeper.store.tables import days

_BY_DATE = select(days).where(days.c.day == bindparam("day"))
_AT = (
    select(days)
    .where(days.c.ends_at > bindparam("now"), days.c.begins_at <= bindparam("now"))
    .order_by(days.c.ends_at)
)


def find(tx: Connection, day: date) -> Day | None:
    row = tx.execute(_BY_DATE, {"day": day}).first()
    return Day(*row) if row else None


def at(tx: Connection, now: int) -> Day | None:
    row = tx.execute(_AT, {"now": now}).first()
    return Day(*row) if row else None


def lock(tx: Connection, week: list[date]) -> None:
    query = select(days.c.day).where(days.c.day.in_(week)).order_by(days.c.day)
    tx.execute(query.with_for_update()).all()


def add(tx: Connection, day: Day) -> None:
    insert_if_new(tx, days, **day._asdict())
