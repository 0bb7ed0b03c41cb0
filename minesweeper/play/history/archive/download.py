"""Writing a player's data.zip a few games at a time, so that its size does not matter."""

import json
import threading
import time
from collections.abc import Generator, Iterator
from dataclasses import asdict

from minesweeper.errors import RefusedError, RetryLaterError
from minesweeper.formats import archive
from minesweeper.formats.archive import to_json
from minesweeper.messages import Message
from minesweeper.model.player import Player
from minesweeper.play.game import secrecy
from minesweeper.play.game.games import MOVED
from minesweeper.play.history.archive import game_json, puzzle_json
from minesweeper.runtime import clock
from minesweeper.runtime.workers import Share
from minesweeper.store import (
    Database,
    coaching,
    daily,
    games,
    history,
    log,
    merge_and_delete,
    players,
    ratings,
    rushes,
)
from minesweeper.store import archive as stored

GAMES_PER_FILE = 1000
ROWS_AT_ONCE = 100
# A download works for about this long at a time, and then rests for as long as it worked.
STEP_SECONDS = 0.005

BUSY = Message("The server is busy with other downloads.")
MERGING = Message("Games from another device are still arriving.")
README = """\
Your Minesweeper data

To restore it, bring this zip file to the Import page of any server of this game.

manifest.json   The format's name and version.
player.json     Settings, options, nickname, longest streaks, daily days won, lessons, best rush.
games/*.jsonl   A game on each line, the oldest first.
puzzles.jsonl   A puzzle on each line, with your first answer.
ratings.jsonl   A change of a rating on each line. It is left out if you have none.

All are JSON in UTF-8. Times are in milliseconds, and dates in milliseconds since 1970 (UTC).
Rows, columns and seats count from 0.

In a game, "layout" has a * for each mine. Each event of "log" is
[time since started_at, clock, seat, kind, row, column]. "path" is the cursor's, in sixteenths of
a cell, and each of its numbers is the change from the one before.

An unfinished game has no layout. A daily board whose day is not over, or a round under way, has
no log either. Such a game is restored as a line of History, until you bring a later download.

The whole format is in docs/your-data.md, in the game's source.
"""

# Downloads are limited, since each holds a thread. They take turns, so that all of them together
# use half of a core at most.
_places, _working = threading.BoundedSemaphore(8), threading.Lock()


def pieces(db: Database, player: Player, share: Share) -> Generator[bytes, None, None]:
    """Yield a player's data.zip in pieces, resting between them.

    Raises `RetryLaterError` before the first piece if the server is busy, a merge is under way or
    the player's `share` of processor time is used up.
    """
    share.check()
    with db.read() as tx:
        if merge_and_delete.merging_into(tx, player.id):
            raise RetryLaterError(MERGING)
    if not _places.acquire(blocking=False):
        raise RetryLaterError(BUSY)
    try:
        made = clock.moment(clock.now()).timetuple()[:6]
        written = archive.write(_texts(db, player), made)
        while step := _work_then_rest(written, share):
            if data := b"".join(step):
                yield data
    finally:
        _places.release()


def _work_then_rest(written: Iterator[bytes], share: Share) -> list[bytes]:
    """Take pieces of the file for a moment, and then sleep. Return none at the file's end."""
    with _working:
        began, began_cpu, step = time.perf_counter(), time.thread_time(), []
        for piece in written:
            step.append(piece)
            if time.perf_counter() - began >= STEP_SECONDS:
                break
        used = time.thread_time() - began_cpu
        share.charge(used)
        time.sleep(used)
    return step


def _texts(db: Database, player: Player) -> Iterator[tuple[str, str]]:
    """Yield the zip's contents, as pairs of a file's name and more of its text."""
    yield "README.txt", README
    yield archive.MANIFEST, _readable({"format": archive.FORMAT, "version": archive.VERSION})
    yield archive.PLAYER, _readable(_about(db, player))
    secret_games = set()
    for number, entry in enumerate(_entries(db, player)):
        game = entry.game
        secret = bool(secrecy.room_playing(db, game) or secrecy.is_secret_for_the_day(db, game))
        if secret:
            secret_games.add(game.id)
        line = to_json(game_json.write(entry, secret=secret)) + "\n"
        yield archive.games_file(1 + number // GAMES_PER_FILE), line
    yield archive.PUZZLES, ""
    for lines in _puzzle_lines(db, player, secret_games):
        yield archive.PUZZLES, lines
    for lines in _rating_lines(db, player):
        yield archive.RATINGS, lines
    with db.read() as tx:
        found = players.find(tx, player.id)
    # A merge or a deletion may have taken games away, so the file must not end as if it were whole.
    if player.id and not (found and found.id == player.id):
        raise RefusedError(MOVED)


def _readable(values: object) -> str:
    return json.dumps(values, indent=2, ensure_ascii=False) + "\n"


def _about(db: Database, player: Player) -> dict[str, object]:
    with db.read() as tx:
        counted = history.totals_of(tx, player.id)
        lessons = coaching.finished_lessons(tx, player.id)
        best_rush = rushes.find(tx, player.id).best
        days_won = daily.days_won(tx, player.id)
    return {
        "nickname": player.nickname,
        "settings": asdict(player.settings),
        "options": asdict(player.options.size) | player.options.offered,
        "longest_streaks": [
            {"level": it.level, **it.kind.switches, "wins": it.best_streak}
            for it in sorted(counted, key=lambda it: (it.level, it.kind))
        ],
        "daily_days_won": [day.isoformat() for day in sorted(days_won)],
        "lessons": sorted(lessons),
        "best_rush": best_rush,
    }


def _entries(db: Database, player: Player) -> Iterator[game_json.Entry]:
    line = None
    while True:
        with db.read() as tx:
            lines = stored.lines_after(tx, player.id, line, ROWS_AT_ONCE)
        if not lines:
            return
        for line in lines:
            if entry := _entry(db, player, line):
                yield entry


def _entry(db: Database, player: Player, line: stored.Line) -> game_json.Entry | None:
    with db.read() as tx:
        if (game := games.find_any(tx, line.game_id)) is None:
            return None
        # Moves may have been made since the game was read.
        events, path = log.read(tx, game.id)[: game.version], log.path_of(tx, game.id)
        own_seats = stored.own_seats(tx, player.id, game.id)
    return game_json.Entry(
        game, own_seats, events, path, line.fingerprint, line.findings, line.pace
    )


def _puzzle_lines(db: Database, player: Player, secret_games: set[str]) -> Iterator[str]:
    """Yield the lines of puzzles.jsonl, without puzzles that show part of a secret board."""
    position = ""
    while True:
        with db.read() as tx:
            found = stored.puzzles_after(tx, player.id, position, ROWS_AT_ONCE)
        if not found:
            return
        public = (it for it in found if it[0].game_id not in secret_games)
        yield "".join(to_json(puzzle_json.write(*it)) + "\n" for it in public)
        position = found[-1][0].position


def _rating_lines(db: Database, player: Player) -> Iterator[str]:
    key = "", ""
    while True:
        with db.read() as tx:
            found = ratings.after(tx, player.id, key, ROWS_AT_ONCE)
        if not found:
            return
        yield "".join(to_json(it.as_flat_dict()) + "\n" for it in found)
        key = found[-1].subject, found[-1].event
