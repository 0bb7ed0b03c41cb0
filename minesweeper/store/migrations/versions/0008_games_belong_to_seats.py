"""A game belongs to its seats, each player's lists get a table, and a cookie names a login.

It also repairs what earlier versions stored wrongly: the times of games that the end of a round
stopped, best times that were paused, and whose seat was whose in a finished co-op game.
"""

import json
from collections import defaultdict
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

MOVES = "('reveal', 'flag', 'chord', 'mark')"
GAME_COLUMNS: list[tuple[str, Any, bool]] = [
    ("id", sa.Text, False),
    ("created_at", sa.BigInteger, False),
    ("mode", sa.Text, False),
    *((name, sa.Integer, False) for name in ("width", "height", "mines")),
    *((name, sa.Boolean, False) for name in ("flag_win", "no_guess")),
    ("lives", sa.Integer, False),
    ("day", sa.Date, True),
    *((name, sa.Text, True) for name in ("round_id", "challenge")),
    ("time_to_beat", sa.BigInteger, True),
    ("beats_assisted", sa.Boolean, False),
    ("restored_from", sa.Text, True),
    ("start", sa.Integer, True),
    ("status", sa.Text, False),
    *((name, sa.BigInteger, True) for name in ("started_at", "finished_at")),
    ("replay", sa.Text, True),
    *((name, sa.Integer, True) for name in ("three_bv", "solved")),
    ("was_paused", sa.Boolean, True),
    ("record_time", sa.BigInteger, True),
    ("personal_best", sa.Boolean, True),
    *((name, sa.BigInteger, True) for name in ("start_order", "end_order")),
    *((name, sa.Integer, False) for name in ("version", "clicks")),
    *((name, sa.BigInteger, False) for name in ("clock", "time_shift")),
    ("stopwatch", sa.Text, False),
    *((name, sa.Boolean, False) for name in ("assisted", "tested_flags")),
    ("team", sa.Text, True),
    ("cells", sa.LargeBinary, False),
    ("layout", sa.LargeBinary, True),
]


def upgrade() -> None:
    _add_logins()
    _loosen_seats_and_members()
    _identify_seats_of_copies()
    _drop_stand_ins()
    _tie_members_to_seats()
    _repair_times()
    _repair_bests()
    _repair_puzzles_of_imports()
    _add_history()
    _prepare_for_restoring()
    _narrow_games()
    _index("games_by_original", "games", ["restored_from"], "restored_from IS NOT NULL")


