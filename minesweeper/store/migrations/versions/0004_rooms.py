"""Rooms and their games, challenges, and what the daily needs to count tries and compare names."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_rooms()
    for column in (
        sa.Column("lives", sa.Integer(), nullable=False, server_default="1"),
        sa.Column("round_id", sa.Text()),
        sa.Column("team", sa.Text()),
        sa.Column("challenge", sa.Text()),
        sa.Column("beats_assisted", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("games", column)
    for name, key in ("games_by_round", "round_id"), ("games_by_challenge", "challenge"):
        where = sa.text(f"{key} IS NOT NULL")
        op.create_index(name, "games", [key], sqlite_where=where, postgresql_where=where)
    op.add_column("seats", sa.Column("nickname", sa.Text()))
    op.add_column("seats", sa.Column("seen", sa.Integer(), nullable=False, server_default="0"))
    op.add_column(
        "seats", sa.Column("waits_until", sa.BigInteger(), nullable=False, server_default="0")
    )
    _extend_tries()


def _add_rooms() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("host", sa.Integer(), nullable=False),
        sa.Column("locked", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("active_at", sa.BigInteger(), nullable=False),
        sa.Column("round", sa.Text()),
        sa.Column("open_round", sa.Text()),
        sa.ForeignKeyConstraint(["id"], ["players.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("rooms_by_code", "rooms", ["code"], unique=True)
    op.create_index("rooms_by_round", "rooms", ["open_round"])
    op.create_table(
        "members",
        sa.Column("room_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("nickname", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Text()),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("room_id", "number"),
    )
    op.create_index("members_by_player", "members", ["player_id"])


def _extend_tries() -> None:
    status = sa.Column("status", sa.Text(), nullable=False, server_default="playing")
    op.add_column("daily_tries", status)
    op.add_column("daily_tries", sa.Column("name_key", sa.Text()))
    op.execute(
        "UPDATE daily_tries SET status = "
        "coalesce((SELECT status FROM games WHERE games.id = daily_tries.game_id), 'lost')"
    )
    tx = op.get_bind()
    named = tx.execute(sa.text("SELECT * FROM daily_tries WHERE nickname IS NOT NULL")).all()
    keyed = sa.text(
        "UPDATE daily_tries SET name_key = :key "
        "WHERE player_id = :player_id AND day = :day AND level = :level"
    )
    for row in named:
        folded = unicodedata.normalize("NFKC", row.nickname).casefold()
        key = "".join(it for it in folded if it not in " \u200c\u200d\ufe0e\ufe0f")
        tx.execute(keyed, row._asdict() | {"key": key})
    op.create_index("daily_by_status", "daily_tries", ["day", "level", "status"])
    op.create_index("daily_by_name", "daily_tries", ["name_key", "day"])
