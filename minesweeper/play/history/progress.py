"""How a player's games on one track have changed over time."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from minesweeper.model.history import BESTS, PastGame
from minesweeper.model.progress import QUICK_RESET, TRACKS, Dated, Recent, Summary, Tally, Track
from minesweeper.play.replays import replays
from minesweeper.rules.minefield import Status
from minesweeper.runtime.jobs import Solve
from minesweeper.store import Database, Transaction, history, tallies

LATEST = 50
MOST_STRETCHES = 60
# What the charts cover: single games, or so many days up to the latest game.
GAMES = "games"
SPANS = {GAMES: 0, "month": 30, "year": 364, "all": None}
# Fewer days than these make too few dots, so the page opens on single games.
DAYS_WORTH_CHARTING = 7
MOST_PATTERNS = 5
# A win decides which track the page opens on until so many games have been lost after it.
LOSSES_TO_MOVE_ON = 10


class Wanted(NamedTuple):
    """What the Progress page is asked to show. A None is chosen to suit the player's games."""

    level: str | None = None
    games: str | None = None  # One of `SOURCES`.
    span: str | None = None
    bests: str | None = None  # If set, bests leave out flag wins.


@dataclass(frozen=True)
class Progress:
    """All that the Progress page shows of one track."""

    track: Track
    span: str
    spans: list[str]  # Those that would show something different.
    days: int  # How many each item of the next three covers, or 0 if they are single games.
    # Oldest first. Wins can be so rare that the latest games hold none.
    games: list[Dated]
    wins: list[Dated]
    paced: list[Dated]
    bests: dict[str, PastGame]
    won: list[Recent]  # The latest of each, newest first.
    lost: list[Recent]

    @property
    def total(self) -> Tally:
        """The sums over all the games that the charts cover."""
        return Tally.total(it.tally for it in self.games)

    @property
    def endings(self) -> Counter[str]:
        """How many of the latest reviewed losses had each cause."""
        return Counter(it.findings.ending or "" for it in self.lost if it.findings)

    @property
    def reviewed(self) -> int:
        """How many of the latest wins and losses have been reviewed."""
        return sum(bool(it.findings) for it in self.won + self.lost)

    @property
    def latest_waiting(self) -> int:
        """How many of the latest wins and losses have no review yet."""
        return len(self.won + self.lost) - self.reviewed

    @property
    def waiting(self) -> int:
        """How many games lack a review: of those charted or of the latest, whichever is more."""
        return max(self.total.unreviewed, self.latest_waiting)

    @property
    def quick_losses(self) -> int:
        """How many of the latest reviewed losses came within the first few seconds."""
        return sum(it.clock < QUICK_RESET for it in self.lost if it.findings)

    @property
    def costly_patterns(self) -> list[tuple[str, int]]:
        """The five patterns most thought over in the latest games, with their milliseconds."""
        spent = Counter[str]()
        for game in self.won + self.lost:
            spent.update(game.findings.pattern_time if game.findings else {})
        return (+spent).most_common(MOST_PATTERNS)


def tracks_played(db: Database, player_id: str) -> list[Track]:
    """Return each level and kind of board of which the player has started a game."""
    with db.read() as tx:
        return tallies.tracks_played(tx, player_id)


def since(db: Database, player_id: str, track: Track | None, start: int) -> Summary:
    """Sum up the games that the player has started here since a time: on one track, or else all."""
    with db.read() as tx:
        return tallies.since(tx, player_id, track, start)


def choose_track(db: Database, player_id: str, wanted: Wanted) -> Track:
    """Return the track (a level and a kind of board) to show, among those that fit `wanted`.

    That is the track of the player's latest win or, if they have lost ten games since, of their
    latest loss. If no game has ended, it is the one last played.
    """
    fitting = [
        track
        for track in sorted(TRACKS, key=lambda it: it.level == "8x8")
        if wanted.level in (None, track.level) and wanted.games in (None, track.source)
    ]

    def newest(status: Status, most: int) -> list[tuple[int, bool, Track]]:
        return [
            (game.dated.at, status is Status.WON, track)
            for track in fitting
            for game in tallies.latest(tx, player_id, track, status.value, most)
        ]

    with db.read() as tx:
        finished = newest(Status.WON, 1) + newest(Status.LOST, LOSSES_TO_MOVE_ON)
        found = finished or newest(Status.PLAYING, 1) or [(0, False, fitting[0])]
    latest = sorted(found, reverse=True)[:LOSSES_TO_MOVE_ON]
    return next((track for _, won, track in latest if won), latest[0][2])


def read(db: Database, player_id: str, track: Track, wanted: Wanted) -> Progress:
    """Return a player's bests, latest games and chart data for one level and kind of board.

    The charts cover `wanted.span`. With none they cover all days, or else the latest 50 single
    games if the days would give fewer than seven points.
    """
    with db.read() as tx:
        won, lost, left = (
            tallies.latest(tx, player_id, track, status.value, LATEST)
            for status in (Status.WON, Status.LOST, Status.PLAYING)
        )
        span, played = wanted.span or "all", tallies.days_played(tx, player_id, track)
        days, games = (0, []) if span == GAMES else _by_days(tx, player_id, track, played, span)
        wins = paced = games
        if span == GAMES or (not wanted.span and len(games) < DAYS_WORTH_CHARTING):
            span, days, wins = GAMES, 0, [it.dated for it in reversed(won)]
            games = sorted(it.dated for it in won + lost + left)[-LATEST:]
            paced = tallies.latest_paced(tx, player_id, track, LATEST)[::-1]
        plain_only = bool(wanted.bests)
        bests = {
            measure: best
            for measure in BESTS
            for best in history.best(tx, player_id, track, measure, 1, plain_only=plain_only)
        }
    spans = [it for it, length in SPANS.items() if it == span or len(played) > (length or 1)]
    return Progress(track, span, spans, days, games, wins, paced, bests, won, lost)


def review_latest(db: Database, player_id: str, track: Track, solve: Solve, seconds: float) -> None:
    """Review a player's latest wins and losses of one level and kind, for about `seconds`."""
    with db.read() as tx:
        games = [
            game
            for status in (Status.WON, Status.LOST)
            for game in tallies.latest(tx, player_id, track, status.value, LATEST)
            if not game.findings
        ]
    games.sort(key=lambda it: -it.dated.at)
    replays.review_some(db, [game.id for game in games], solve, seconds=seconds)


def _by_days(
    tx: Transaction, player_id: str, track: Track, played: range, name: str
) -> tuple[int, list[Dated]]:
    """Return the days in a stretch, and a tally for each stretch of the span with this name."""
    span = played[-length:] if (length := SPANS[name]) else played
    if not span:
        return 1, []
    # Longer stretches are whole weeks, so that each has the same number of weekends.
    days = 1 if len(span) <= MOST_STRETCHES else 7 * math.ceil(len(span) / MOST_STRETCHES / 7)
    return days, tallies.stretches(tx, player_id, track, span, days)
