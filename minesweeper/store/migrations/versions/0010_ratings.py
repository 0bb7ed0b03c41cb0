"""Players have ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    _ratings()
    _bots()


def _player_id() -> sa.Column[str]:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text(), player, primary_key=True)


def _ratings() -> None:
    op.create_table(
        "ratings",
        _player_id(),
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("event", sa.Text(), primary_key=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("mean", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("gain", sa.Integer(), nullable=False),
    )
    op.create_index("ratings_in_order", "ratings", ["player_id", "subject", "number", "at"])


def _bots() -> None:
    for table in "games", "members":
        op.add_column(table, sa.Column("bot", sa.Integer()))
    op.add_column("games", sa.Column("ghost", sa.Text()))
    of_bots = sa.text("bot IS NOT NULL")
    op.create_index(
        "games_of_bots", "games", ["created_at"], sqlite_where=of_bots, postgresql_where=of_bots
    )
