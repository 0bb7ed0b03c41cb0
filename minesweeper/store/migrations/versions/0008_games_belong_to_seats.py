"""A game's options, state and result come apart, it belongs to its seats, and logins are added.

It also repairs what earlier versions stored wrongly: the times of games that the end of a round
stopped, best times that were paused, and whose seat was whose in a finished co-op game.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, pairwise
from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0008"
down_revision = "0007"

MOVES = "('reveal', 'flag', 'chord', 'mark')"
GAMES_PER_STEP = 2000
KEPT_IN_GAMES = {
    *("id", "created_at", "mode", "width", "height", "mines", "options", "day", "round_id"),
    *("challenge", "time_to_beat", "beats_assisted", "restored_from", "start", "started_at"),
    *("start_order", "layout"),
}
STATE = "status, version, clicks, clock, time_shift, stopwatch, assisted, tested_flags, team, cells"
TIMED_WIN = "status = 'won' AND clock > 0 AND NOT assisted AND NOT tested_flags"
LINE = f"""mode, level, no_guess, track, started_at, status,
    CASE WHEN finished_at IS NOT NULL THEN clock END, three_bv,
    CASE WHEN clock > 0 THEN CAST(solved AS BIGINT) * 1000000 / clock ELSE solved * 0 END,
    CASE WHEN clicks > 0 THEN solved * 10000 / clicks ELSE solved * 0 END, {TIMED_WIN},
    CASE WHEN plain_win IS NOT NULL AND NOT was_paused THEN solved = three_bv END,
    fingerprint, graded, accurate, ending, pattern_time"""


def upgrade() -> None:
    firsts = f"""SELECT id FROM (SELECT id, row_number() OVER (ORDER BY id) AS n FROM games) AS ids
        WHERE n % {GAMES_PER_STEP} = 1 ORDER BY id"""
    bounds: list[Any] = [*_run(firsts).scalars(), None]
    steps: list[Callable[[], None]] = [
        _add_logins,
        _loosen_seats_and_members,
        _identify_seats_of_copies,
        _drop_stand_ins,
        _tie_members_to_seats,
        _repair_times,
        _repair_bests,
        _repair_puzzles_of_imports,
        _add_tables,
        *(partial(_split_games, first, end) for first, end in pairwise(bounds)),
        _narrow_games,
        *(
            partial(_index, name, "history", keys, where)
            for name, keys, where in _history_indexes()
        ),
    ]
    for step in context.config.attributes["with_progress"](steps):
        step()


def _run(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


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
            if name == "members":
                roles = "role IN ('player', 'watcher', 'left', 'removed', 'merged')"
                table.create_check_constraint("known_role", roles)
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


def _repair_puzzles_of_imports() -> None:
    """A mistake in a game that was played here and also imported belongs to the one played here."""
    imported: dict[tuple[str, int], list[str]] = defaultdict(list)
    for it in _run(
        """SELECT DISTINCT games.player_id, id, layout FROM games JOIN puzzles ON game_id = id
        WHERE mode = 'imported'"""
    ):
        imported[it.player_id, hash(bytes(it.layout))].append(it.id)
    played = """SELECT id, layout FROM games
        WHERE player_id = :id AND mode <> 'imported' AND finished_at IS NOT NULL"""
    for player_id in {player_id for player_id, _ in imported}:
        for it in _run(played, id=player_id):
            for copy in imported.pop((player_id, hash(bytes(it.layout))), []):
                _run(
                    "UPDATE puzzles SET game_id = :own WHERE game_id = :copy", own=it.id, copy=copy
                )


def _key(name: str, table: str) -> sa.Column[str]:
    return sa.Column(
        name, sa.Text(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True
    )


def _add_tables() -> None:
    op.add_column("games", sa.Column("options", sa.Text()))
    op.add_column("games", sa.Column("restored_from", sa.Text()))
    op.create_table(
        "restored_days", _key("player_id", "players"), sa.Column("day", sa.Date(), primary_key=True)
    )
    op.create_table(
        "game_states",
        _key("game_id", "games"),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("clicks", sa.Integer(), nullable=False),
        sa.Column("clock", sa.BigInteger(), nullable=False),
        sa.Column("time_shift", sa.BigInteger(), nullable=False),
        sa.Column("stopwatch", sa.Text(), nullable=False),
        sa.Column("assisted", sa.Boolean(), nullable=False),
        sa.Column("tested_flags", sa.Boolean(), nullable=False),
        sa.Column("team", sa.Text()),
        sa.Column("cells", sa.LargeBinary(), nullable=False),
        sa.CheckConstraint("status IN ('ready', 'playing', 'won', 'lost')", "known_status"),
        sa.CheckConstraint("version >= 0 AND clicks >= 0", "counts"),
    )
    op.create_table(
        "results",
        _key("game_id", "games"),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("replay", sa.Text(), nullable=False),
        sa.Column("three_bv", sa.Integer(), nullable=False),
        sa.Column("solved", sa.Integer(), nullable=False),
        sa.Column("was_paused", sa.Boolean()),
        sa.Column("personal_best", sa.Boolean(), nullable=False),
        sa.Column("end_order", sa.BigInteger()),
        sa.CheckConstraint("solved BETWEEN 0 AND three_bv", "solved_part"),
        sa.CheckConstraint("NOT (personal_best AND was_paused)", "unpaused_best"),
    )
    op.create_index("results_by_replay", "results", ["replay"], unique=True)
    op.create_table(
        "history",
        _key("game_id", "games"),
        _key("player_id", "players"),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("no_guess", sa.Boolean(), nullable=False),
        sa.Column("track", sa.Text()),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("final_time", sa.BigInteger()),
        sa.Column("three_bv", sa.Integer()),
        sa.Column("rate", sa.BigInteger()),
        sa.Column("efficiency", sa.Integer()),
        sa.Column("timed_win", sa.Boolean(), nullable=False),
        sa.Column("plain_win", sa.Boolean()),
        sa.Column("fingerprint", sa.BigInteger()),
        sa.Column("graded", sa.Integer()),
        sa.Column("accurate", sa.Integer()),
        sa.Column("ending", sa.Text()),
        sa.Column("pattern_time", sa.Text()),
        sa.CheckConstraint("(status = 'playing') = (final_time IS NULL)", "time_once_over"),
        sa.CheckConstraint("status = 'won' OR NOT timed_win", "timed_win_is_won"),
        sa.CheckConstraint("timed_win OR plain_win IS NULL", "best_is_timed"),
        sa.CheckConstraint("accurate BETWEEN 0 AND graded", "accurate_part"),
    )


def _split_games(first: str, end: str | None) -> None:
    """Fill the new tables and the options from the games whose ids lie in a range."""
    chosen = "games.id >= :first" + (" AND games.id < :end" if end else "")
    stand_ins = "SELECT id FROM players WHERE merged_into = '#'"
    is_on = "CASE WHEN {} THEN 'true' ELSE 'false' END".format
    for statement in (
        f"INSERT INTO game_states SELECT id, {STATE} FROM games WHERE {chosen}",
        f"""INSERT INTO results SELECT id, finished_at, replay, three_bv, solved, was_paused,
            coalesce(personal_best AND NOT coalesce(was_paused, false), false), end_order
        FROM games WHERE {chosen} AND finished_at IS NOT NULL""",
        f"""INSERT INTO history SELECT id, player_id, {LINE} FROM games
        WHERE {chosen} AND started_at IS NOT NULL AND player_id NOT IN ({stand_ins})""",
        f"""INSERT INTO history SELECT DISTINCT id, seats.player_id, {LINE}
        FROM games JOIN seats ON game_id = id
        WHERE {chosen} AND games.player_id IN ({stand_ins}) AND seats.player_id IS NOT NULL""",
        f"""UPDATE games SET options = '{{"lives": ' || lives || ', "no_guess": '
            || {is_on("no_guess")} || ', "flag_win": ' || {is_on("flag_win")} || '}}'
        WHERE {chosen}""",
    ):
        _run(statement, first=first, end=end)


def _narrow_games() -> None:
    schema = sa.inspect(op.get_bind())
    for index in schema.get_indexes("games"):
        op.drop_index(str(index["name"]), "games")
    with op.batch_alter_table("games") as table:
        for column in schema.get_columns("games"):
            if column["name"] not in KEPT_IN_GAMES:
                table.drop_column(column["name"])
        table.alter_column("options", nullable=False)
        table.create_check_constraint(
            "size", "width > 0 AND height > 0 AND mines BETWEEN 0 AND width * height"
        )
    _index("games_by_round", "games", ["round_id"], "round_id IS NOT NULL")
    _index("games_by_challenge", "games", ["challenge"], "challenge IS NOT NULL")
    _index("games_by_original", "games", ["restored_from"], "restored_from IS NOT NULL")
    _index("games_unstarted", "games", ["created_at"], "started_at IS NULL")
    _run("DELETE FROM players WHERE merged_into = '#'")


def _history_indexes() -> Iterator[tuple[str, list[str], str | None]]:
    # Of two indexes that fit a query alike, SQLite takes the later. So status follows level.
    filters = {"start": [], "level": ["level"], "status": ["status"]}
    for name, keys in (filters | {"kind": ["level", "no_guess", "status"]}).items():
        yield f"history_by_{name}", ["player_id", *keys, "started_at", "game_id"], None
    yield "history_by_track", ["player_id", "track", "status", "started_at"], "track IS NOT NULL"
    yield "history_by_fingerprint", ["player_id", "fingerprint"], "fingerprint IS NOT NULL"
    unreviewed = "final_time IS NOT NULL AND graded IS NULL"
    yield "history_unreviewed", ["player_id", "started_at"], unreviewed
    for it in "final_time", "rate", "efficiency", "three_bv":
        yield f"history_by_{it}", ["player_id", it, "game_id"], f"{it} IS NOT NULL"
    for it in "final_time", "rate", "efficiency":
        yield f"bests_by_{it}", ["player_id", "track", "plain_win", it], "plain_win IS NOT NULL"
