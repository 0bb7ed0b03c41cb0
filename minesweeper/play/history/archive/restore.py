"""Restoring a data.zip into a player's history.

Workers check the lines. Each game is then stored in a transaction of its own, with a rest after
it, so that nobody's move waits for a restore, and one that is interrupted can be sent again.
"""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import IO, Any

from minesweeper.formats import archive
from minesweeper.formats.archive import Archive, ArchiveError, Line
from minesweeper.messages import ExplainedError, Message
from minesweeper.model.player import Player
from minesweeper.model.puzzle import Puzzle
from minesweeper.model.rating import RatingChange
from minesweeper.play.game import games
from minesweeper.play.game.records import Recount, Streaks
from minesweeper.play.history import imports
from minesweeper.play.history.archive import game_json, player_json, puzzle_json, rating_json
from minesweeper.play.history.imports import Outcome
from minesweeper.runtime import clock
from minesweeper.runtime.background import write_then_rest
from minesweeper.runtime.jobs import T
from minesweeper.runtime.workers import Share
from minesweeper.store import (
    Database,
    Transaction,
    coaching,
    copies,
    history,
    log,
    players,
    ratings,
    reviews,
    rushes,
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
    """What a restore has added, skipped and refused so far."""

    games: Counter[Outcome] = field(default_factory=Counter)
    puzzles: Counter[Outcome] = field(default_factory=Counter)
    ratings: Counter[Outcome] = field(default_factory=Counter)
    without_board: int = 0  # Of the games that were added.
    kept: list[Message] = field(default_factory=list)  # What the player had already chosen.
    problems: list[tuple[Message | str, Message | str]] = field(default_factory=list)  # Where, why.

    @property
    def outcome(self) -> Outcome:
        """`REFUSED` if it had only problems, `KNOWN` if every entry was known, else `ADDED`."""
        taken = self.games + self.puzzles + self.ratings
        if self.problems and not taken:
            return Outcome.REFUSED
        return Outcome.KNOWN if taken and not taken[Outcome.ADDED] else Outcome.ADDED


class Restore:
    """The restore of one data.zip. `steps` does the work, and `summary` reports on it."""

    def __init__(self, file: IO[bytes]) -> None:
        """Open the file, or raise `ArchiveError` if it is not a data.zip within the limits."""
        self._archive, self.summary = Archive(file), Summary()
        # Another server's clock or time zone may be ahead.
        self._latest = clock.now() + clock.DAY

    def steps(
        self, db: Database, player: Player, choices: player_json.Choices, share: Share
    ) -> Generator[int, None, None]:
        """Add the file's data to a player's, a little at a time, and yield the percentage done.

        `choices` gives each setting's allowed values. Bad entries are skipped and noted in
        `summary`, and 100 of them stop it. However it ends, the player's totals are then counted
        again. Raises `RetryLaterError` if the server is busy or the player's `share` of processor
        time is used up.
        """
        self._db, self._player, self._share = db, player, share
        share.check()
        with imports.slot():
            self._imports_left, longest = imports.MOST_GAMES - imports.count(db, player), None
            try:
                stated = self._restore_player(choices)
                yield 0
                for name in self._archive.games_files:
                    yield from self._restore_lines(name, game_json.read, self._restore_games)
                yield from self._restore_lines(
                    archive.PUZZLES, puzzle_json.read, self._restore_puzzles
                )
                if self._archive.has(archive.RATINGS):
                    yield from self._restore_lines(
                        archive.RATINGS, rating_json.read, self._restore_ratings
                    )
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
        with write_then_rest(self._db, durable=False) as tx:
            games.lock_player(tx, self._player)
            yield tx

    def _refuse(self, where: Message | str, cause: Message | str) -> None:
        self.summary.problems.append((where, cause))
        if len(self.summary.problems) >= MOST_PROBLEMS:
            raise _TooManyProblemsError

    def _restore_player(self, choices: player_json.Choices) -> Streaks:
        """Store what player.json holds, except its longest streaks, which are returned."""

        def read(part: Callable[..., T], *arguments: object) -> T | None:
            try:
                return part(*arguments)
            except ExplainedError as error:
                self._refuse(archive.PLAYER, error.message)
                return None

        if (fields := read(self._archive.object, archive.PLAYER)) is None:
            return {}
        self._restore_choices(
            settings=read(player_json.settings, fields, choices),
            options=read(player_json.options, fields),
            nickname=read(game_json.nickname, fields),
        )
        lessons = read(player_json.lessons, fields) or []
        best_rush = read(player_json.best_rush, fields) or 0
        with self._writing() as tx:
            rushes.raise_best(tx, self._player.id, best_rush)
            for lesson in lessons:
                coaching.finish_lesson(tx, self._player.id, lesson)
        days = read(player_json.days_won, fields, self._latest) or []
        for first in range(0, len(days), DAYS_PER_STEP):
            with self._writing() as tx:
                stored.add_days(tx, self._player.id, days[first : first + DAYS_PER_STEP])
        return read(player_json.longest_streaks, fields) or {}

    def _restore_choices(self, **stated: Any) -> None:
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

    def _restore_lines(
        self,
        name: str,
        read: Callable[..., T],
        store: Callable[[list[tuple[Line, T]]], None],
    ) -> Iterator[int]:
        """Have workers `read` a file's lines, `store` the good ones, and yield the percentage."""
        read = partial(read, latest=self._latest)
        lines, limits = self._lines(name), (LINES_PER_JOB, CHARACTERS_PER_JOB)
        for job in imports.batches(lines, lambda it: len(it.text), *limits):
            found = imports.in_worker(read, [it.text for it in job], self._share)
            pairs = list(zip(job, found, strict=True))
            store([(line, it) for line, it in pairs if not isinstance(it, Message | str)])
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

    def _restore_games(self, entries: list[tuple[Line, game_json.Entry]]) -> None:
        for line, entry in entries:
            with self._writing() as tx:
                outcome = self._restore_game(tx, entry)
            if outcome is Outcome.REFUSED:
                self._refuse(_place_of(line), imports.limit_message())
                continue
            self.summary.games[outcome] += 1
            self.summary.without_board += outcome is Outcome.ADDED and entry.game.lacks_board

    def _restore_game(self, tx: Transaction, entry: game_json.Entry) -> Outcome:
        """Store a game, unless the player has as good a copy or too many imported games."""
        game, player_id = entry.game, self._player.id
        known = copies.find(tx, player_id, game, entry.fingerprint)
        if known and copies.worth(game) <= copies.worth(known):
            return Outcome.KNOWN
        if entry.fingerprint is not None:
            if self._imports_left <= 0:
                return Outcome.REFUSED
            self._imports_left -= 1
        deleted = copies.unnamed_seats(tx, game.original_id) if game.team else []
        for seat in game.seats:
            if seat.number in entry.own_seats:
                seat.player_id = player_id
            elif seat.number in deleted:
                seat.nickname = None
        stored_games.add(tx, game, fingerprint=entry.fingerprint)
        log.add_recording(tx, game.id, entry.log, entry.path)
        if entry.findings:
            reviews.note_findings(tx, game.id, player_id, entry.findings)
        if entry.pace:
            history.note_pace(tx, game.id, entry.pace)
        if known:
            copies.drop(tx, known, game)
        return Outcome.ADDED

    def _restore_puzzles(self, puzzles: list[tuple[Line, Puzzle]]) -> None:
        player_id = self._player.id
        with self._writing() as tx:
            for _, read in puzzles:
                game_id = read.game_id and copies.id_of(tx, player_id, read.game_id)
                puzzle = replace(read, player_id=player_id, game_id=game_id)
                if game_id is None:
                    puzzle = replace(puzzle, move=None, grade=None)
                known = coaching.merge_puzzle(tx, puzzle)
                self.summary.puzzles[Outcome.KNOWN if known else Outcome.ADDED] += 1

    def _restore_ratings(self, changes: list[tuple[Line, RatingChange]]) -> None:
        with self._writing() as tx:
            added = ratings.merge(tx, self._player.id, [it for _, it in changes])
        self.summary.ratings.update({Outcome.ADDED: added, Outcome.KNOWN: len(changes) - added})

    def _recount(self, longest: Streaks | None) -> None:
        """Count the player's totals afresh, and again if a game has started or ended meanwhile.

        `longest` is None if the restore stopped early. A missing loss could then make a streak look
        longer than it was, so the longest streaks are left as they were.
        """
        saved = False
        while not saved:
            recount = Recount(self._db, self._player.id)
            with self._writing() as tx:
                saved = recount.save(tx, longest)


def _place_of(line: Line) -> Message:
    return Message("%(file)s, line %(line)s", file=line.file, line=line.number)
