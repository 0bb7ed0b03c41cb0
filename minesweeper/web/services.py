"""The long-lived objects that views use."""

from zoneinfo import ZoneInfo

from flask import request

from minesweeper.config import Config
from minesweeper.play.players.cleanup import Sweeper
from minesweeper.play.players.merge_and_delete import MergesAndDeletions
from minesweeper.play.rooms.feeds import Feeds
from minesweeper.play.rooms.referee import Referee
from minesweeper.play.rooms.rooms import Rooms
from minesweeper.runtime.notifications import Notifications
from minesweeper.runtime.workers import Workers
from minesweeper.store import Database, RateCounts
from minesweeper.web import current
from minesweeper.web.board.sent_cells import Drawn
from minesweeper.web.guards.limits import Limits


class Services:
    """The database, settings, rate limits, workers and background tasks of one app."""

    def __init__(self, db: Database, config: Config, counts: RateCounts | None = None) -> None:
        self.db, self.config, self.zone = db, config, ZoneInfo(config.time_zone)
        self._counts = counts or RateCounts()
        self.limits, self.workers, self.drawn = Limits(self._counts), Workers(), Drawn()
        self.sweeper, self.notifications = Sweeper(db), Notifications(db)
        self.merges_and_deletions = MergesAndDeletions(db)
        self.rooms = Rooms(db)
        self.feeds, self.referee = Feeds(db, self.rooms), Referee(db, self.rooms)

    def start(self) -> None:
        """Start the worker processes, and resume unfinished merges, deletions and matches."""
        self.workers.warm_up(self.config.workers)
        self.merges_and_deletions.resume()
        self.referee.watch()

    def close(self) -> None:
        """Stop the background tasks, cancel queued jobs and close the databases."""
        # The database goes last. Closing folds SQLite's log back in, so one file holds everything.
        for part in (
            self.workers,
            self.merges_and_deletions,
            self.notifications,
            self.feeds,
            self.referee,
            self._counts,
            self.db,
        ):
            part.close()


def services() -> Services:
    """Return the current app's `Services`."""
    found: Services = current.app().extensions["minesweeper"]
    return found


def database() -> Database:
    """Return the current app's database."""
    return services().db


def from_htmx() -> bool:
    """Return whether htmx sent the current request."""
    return "HTTP_HX_REQUEST" in current.request().environ


def wants_json() -> bool:
    """Return whether the current request prefers JSON to HTML."""
    json = "application/json"
    # The first test spares a browser's moves the parsing of the header.
    names_json = json in request.headers.get("Accept", "")
    return names_json and request.accept_mimetypes.best_match(["text/html", json]) == json