def _run(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


def _is_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def _index(name: str, table: str, columns: list[str], condition: str | None = None) -> None:
    where = sa.text(condition) if condition else None
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def _add_logins() -> None:
    """A cookie that was given out holds a player's id, which becomes the key of a login."""
    op.create_table(
        "logins",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )
    _run(
        """INSERT INTO logins SELECT id, coalesce(merged_into, id),
            coalesce((SELECT max(started_at) FROM games WHERE player_id = players.id), created_at)
        FROM players WHERE coalesce(merged_into, id) IN (SELECT id FROM players)"""
    )
    _index("logins_by_player", "logins", ["player_id"])


def _loosen_seats_and_members() -> None:
    """Both now outlive their player, and a room is no longer a player."""
    # PostgreSQL's names for foreign keys. SQLite's have none, so they are given these.
    names = {"fk": "%(table_name)s_%(column_0_name)s_fkey"}
    added = {
        "seats": sa.Column("vacated", sa.Boolean(), nullable=False, server_default=sa.false()),
        "members": sa.Column("seat", sa.Integer(), nullable=False, server_default="0"),
    }
    for name, column in added.items():
        options, key = {"sqlite_with_rowid": name != "seats"}, f"{name}_player_id_fkey"
        with op.batch_alter_table(name, naming_convention=names, table_kwargs=options) as table:
            table.add_column(column)
            table.alter_column("player_id", nullable=True)
            table.drop_constraint(key, type_="foreignkey")
            table.create_foreign_key(key, "players", ["player_id"], ["id"], ondelete="SET NULL")
    with op.batch_alter_table("rooms", naming_convention=names) as table:
        table.drop_constraint("rooms_id_fkey", type_="foreignkey")


def _identify_seats_of_copies() -> None:
    """Each co-op player got a copy of the game, in which every seat was theirs.

    The copies stay, since their links were given out. Each seat is given back to its own player.
    """
    shared = _run(
        """SELECT round_id, games.id, player_id, merged_into FROM games
        JOIN players ON players.id = player_id WHERE team IS NOT NULL ORDER BY round_id"""
    ).all()
    for _, group in groupby(shared, lambda it: it.round_id):
        games = list(group)
        copies = {it.id: it.player_id for it in games if it.merged_into not in ("#", "-")}
        if not copies:
            continue
        original = next((it.id for it in games if it.merged_into == "#"), None)
        seats = _run(
            "SELECT number, player_id, nickname FROM seats WHERE game_id = :id ORDER BY number",
            id=original or next(iter(copies)),
        ).all()
        # Two devices that were linked after the round have a copy each.
        owners = sorted(copies.values())
        holders = {it.number: it.player_id for it in seats if original and it.player_id in owners}
        unplaced = _place_by_nickname(seats, owners, holders)
        for game_id, owner in copies.items():
            _reseat(game_id, owner, len(seats), holders, unplaced)


def _place_by_nickname(seats: Any, owners: list[str], holders: dict[int, str]) -> list[str]:
    """Add to `holders` what the players' nicknames tell, and return those who cannot be placed."""
    left = owners.copy()
    for holder in holders.values():
        if holder in left:
            left.remove(holder)
    latest = "SELECT nickname FROM players WHERE id = :id"
    earlier = """SELECT nickname FROM members WHERE player_id = :id
        UNION SELECT nickname FROM daily_tries WHERE player_id = :id
        UNION SELECT nickname FROM seats JOIN games ON games.id = game_id
        WHERE seats.player_id = :id AND team IS NULL"""
    for query in latest, earlier:
        names = {it: set(_run(query, id=it).scalars()) for it in set(left)}
        for seat in seats:
            known = {it for it in left if seat.nickname in names[it]}
            if seat.number not in holders and len(known) == 1:
                holders[seat.number] = known.pop()
                left.remove(holders[seat.number])
    free = [it.number for it in seats if it.number not in holders]
    if len(set(left)) == 1 and len(free) == len(left):
        holders.update(dict.fromkeys(free, left[0]))
        return []
    return left


def _reseat(
    game_id: str, owner: str, count: int, holders: dict[int, str], unplaced: list[str]
) -> None:
    seat = "WHERE game_id = :game AND number = :number"
    for number in range(count):
        values = {"game": game_id, "number": number}
        _run(f"UPDATE seats SET player_id = :id {seat}", id=holders.get(number), **values)
        # With every player placed, a seat that is left over was a deleted player's.
        if number not in holders and not unplaced:
            _run(f"UPDATE seats SET nickname = NULL {seat}", **values)
    for number, player_id in enumerate(sorted(set(unplaced)), count):
        _run(
            """INSERT INTO seats (game_id, number, player_id, paused, hint_step, odds, pages)
            VALUES (:game, :number, :id, false, 0, false, '{}')""",
            game=game_id,
            number=number,
            id=player_id,
        )
    # The review is made again, from the owner's own moves. A teammate's mistake is no longer due.
    _run(
        """UPDATE games SET graded = NULL, accurate = NULL, ending = NULL, pattern_time = NULL
        WHERE id = :game""",
        game=game_id,
    )
    moves = f"SELECT seat FROM events WHERE game_id = :game AND kind IN {MOVES} ORDER BY version"
    movers = _run(moves, game=game_id).scalars().all()
    for it in _run("SELECT * FROM puzzles WHERE game_id = :game", game=game_id).all():
        if holders.get(movers[it.move - 1]) != owner:
            untie = "UPDATE puzzles SET game_id = NULL, move = NULL, grade = NULL"
            change = untie if it.answered_at else "DELETE FROM puzzles"
            puzzle = {"game": game_id, "position": it.position}
            _run(f"{change} WHERE game_id = :game AND position = :position", **puzzle)


def _drop_stand_ins() -> None:
    """A room's own shared game goes, unless its round is under way and so has no copies yet."""
    spare = """SELECT games.id FROM games JOIN players ON players.id = games.player_id
        WHERE team IS NOT NULL AND merged_into IN ('#', '-')
        AND round_id NOT IN (SELECT open_round FROM rooms WHERE open_round IS NOT NULL)"""
    for table in "events", "seats", "reviews", "recordings", "puzzles":
        _run(f"DELETE FROM {table} WHERE game_id IN ({spare})")
    _run(f"DELETE FROM games WHERE id IN ({spare})")
    _run(
        """UPDATE seats SET player_id = NULL, nickname = NULL, vacated = true
        WHERE player_id IN (SELECT id FROM players WHERE merged_into = '#')"""
    )


def _tie_members_to_seats() -> None:
    for room in _run("SELECT id, host, round FROM rooms").all():
        members = _run("SELECT * FROM members WHERE room_id = :room", room=room.id).all()
        for it in (it for it in members if it.game_id):
            own = """game_id = :game AND player_id IN
                (SELECT id FROM players WHERE :id IN (id, merged_into))"""
            seated = {"game": it.game_id, "id": it.player_id}
            seat = _run(f"SELECT min(number) FROM seats WHERE {own}", **seated).scalar()
            _run(
                f"UPDATE seats SET vacated = (:left OR number <> :seat) WHERE {own}",
                left=it.role != "player",
                seat=seat or 0,
                **seated,
            )
            _run(
                """UPDATE members SET seat = :seat, game_id = :game
                WHERE room_id = :room AND number = :number""",
                seat=seat or 0,
                game=None if seat is None else it.game_id,
                room=room.id,
                number=it.number,
            )
        # A deleted player's row was removed. An unnamed one takes its place.
        round_ = json.loads(room.round or '{"results": []}')
        gone = {room.host, *(it[0] for it in round_["results"])} - {it.number for it in members}
        for number in gone:
            _run(
                """INSERT INTO members (room_id, number, nickname, role, seen_at, points)
                VALUES (:room, :number, '', 'left', 0, 0)""",
                room=room.id,
                number=number,
            )
        for line in (it for it in round_["results"] if it[0] in gone):
            line[1], line[-1] = "", None
            results = {"round": json.dumps(round_), "room": room.id}
            _run("UPDATE rooms SET round = :round WHERE id = :room", **results)


def _repair_times() -> None:
    """The time since the last move was counted twice. These clocks never stop, so the log tells."""
    _run(
        """UPDATE events SET clock = at - (
            SELECT at FROM events AS first WHERE first.game_id = events.game_id AND version = 1
        ) WHERE kind = 'time-up' AND game_id IN (SELECT id FROM games WHERE round_id IS NOT NULL)"""
    )
    time_up = (
        "FROM events WHERE game_id = games.id AND version = games.version AND kind = 'time-up'"
    )
    _run(
        f"""UPDATE games SET clock = (SELECT clock {time_up})
        WHERE round_id IS NOT NULL AND EXISTS (SELECT 1 {time_up})"""
    )


def _repair_bests() -> None:
    """A paused win is no best, and is marked in a challenge too."""
    _run(
        """UPDATE games SET was_paused = (
            SELECT count(CASE WHEN kind = 'pause' THEN 1 END) > 0 OR coalesce(
                max(at) - max(CASE WHEN events.clock = 0 THEN at END) - max(events.clock), 0
            ) >= 1000
            FROM events WHERE game_id = games.id
        ) WHERE challenge IS NOT NULL AND status = 'won' AND NOT assisted"""
    )
    _run("UPDATE games SET record_time = NULL, personal_best = false WHERE was_paused")


def _repair_puzzles_of_imports() -> None:
    """A mistake in a game that was played here and also imported belongs to the one played here."""
    imported: dict[tuple[str, bytes], list[str]] = defaultdict(list)
    for it in _run(
        """SELECT DISTINCT games.player_id, id, layout FROM games JOIN puzzles ON game_id = id
        WHERE mode = 'imported'"""
    ):
        imported[it.player_id, bytes(it.layout)].append(it.id)
    played = """SELECT id, layout FROM games
        WHERE player_id = :id AND mode <> 'imported' AND finished_at IS NOT NULL"""
    for player_id in {player_id for player_id, _ in imported}:
        for it in _run(played, id=player_id).all():
            for copy in imported.pop((player_id, bytes(it.layout)), []):
                _run(
                    "UPDATE puzzles SET game_id = :own WHERE game_id = :copy", own=it.id, copy=copy
                )


def _add_history() -> None:
    op.create_table(
        "history",
        sa.Column("game_id", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("no_guess", sa.Boolean(), nullable=False),
        sa.Column("track", sa.Text()),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("final_time", sa.BigInteger()),
        sa.Column("three_bv", sa.Integer()),
        sa.Column("rate", sa.Double()),
        sa.Column("efficiency", sa.Double()),
        sa.Column("plain_win", sa.Boolean()),
        sa.Column("fingerprint", sa.BigInteger()),
        sa.Column("graded", sa.Integer()),
        sa.Column("accurate", sa.Integer()),
        sa.Column("ending", sa.Text()),
        sa.Column("pattern_time", sa.Text()),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
    )
    line = """mode, level, no_guess, track, started_at, status,
        CASE WHEN finished_at IS NOT NULL THEN clock END, three_bv,
        CASE WHEN round_id IS NOT NULL AND clock > 0 THEN solved * 1000.0 / clock ELSE rate END,
        efficiency, CASE WHEN plain_win IS NOT NULL AND NOT was_paused THEN solved = three_bv END,
        fingerprint, graded, accurate, ending, pattern_time"""
    stand_ins = "SELECT id FROM players WHERE merged_into = '#'"
    _run(
        f"""INSERT INTO history SELECT id, player_id, {line} FROM games
        WHERE started_at IS NOT NULL AND player_id NOT IN ({stand_ins})"""
    )
    _run(
        f"""INSERT INTO history SELECT DISTINCT id, seats.player_id, {line}
        FROM games JOIN seats ON game_id = id
        WHERE games.player_id IN ({stand_ins}) AND seats.player_id IS NOT NULL"""
    )
    for name, columns in {
        "start": [],
        "level": ["level"],
        "status": ["status"],  # Of two indexes that fit a query alike, SQLite takes the later.
        "kind": ["level", "no_guess", "status"],
    }.items():
        _index(f"history_by_{name}", "history", ["player_id", *columns, "started_at", "game_id"])
    measures = "final_time", "rate", "efficiency"
    for name, columns, condition in [
        ("history_by_track", ["track", "status", "started_at"], "track IS NOT NULL"),
        ("history_by_fingerprint", ["fingerprint"], "fingerprint IS NOT NULL"),
        ("history_unreviewed", ["started_at"], "final_time IS NOT NULL AND graded IS NULL"),
        *(
            (f"history_by_{it}", [it, "game_id"], f"{it} IS NOT NULL")
            for it in (*measures, "three_bv")
        ),
    ]:
        _index(name, "history", ["player_id", *columns], condition)
    for it in measures:
        op.drop_index(f"bests_by_{it}", "games")
        columns = ["player_id", "track", "plain_win", it]
        _index(f"bests_by_{it}", "history", columns, "plain_win IS NOT NULL")


def _prepare_for_restoring() -> None:
    op.add_column("games", sa.Column("restored_from", sa.Text()))
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "restored_days",
        sa.Column("player_id", sa.Text(), player, primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
    )


def _narrow_games() -> None:
    names = [name for name, _, _ in GAME_COLUMNS]
    if _is_sqlite():
        # A new table, which also puts the cells and the layout last.
        columns = (sa.Column(name, kind(), nullable=null) for name, kind, null in GAME_COLUMNS)
        op.create_table("new_games", *columns, sa.PrimaryKeyConstraint("id"))
        _run(f"INSERT INTO new_games SELECT {', '.join(names)} FROM games")
        op.drop_table("games")
        op.rename_table("new_games", "games")
        _index("games_by_round", "games", ["round_id"], "round_id IS NOT NULL")
        _index("games_by_challenge", "games", ["challenge"], "challenge IS NOT NULL")
        _index("games_unstarted", "games", ["created_at"], "started_at IS NULL")
        op.create_index("games_by_replay", "games", ["replay"], unique=True)
    else:
        # Each takes its indexes with it.
        for column in sa.inspect(op.get_bind()).get_columns("games"):
            if column["name"] not in names:
                op.drop_column("games", column["name"])
    _run("DELETE FROM players WHERE merged_into = '#'")
