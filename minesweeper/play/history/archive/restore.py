"""Restoring a data.zip into a player's history.

Workers check the lines. Each game is then stored in a transaction of its own, with a rest after
it, so that nobody's move waits for a restore, and one that is interrupted can be sent again.
"""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import IO, Any

from minesweeper.formats import archive
from minesweeper.formats.archive import Archive, ArchiveError, Line
from minesweeper.messages import ExplainedError, Message
from minesweeper.model.history import Totals
from minesweeper.model.player import Player
from minesweeper.model.puzzle import Puzzle
from minesweeper.play.game import games, records
from minesweeper.play.history import imports
from minesweeper.play.history.archive import game_json, player_json, puzzle_json, reading
from minesweeper.play.history.imports import Outcome
from minesweeper.runtime import clock
from minesweeper.runtime.jobs import T
from minesweeper.runtime.workers import Share
from minesweeper.store import (
    Database,
    Transaction,
    coaching,
    copies,
    players,
    recordings,
    scores,
    totals,
)
from minesweeper.store import archive as stored
from minesweeper.store import games as stored_games

LINES_PER_JOB, CHARACTERS_PER_JOB = 24, 200_000
DAYS_PER_STEP = 200
MOST_PROBLEMS = 100

STOPPED = Message("Stopped early")
KEPT = {
    "settings": Message("Your settings here were kept, and differ from the file’s."),
    "options": Message("Your options for new games here were kept, and differ from the file’s."),
    "nickname": Message("Your nickname here was kept, and differs from the file’s."),
}


class _TooManyProblemsError(Exception):
    pass


@dataclass
class Summary:
    """What has become of a file so far."""

    games: Counter[Outcome] = field(default_factory=Counter)
    puzzles: Counter[Outcome] = field(default_factory=Counter)
    without_board: int = 0  # Of the games that were added.
    kept: list[Message] = field(default_factory=list)  # What the player had already chosen.
    problems: list[tuple[Message | str, Message | str]] = field(default_factory=list)  # Where, why.

    @property
    def outcome(self) -> Outcome:
        taken = self.games + self.puzzles
        if self.problems and not taken:
            return Outcome.REFUSED
        return Outcome.KNOWN if taken and not taken[Outcome.ADDED] else Outcome.ADDED


