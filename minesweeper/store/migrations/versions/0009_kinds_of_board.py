"""A board is of one of three kinds, and a fair game keeps its forced guesses.

A day of the daily keeps its grade, and two tables get plainer names.
"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

KIND = "CASE WHEN no_guess THEN 'no-guess' ELSE 'classic' END"
COUNTS = "played", "won", "streak", "best_streak"


def upgrade() -> None:
    op.rename_table("chores", "merges_and_deletions")
    op.rename_table("nudges", "notifications")
    op.add_column("games", sa.Column("forced_guesses", sa.Text()))
    op.add_column("days", sa.Column("logic", sa.Text(), nullable=False, server_default="any"))
    _history_by_kind()
    _totals_by_kind()


def _history_by_kind() -> None:
    op.drop_index("history_by_kind", "history")
    op.add_column("history", sa.Column("kind", sa.Text(), nullable=False, server_default="classic"))
    op.execute("UPDATE history SET kind = 'no-guess' WHERE no_guess")
    op.drop_column("history", "no_guess")
    keys = ["player_id", "level", "kind", "status", "started_at", "game_id"]
    op.create_index("history_by_kind", "history", keys)


def _totals_by_kind() -> None:
    rest = ", ".join([*COUNTS, "open_game", "last_order"])
    op.execute(f"CREATE TABLE old_totals AS SELECT player_id, level, {KIND}, {rest} FROM totals")
    op.drop_table("totals")
    op.create_table(
        "totals",
        sa.Column(
            "player_id",
            sa.Text(),
            sa.ForeignKey("players.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("level", sa.Text(), primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in COUNTS),
        sa.Column("open_game", sa.Text()),
        sa.Column("last_order", sa.BigInteger(), nullable=False),
    )
    op.execute("INSERT INTO totals SELECT * FROM old_totals")
    op.drop_table("old_totals")
