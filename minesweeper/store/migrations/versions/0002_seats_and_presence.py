"""Seats, a clock that follows the pages, totals that count every result, and forfeits."""

import json
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_seats()
    _time_events()
    _reshape_games()
    _recount_totals()
    op.add_column("daily_tries", sa.Column("forfeit", sa.Text(), nullable=True))


def _add_seats() -> None:
    op.create_table(
        "seats",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("hint_step", sa.Integer(), nullable=False),
        sa.Column("odds", sa.Boolean(), nullable=False),
        sa.Column("pages", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "number"),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO seats SELECT id, 0, player_id, coalesce(pause, '') = 'pause', "
        "hint_step, odds, '{}' FROM games"
    )
    op.create_index("seats_by_player", "seats", ["player_id"])
    # A page that is still open may owe moves, which must be applied once and timed as before.
    tx = op.get_bind()
    unfinished = sa.text(
        "SELECT id, status, pause, pages, active_page, clock_at FROM games "
        "WHERE finished_at IS NULL AND version > 0"
    )
    for game in tx.execute(unfinished).all():
        numbers = json.loads(game.pages)
        running = game.status == "playing" and game.pause is None
        in_view = (game.active_page or "") if running else None
        if running:
            numbers.setdefault(in_view, 0)
        pages = {
            page: [done, game.clock_at, page == in_view, None, False]
            for page, done in numbers.items()
        }
        tx.execute(
            sa.text("UPDATE seats SET pages = :pages WHERE game_id = :id"),
            {"pages": json.dumps(pages), "id": game.id},
        )


def _time_events() -> None:
    """Give each event its seat, and its clock: the game's time, less what ran after it."""
    op.rename_table("events", "old_events")
    op.create_table(
        "events",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("clock", sa.BigInteger(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("cell", sa.Integer(), nullable=False),
        sa.Column("redrawn", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "version"),
        sqlite_with_rowid=False,
    )
    op.execute(
        """
        INSERT INTO events
        SELECT game_id, timed.version, at,
            CASE WHEN games.clock > ran_after THEN games.clock - ran_after ELSE 0 END,
            0, kind, cell, redrawn
        FROM (
            SELECT *, sum(ran) OVER (PARTITION BY game_id ORDER BY version DESC) - ran AS ran_after
            FROM (
                SELECT *, CASE
                    WHEN lag(kind) OVER so_far NOT IN ('pause', 'away')
                    THEN max(at) OVER so_far - max(at) OVER earlier ELSE 0 END AS ran
                FROM old_events
                WINDOW so_far AS (PARTITION BY game_id ORDER BY version),
                    earlier AS (
                        PARTITION BY game_id ORDER BY version
                        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
                    )
            ) AS steps
        ) AS timed
        JOIN games ON games.id = game_id
        """
    )
    op.drop_table("old_events")
    # Leaving no longer covers the board. This event has a page that is still open redraw it.
    op.execute(
        "INSERT INTO events SELECT id, version + 1, clock_at, clock, 0, 'resume', 0, NULL "
        "FROM games WHERE pause = 'away'"
    )
    op.execute("UPDATE games SET version = version + 1 WHERE pause = 'away'")


def _reshape_games() -> None:
    added: list[sa.Column[Any]] = [
        sa.Column("start_order", sa.BigInteger(), nullable=True),
        sa.Column("end_order", sa.BigInteger(), nullable=True),
        sa.Column("time_shift", sa.BigInteger(), nullable=False, server_default="0"),
    ]
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table("games", recreate="always" if on_sqlite else "never") as games:
        games.alter_column("origin", new_column_name="mode")
        games.alter_column("clock_at", new_column_name="stopwatch", type_=sa.Text())
        for column in added:
            games.add_column(column, insert_before="cells" if on_sqlite else None)
        for name in "pause", "hint_step", "odds", "pages", "active_page":
            games.drop_column(name)
    if on_sqlite:
        # Between equally good indexes SQLite takes the newest, and the rebuild shuffled them.
        # Unfinished games are few, so for a level and a result this is the one to read.
        op.drop_index("games_by_status")
        op.create_index("games_by_status", "games", ["player_id", "status", "started_at", "id"])
    counted = "mode = 'dealt' AND level != 'custom'"
    op.execute(
        f"""
        UPDATE games SET
            stopwatch = '[' || stopwatch || ',' || clock || ',[]]',
            start_order = CASE WHEN {counted} THEN started_at END,
            end_order = CASE WHEN {counted} THEN
                CASE WHEN finished_at < started_at THEN started_at ELSE finished_at END END
        """
    )


def _recount_totals() -> None:
    """The streak used to pass over the result of a game that had been left and resumed."""
    op.drop_table("tallies")
    totals = op.create_table(
        "totals",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("no_guess", sa.Boolean(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.Column("open_game", sa.Text(), nullable=True),
        sa.Column("last_order", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "level", "no_guess"),
    )
    games = op.get_bind().execute(
        sa.text(
            "SELECT player_id, level, no_guess, id, status, assisted, start_order, end_order "
            "FROM games WHERE start_order IS NOT NULL ORDER BY player_id, level, no_guess"
        )
    )
    rows = [
        {"player_id": player_id, "level": level, "no_guess": bool(no_guess), **_count(list(same))}
        for (player_id, level, no_guess), same in groupby(games, key=lambda game: game[:3])
    ]
    op.bulk_insert(totals, rows)


def _count(games: list[Any]) -> dict[str, object]:
    steps = sorted(
        (order, game.start_order, game.id, ended, game.status == "won" and not game.assisted)
        for game in games
        for ended, order in ((False, game.start_order), (True, game.end_order))
        if order is not None
    )
    streak = best_streak = 0
    open_game = None
    for _, _, game_id, ended, clean_win in steps:
        if ended:
            streak = streak + 1 if clean_win else 0
            best_streak = max(best_streak, streak)
            open_game = None if open_game == game_id else open_game
        else:
            streak = 0 if open_game else streak
            open_game = game_id
    return {
        "played": len(games),
        "won": sum(game.status == "won" for game in games),
        "streak": streak,
        "best_streak": best_streak,
        "open_game": open_game,
        "last_order": steps[-1][0],
    }
