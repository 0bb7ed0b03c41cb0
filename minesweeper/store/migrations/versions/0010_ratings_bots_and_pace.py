"""Add ratings, matches, bots, racing a replay, rated puzzles and Rush.

Progress now also counts the pace of lost and unfinished games, which is worked out for stored ones.
"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    _ratings()
    _bots_and_ghosts()
    _pace()
    _rated_puzzles_and_rushes()
    _matches()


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


def _bots_and_ghosts() -> None:
    for table in "games", "members":
        op.add_column(table, sa.Column("bot", sa.Integer()))
    op.add_column("games", sa.Column("ghost", sa.Text()))
    of_bots = sa.text("bot IS NOT NULL")
    op.create_index(
        "games_of_bots", "games", ["created_at"], sqlite_where=of_bots, postgresql_where=of_bots
    )


def _pace() -> None:
    """Count lost and unfinished games in the averages of 3BV/s and efficiency, if long enough."""
    op.add_column("history", sa.Column("pace_rate", sa.BigInteger()))
    op.add_column("history", sa.Column("pace_efficiency", sa.Integer()))
    op.add_column(
        "tallies", sa.Column("paced", sa.BigInteger(), nullable=False, server_default="0")
    )
    long_unassisted = "clock >= 3000 AND NOT assisted AND NOT tested_flags"
    op.execute(
        f"""UPDATE history SET pace_rate = rate, pace_efficiency = efficiency
        WHERE track IS NOT NULL AND (timed_win OR status = 'lost' AND game_id IN (
            SELECT id FROM games JOIN game_states ON game_states.game_id = id
            JOIN results ON results.game_id = id
            WHERE {long_unassisted} AND solved >= 5 AND 4 * solved >= mines))"""
    )
    tx = op.get_bind()
    unfinished = sa.text(
        f"""SELECT id, width, mines, clock, clicks, cells FROM history
        JOIN games ON id = history.game_id JOIN game_states ON game_states.game_id = id
        WHERE track IS NOT NULL AND history.status = 'playing' AND {long_unassisted}"""
    )
    paces = [
        {"id": game_id, "rate": solved * 10**6 // clock, "efficiency": solved * 10**4 // clicks}
        for game_id, width, mines, clock, clicks, cells in tx.execute(unfinished)
        if (solved := _three_bv_in_view(width, bytes(cells))) >= max(5, mines / 4)
    ]
    if paces:
        note = "UPDATE history SET pace_rate = :rate, pace_efficiency = :efficiency"
        tx.execute(sa.text(f"{note} WHERE game_id = :id"), paces)
    has_pace = sa.text("pace_rate IS NOT NULL")
    op.create_index(
        "history_with_pace",
        "history",
        ["player_id", "track", "started_at"],
        sqlite_where=has_pace,
        postgresql_where=has_pace,
    )
    op.execute(
        """UPDATE tallies SET (paced, rate, efficiency) = (
            SELECT count(*), coalesce(sum(pace_rate), 0), coalesce(sum(pace_efficiency), 0)
            FROM history WHERE pace_rate IS NOT NULL
            AND history.player_id = tallies.player_id AND history.track = tallies.track
            AND started_at >= CAST(tallies.day AS BIGINT) * 86400000
            AND started_at < CAST(tallies.day + 1 AS BIGINT) * 86400000)"""
    )


def _three_bv_in_view(width: int, cells: bytes) -> int:
    """Count the open regions of zeros, and the open numbers that touch no open zero."""
    left = {divmod(cell, width): state for cell, state in enumerate(cells) if state <= 8}
    openings = 0
    for first in [place for place, state in left.items() if state == 0]:
        if left.pop(first, None) is None:
            continue
        openings += 1
        zeros = [first]
        for row, col in zeros:
            around = [(row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
            zeros += [place for place in around if left.pop(place, None) == 0]
    return openings + len(left)


def _rated_puzzles_and_rushes() -> None:
    op.create_table("dealt_puzzles", _player_id(), sa.Column("position", sa.Text(), nullable=False))
    op.create_table(
        "rushes",
        _player_id(),
        sa.Column("best_before", sa.Integer(), nullable=False),
        sa.Column("ends_at", sa.BigInteger(), nullable=False),
        sa.Column("puzzles", sa.Text(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=False),
    )


def _matches() -> None:
    op.add_column("members", sa.Column("rating", sa.Integer()))
    op.add_column(
        "members",
        sa.Column("is_provisional", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    room = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    op.create_table(
        "matches",
        sa.Column("room_id", sa.Text(), room, primary_key=True),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("starts_at", sa.BigInteger(), nullable=False),
    )
