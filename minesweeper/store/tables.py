"""The schema as it stands. A change here needs a new migration. Times are in milliseconds."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ColumnElement,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()
# A query must say it in these very words for SQLite to use the index.
UNREVIEWED = "final_time IS NOT NULL AND graded IS NULL"


def _game_id() -> Column[str]:
    """Return a key column whose rows are deleted with their game."""
    return Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


def _player_id() -> Column[str]:
    """Return a key column whose rows are deleted with their player."""
    return Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


def _index_where(name: str, condition: str, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=text(condition), postgresql_where=text(condition))


secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("settings", Text),
    Column("options", Text),
    Column("current_game", Text),
    Column("nickname", Text),
    Column("link", Text),
    Column("merged_into", Text),
    Index("players_by_link", "link", unique=True),
    Index("players_by_merge", "merged_into"),
)

# A browser's or a program's cookie holds the key of one of these.
logins = Table(
    "logins",
    metadata,
    Column("key", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Index("logins_by_player", "player_id"),
    sqlite_with_rowid=False,
)

# What is chosen for a game, and set at its first reveal. It belongs to whoever has a seat.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("mode", Text, nullable=False),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("mines", Integer, nullable=False),
    # The other options as JSON, so that a new one needs no migration.
    Column("options", Text, nullable=False),
    Column("day", Date),
    Column("round_id", Text),
    Column("challenge", Text),
    Column("time_to_beat", BigInteger),
    Column("beats_assisted", Boolean, nullable=False, server_default=false()),
    Column("restored_from", Text),
    Column("start", Integer),
    Column("started_at", BigInteger),
    Column("start_order", BigInteger),
    # Each forced guess of a fair game writes these two again. The second is a JSON list of cells.
    Column("layout", LargeBinary),
    Column("forced_guesses", Text),
    Column("bot", Integer),  # The rating of the bot that plays it.
    Column("ghost", Text),  # A `Ghost` as a JSON list.
    CheckConstraint("width > 0 AND height > 0 AND mines BETWEEN 0 AND width * height", "size"),
    _index_where("games_by_round", "round_id IS NOT NULL", "round_id"),
    _index_where("games_by_challenge", "challenge IS NOT NULL", "challenge"),
    _index_where("games_by_original", "restored_from IS NOT NULL", "restored_from"),
    _index_where("games_of_bots", "bot IS NOT NULL", "created_at"),
    _index_where("games_unstarted", "started_at IS NULL", "created_at"),
)

# What a move changes. Applying the game's log gives it again. No index covers these columns.
game_states = Table(
    "game_states",
    metadata,
    _game_id(),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("clicks", Integer, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("time_shift", BigInteger, nullable=False),
    Column("stopwatch", Text, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("tested_flags", Boolean, nullable=False),
    Column("team", Text),
    Column("cells", LargeBinary, nullable=False),
    CheckConstraint("status IN ('ready', 'playing', 'won', 'lost')", "known_status"),
    CheckConstraint("version >= 0 AND clicks >= 0", "counts"),
)

# Written once, when a game ends.
results = Table(
    "results",
    metadata,
    _game_id(),
    Column("finished_at", BigInteger, nullable=False),
    Column("replay", Text, nullable=False),
    Column("three_bv", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("was_paused", Boolean),
    Column("personal_best", Boolean, nullable=False),
    Column("end_order", BigInteger),
    CheckConstraint("solved BETWEEN 0 AND three_bv", "solved_part"),
    CheckConstraint("NOT (personal_best AND was_paused)", "unpaused_best"),
    Index("results_by_replay", "replay", unique=True),
)

seats = Table(
    "seats",
    metadata,
    _game_id(),
    Column("number", Integer, primary_key=True),
    # Empty once its player is deleted. The seat stays, since the log names it.
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL")),
    Column("paused", Boolean, nullable=False),
    Column("hint_step", Integer, nullable=False),
    Column("odds", Boolean, nullable=False),
    Column("pages", Text, nullable=False),
    Column("unseen", Boolean, nullable=False, server_default=false()),
    Column("nickname", Text),
    Column("seen", Integer, nullable=False, server_default="0"),
    Column("waits_until", BigInteger, nullable=False, server_default="0"),
    Column("vacated", Boolean, nullable=False, server_default=false()),
    Index("seats_by_player", "player_id"),
    sqlite_with_rowid=False,
)

# A line for each player of each started game. An index cannot span two tables, so a line repeats
# what the player's lists are filtered and sorted by.
history = Table(
    "history",
    metadata,
    _game_id(),
    _player_id(),
    Column("mode", Text, nullable=False),
    Column("level", Text, nullable=False),
    Column("kind", Text, nullable=False, server_default="classic"),
    Column("track", Text),
    Column("started_at", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    # Set at the end.
    Column("final_time", BigInteger),
    Column("three_bv", Integer),
    Column("rate", BigInteger),  # These two are `Stats.in_whole_numbers`.
    Column("efficiency", Integer),
    Column("timed_win", Boolean, nullable=False),
    # Set for a win that can be a best. A plain one was not won by the flags.
    Column("plain_win", Boolean),
    # The game's `Pace`, if it has one. An unfinished game's is from when it was last left.
    Column("pace_rate", BigInteger),
    Column("pace_efficiency", Integer),
    # Set for an imported game: a hash of its layout, moves and time.
    Column("fingerprint", BigInteger),
    # What the review found in this player's own moves.
    Column("graded", Integer),
    Column("accurate", Integer),
    Column("ending", Text),
    Column("pattern_time", Text),
    CheckConstraint("(status = 'playing') = (final_time IS NULL)", "time_once_over"),
    CheckConstraint("status = 'won' OR NOT timed_win", "timed_win_is_won"),
    CheckConstraint("timed_win OR plain_win IS NULL", "best_is_timed"),
    CheckConstraint("accurate BETWEEN 0 AND graded", "accurate_part"),
    Index("history_by_start", "player_id", "started_at", "game_id"),
    Index("history_by_status", "player_id", "status", "started_at", "game_id"),
    Index("history_by_level", "player_id", "level", "started_at", "game_id"),
    Index("history_by_kind", "player_id", "level", "kind", "status", "started_at", "game_id"),
    _index_where(
        "history_by_track", "track IS NOT NULL", "player_id", "track", "status", "started_at"
    ),
    _index_where("history_with_pace", "pace_rate IS NOT NULL", "player_id", "track", "started_at"),
    _index_where("history_by_fingerprint", "fingerprint IS NOT NULL", "player_id", "fingerprint"),
    _index_where("history_unreviewed", UNREVIEWED, "player_id", "started_at"),
    *(
        _index_where(f"history_by_{it}", f"{it} IS NOT NULL", "player_id", it, "game_id")
        for it in ("final_time", "three_bv", "rate", "efficiency")
    ),
    *(
        _index_where(
            f"bests_by_{it}", "plain_win IS NOT NULL", "player_id", "track", "plain_win", it
        )
        for it in ("final_time", "rate", "efficiency")
    ),
)

# Each game's log. `redrawn` lists the cells that a page must redraw for the event.
events = Table(
    "events",
    metadata,
    _game_id(),
    Column("version", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("cell", Integer, nullable=False),
    Column("redrawn", LargeBinary),
    sqlite_with_rowid=False,
)

# What is written once, after a game: the cursor's path, and the whole log of a game from a file.
recordings = Table(
    "recordings",
    metadata,
    _game_id(),
    Column("log", LargeBinary),
    Column("path", LargeBinary),
)

# For History: a player's running counts at one level, on one kind of board.
totals = Table(
    "totals",
    metadata,
    _player_id(),
    Column("level", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("open_game", Text),
    Column("last_order", BigInteger, nullable=False),
)

# For Progress: the sums over a player's games of one track on one day.
tallies = Table(
    "tallies",
    metadata,
    _player_id(),
    Column("track", Text, primary_key=True),
    Column("day", Integer, primary_key=True),
    *(
        Column(name, BigInteger, nullable=False)
        for name in ("played", "won", "timed", "time", "rate", "efficiency", "graded", "accurate")
    ),
    Column("unreviewed", BigInteger, nullable=False),
    Column("paced", BigInteger, nullable=False, server_default="0"),
    sqlite_with_rowid=False,
)

reviews = Table(
    "reviews",
    metadata,
    _game_id(),
    Column("format", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

lessons = Table(
    "lessons",
    metadata,
    _player_id(),
    Column("lesson", Text, primary_key=True),
)

puzzles = Table(
    "puzzles",
    metadata,
    _player_id(),
    Column("position", Text, primary_key=True),
    Column("pattern", Text, nullable=False),
    # Set for a mistake from one of the player's games.
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE")),
    Column("move", Integer),
    Column("grade", Text),
    Column("due_at", BigInteger),
    Column("streak", Integer, nullable=False),
    # The first answer.
    Column("answered_at", BigInteger),
    Column("solved", Boolean),
    Column("took", Integer),
    Index("puzzles_by_game", "game_id"),
    Index("puzzles_by_due", "player_id", "due_at"),
    Index("puzzles_by_pattern", "player_id", "pattern", "answered_at"),
)

# Each change of a player's rating. The key lets a race or a puzzle change it only once.
ratings = Table(
    "ratings",
    metadata,
    _player_id(),
    Column("subject", Text, primary_key=True),
    Column("event", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),
    Column("mean", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("gain", Integer, nullable=False),
    Index("ratings_in_order", "player_id", "subject", "number", "at"),
)

# The rated puzzle that each player has been given, until they answer it.
dealt_puzzles = Table(
    "dealt_puzzles",
    metadata,
    _player_id(),
    Column("position", Text, nullable=False),
)

# Each player's latest rush.
rushes = Table(
    "rushes",
    metadata,
    _player_id(),
    Column("best_before", Integer, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
    Column("puzzles", Text, nullable=False),  # JSON: each one's position code and safe cells.
    Column("answers", Text, nullable=False),  # JSON: the cells that were opened.
)

# Players who are deleted or merged, and whose games are still being cleared or moved.
merges_and_deletions = Table(
    "merges_and_deletions",
    metadata,
    _player_id(),
)

# A counter for each channel of notifications, by which processes hear of each other's.
notifications = Table(
    "notifications",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("number", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
)

# Written to, and emptied again, by the health check.
probes = Table("probes", metadata, Column("filler", LargeBinary, nullable=False))

days = Table(
    "days",
    metadata,
    Column("day", Date, primary_key=True),
    Column("begins_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
    Column("logic", Text, nullable=False, server_default="any"),
    Index("days_by_end", "ends_at"),
)

daily_boards = Table(
    "daily_boards",
    metadata,
    Column("day", Date, primary_key=True),
    Column("level", Text, primary_key=True),
    Column("start", Integer, nullable=False),
    Column("layout", LargeBinary, nullable=False),
)

daily_tries = Table(
    "daily_tries",
    metadata,
    _player_id(),
    Column("day", Date, primary_key=True),
    Column("level", Text, primary_key=True),
    Column("game_id", Text, nullable=False),
    Column("nickname", Text),
    Column("ranked_time", BigInteger),
    Column("removed", Boolean, nullable=False),
    Column("forfeit", Text),
    Column("status", Text, nullable=False, server_default="playing"),
    Column("name_key", Text),
    Index("daily_ranking", "day", "level", "ranked_time", "game_id"),
    Index("daily_by_status", "day", "level", "status"),
    Index("daily_by_name", "name_key", "day"),
)

# Days with a daily win, as a restored file states them. They count only in their player's streak.
restored_days = Table(
    "restored_days",
    metadata,
    _player_id(),
    Column("day", Date, primary_key=True),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("host", Integer, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("active_at", BigInteger, nullable=False),
    Column("round", Text),
    Column("open_round", Text),
    Index("rooms_by_code", "code", unique=True),
    Index("rooms_by_round", "open_round"),
)

members = Table(
    "members",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    # Empty once its player is deleted. The row stays, so that its number is never given again.
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL")),
    Column("nickname", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Column("points", Integer, nullable=False),
    Column("game_id", Text),
    Column("seat", Integer, nullable=False, server_default="0"),
    Column("bot", Integer),  # A bot's rating. It has no player.
    Column("rating", Integer),  # A person's, in a match.
    Column("is_provisional", Boolean, nullable=False, server_default=false()),
    CheckConstraint("role IN ('player', 'watcher', 'left', 'removed', 'merged')", "known_role"),
    Index("members_by_player", "player_id"),
)

# A match has a row until its race has been rated.
matches = Table(
    "matches",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("level", Text, nullable=False),
    Column("starts_at", BigInteger, nullable=False),
)


# A game with its state and, if it is over, its result.
whole_games = games.join(game_states).outerjoin(results, results.c.game_id == games.c.id)


def columns(names: Iterable[str], *first: Table) -> list[ColumnElement[Any]]:
    """Return the column of each name, from the first table that has one.

    The tables in `first` are searched, and then `games`, `game_states` and `results`.
    """
    tables = *first, games, game_states, results
    return [next(it.c[name] for it in tables if name in it.c) for name in names]
