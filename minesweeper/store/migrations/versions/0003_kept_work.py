"""Kept reviews, chores, nudges, the health probe, and when each daily begins and ends."""

from datetime import date

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

DAY = 24 * 60 * 60 * 1000


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id"),
    )
    op.create_table(
        "chores",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id"),
    )
    op.create_table(
        "nudges",
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("channel"),
    )
    op.create_table("probes", sa.Column("filler", sa.LargeBinary(), nullable=False))
    op.add_column(
        "seats", sa.Column("unseen", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    _add_days()


def _add_days() -> None:
    days = op.create_table(
        "days",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("begins_at", sa.BigInteger(), nullable=False),
        sa.Column("ends_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day"),
    )
    op.create_index("days_by_end", "days", ["ends_at"])
    # Every day so far has been a UTC day.
    boards = sa.table("daily_boards", sa.column("day", sa.Date()))
    rows = []
    for day in op.get_bind().scalars(sa.select(boards.c.day).distinct()):
        midnight = (day - date(1970, 1, 1)).days * DAY
        rows.append({"day": day, "begins_at": midnight, "ends_at": midnight + DAY})
    op.bulk_insert(days, rows)