class Restore:
    """Raises `ArchiveError` at once if the file is not a data.zip within the limits."""

    def __init__(self, file: IO[bytes]) -> None:
        self._archive, self.summary = Archive(file), Summary()
        # Another server's clock or time zone may be ahead.
        self._latest = clock.now() + clock.DAY

    def steps(
        self, db: Database, player: Player, choices: player_json.Choices, share: Share
    ) -> Generator[int, None, None]:
        """Restore a little for each item that is taken. It is the percentage that is done."""
        self._db, self._player, self._share = db, player, share
        share.check()
        with imports.place():
            self._room, longest = imports.MOST_GAMES - imports.count(db, player), None
            try:
                stated = self._keep_player(choices)
                yield 0
                for name in self._archive.games_files:
                    yield from self._keep_lines(name, game_json.read, self._keep_games)
                yield from self._keep_lines(archive.PUZZLES, puzzle_json.read, self._keep_puzzles)
                longest = stated
            except _TooManyProblemsError:
                cause = Message("Too many entries are wrong, so the rest was not read.")
                self.summary.problems.append((STOPPED, cause))
            finally:
                began = time.thread_time()
                self._recount(longest)
                share.charge(time.thread_time() - began)
                db.sync()

    @contextmanager
    def _writing(self) -> Iterator[Transaction]:
        # The disk is waited for once, at the end.
        with imports.unhurried(self._db, durable=False) as tx:
            games.lock_player(tx, self._player)
            yield tx

    def _refuse(self, where: Message | str, cause: Message | str) -> None:
        self.summary.problems.append((where, cause))
        if len(self.summary.problems) >= MOST_PROBLEMS:
            raise _TooManyProblemsError

    def _keep_player(self, choices: player_json.Choices) -> dict[tuple[str, bool], int]:
        """Keep what player.json holds, but for its longest streaks, which are returned."""

        def read(part: Callable[..., T], *arguments: object) -> T | None:
            try:
                return part(*arguments)
            except ExplainedError as error:
                self._refuse(archive.PLAYER, error.message)
                return None

        if (fields := read(self._archive.object, archive.PLAYER)) is None:
            return {}
        self._keep_choices(
            settings=read(player_json.settings, fields, choices),
            options=read(player_json.options, fields),
            nickname=read(game_json.nickname, fields),
        )
        lessons = read(player_json.lessons, fields) or []
        with self._writing() as tx:
            for lesson in lessons:
                coaching.finish_lesson(tx, self._player.id, lesson)
        days = read(player_json.days_won, fields, self._latest) or []
        for first in range(0, len(days), DAYS_PER_STEP):
            with self._writing() as tx:
                stored.add_days(tx, self._player.id, days[first : first + DAYS_PER_STEP])
        return read(player_json.longest_streaks, fields) or {}

    def _keep_choices(self, **stated: Any) -> None:
        """Take the file's settings, options and nickname, unless the player has their own."""
        with self._writing() as tx:
            player = games.lock_current(tx, self._player)
            chosen = stored.chosen(tx, player.id)
            for name, value in stated.items():
                if value in (None, getattr(player, name), getattr(Player(""), name)):
                    continue
                if name in chosen:
                    self.summary.kept.append(KEPT[name])
                else:
                    players.change(tx, player.id, **{name: value})

    def _keep_lines(
        self,
        name: str,
        read: Callable[[str, int], T],
        keep: Callable[[list[tuple[Line, T]]], None],
    ) -> Iterator[int]:
        read_each = partial(reading.read_each, read, self._latest)
        for job in _jobs(self._lines(name)):
            found = imports.in_worker(read_each, [it.text for it in job], self._share)
            pairs = list(zip(job, found, strict=True))
            keep([(line, it) for line, it in pairs if not isinstance(it, Message | str)])
            self._db.checkpoint()
            for line, it in pairs:
                if isinstance(it, Message | str):
                    self._refuse(_place_of(line), it)
            yield self._archive.percent_read

    def _lines(self, name: str) -> Iterator[Line]:
        try:
            yield from self._archive.lines(name)
        except ArchiveError as error:
            self._refuse(name, error.message)

    def _keep_games(self, entries: list[tuple[Line, game_json.Entry]]) -> None:
        for line, entry in entries:
            with self._writing() as tx:
                outcome = self._keep_game(tx, entry)
            if outcome is Outcome.REFUSED:
                self._refuse(_place_of(line), imports.no_room())
                continue
            self.summary.games[outcome] += 1
            self.summary.without_board += outcome is Outcome.ADDED and entry.game.lacks_board

    def _keep_game(self, tx: Transaction, entry: game_json.Entry) -> Outcome:
        game, player_id = entry.game, self._player.id
        known = copies.find(tx, player_id, game, entry.fingerprint)
        if known and not copies.is_better(game, known):
            return Outcome.KNOWN
        if entry.fingerprint is not None:
            if self._room <= 0:
                return Outcome.REFUSED
            self._room -= 1
        deleted = copies.unnamed_seats(tx, game.original_id) if game.team else []
        for seat in game.seats:
            if seat.number in entry.own_seats:
                seat.player_id = player_id
            elif seat.number in deleted:
                seat.nickname = None
        stored_games.add(tx, game, fingerprint=entry.fingerprint)
        recordings.add(tx, game.id, entry.log, entry.path)
        if entry.findings:
            scores.note_findings(tx, game.id, player_id, entry.findings)
        if known:
            copies.drop(tx, known, game)
        return Outcome.ADDED

    def _keep_puzzles(self, puzzles: list[tuple[Line, Puzzle]]) -> None:
        """Of a puzzle that the player has, theirs is kept, unless only the file's is answered."""
        player_id = self._player.id
        with self._writing() as tx:
            for _, read in puzzles:
                game_id = read.game_id and copies.id_of(tx, player_id, read.game_id)
                puzzle = replace(read, player_id=player_id, game_id=game_id)
                if game_id is None:
                    puzzle = replace(puzzle, move=None, grade=None)
                known = coaching.find_puzzle(tx, player_id, puzzle.position)
                if known is None:
                    coaching.add_puzzle(tx, puzzle)
                elif puzzle.answered_at and not known.answered_at:
                    coaching.save_puzzle(tx, puzzle)
                self.summary.puzzles[Outcome.KNOWN if known else Outcome.ADDED] += 1

    def _recount(self, longest: dict[tuple[str, bool], int] | None) -> None:
        """Count the totals outside any lock, and again if a game has started or ended meanwhile.

        `longest` is None if the restore stopped early. Its games may then show a streak that
        the missing ones cut through, so the longest streaks are left as they were.
        """
        player_id = self._player.id
        while True:
            with self._db.read() as tx:
                before = totals.of_player(tx, player_id)
            counted = records.recount(self._db, player_id)
            with self._writing() as tx:
                now = [totals.lock(tx, player_id, it.level, it.no_guess) for it in counted]
                if any(it not in (*before, Totals(player_id, it.level, it.no_guess)) for it in now):
                    continue
                for old, new in zip(now, counted, strict=True):
                    best = old.best_streak
                    if longest is not None:
                        stated = min(longest.get((new.level, new.no_guess), 0), new.won)
                        best = max(best, new.best_streak, stated)
                    totals.save(tx, replace(new, best_streak=best))
                return


def _jobs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A few lines at a time, so that no other work waits long for a worker."""
    job: list[Line] = []
    for line in lines:
        job.append(line)
        if len(job) == LINES_PER_JOB or sum(len(it.text) for it in job) >= CHARACTERS_PER_JOB:
            yield job
            job = []
    if job:
        yield job


def _place_of(line: Line) -> Message:
    return Message("%(file)s, line %(line)s", file=line.file, line=line.number)
