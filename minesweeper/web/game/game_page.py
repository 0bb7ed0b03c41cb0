"""Rendering a game's page, for every view that shows or starts one."""

from typing import Any, NamedTuple

from flask import make_response, redirect, render_template, session, url_for
from werkzeug import Response

from minesweeper.formats import Board
from minesweeper.messages import Message
from minesweeper.model.daily import Day
from minesweeper.model.game import Game, Seat
from minesweeper.model.player import Player
from minesweeper.play.daily import daily, days
from minesweeper.play.game import games, hardest, next_grade, records, running, secrecy
from minesweeper.play.game.advice import advise
from minesweeper.play.game.records import Breakdown
from minesweeper.play.history import history
from minesweeper.play.replays import exports
from minesweeper.rules.logic import Logic
from minesweeper.rules.size import Cell
from minesweeper.runtime import jobs
from minesweeper.web import current, daily_mark, metered, visitor
from minesweeper.web.game import game_json
from minesweeper.web.game.forms import NewGameForm
from minesweeper.web.game.next_steps import Steps, steps_after
from minesweeper.web.game.view import ShownGame
from minesweeper.web.guards import request_queue
from minesweeper.web.services import database, from_htmx, services, wants_json
from minesweeper.web.words.catalogue import say
from minesweeper.web.words.names import size_name

# A history of this many games is something to lose, as a personal best is.
WORTH_KEEPING = 10


def shown(game: Game) -> ShownGame:
    """Return a game as the current visitor sees it, with any hint, odds or verdict worked out.

    If the game has had help, also remember how its cells look, so later answers send only changes.
    """
    seat = games.seat_of(game, visitor.require_player())
    as_seen = ShownGame(game, seat, advise(database(), game, seat, metered.solve))
    changed_cells(as_seen, seat, game.version, None)
    return as_seen


def changed_cells(game: ShownGame, seat: Seat, before: int, shown: int | None) -> set[Cell] | None:
    """Remember how the cells look now, and return those that differ from the version `shown`.

    `before` is the game's version before this request. None means that the changes are not known.
    For a game that has had no hint or odds, nothing is remembered and the result is always None.
    """
    if not game.assisted:
        return None
    key = game.id, seat.number, visitor.settings_version()
    return services().drawn.changed_since(key, game.drawing.looks(), before, game.version, shown)


class NextDaily(NamedTuple):
    """Today, and the level of its next daily board, or None if the player has finished them all."""

    today: Day
    level: str | None


class Offers:
    """What the face and the result banner of a game offer the current visitor to do next."""

    def __init__(self, game: Game, *, in_round: bool) -> None:
        self._game, player = game, visitor.require_player()
        self.in_round = in_round  # The room's page offers what comes next.
        # The size that "New game" deals. None means the same layout once more.
        self.again = None if game.mode.is_players_own else game.size
        self.layout_is_public = not secrecy.is_secret_for_the_day(database(), game)
        self.previous_best = records.previous_best(database(), game)
        self.challenge = game.challenge
        self.has_replay_file = exports.obstacle(game) is None
        # Whether to say how to keep a history safe from a cleared cookie.
        self.advises_keeping = not in_round and _advises_keeping(game, player)
        self.day, self.nickname = game.day, player.nickname
        # Set if the game is over, and is the player's try at a daily board.
        entry = daily.own_entry(database(), player, game) if game.over else None
        self.entry = entry if entry and entry.game_id == game.id else None
        self.next_daily = _next_daily(player) if game.day and game.over else None

    def steps(self) -> Steps:
        """Return the controls that the result offers besides a new game."""
        has_next = bool(self.next_daily and self.next_daily.level)
        return steps_after(self._game, is_public=self.layout_is_public, has_next_daily=has_next)

    def hardest_pattern(self) -> hardest.Hardest:
        """Return the hardest pattern of the game's board. Only a whole page waits for a worker."""
        return hardest.of_game(database(), self._game, None if from_htmx() else metered.solve)

    def next_grade(self) -> Logic | None:
        """Return the harder grade of no-guess board that a run of wins suggests, or None."""
        return next_grade.after(database(), self._game)

    def breakdown(self) -> Breakdown:
        """Return the finished game's clicks counted by kind, by playing its log again.

        For a large game, the request first moves to the queue for large ones.
        """
        if jobs.has_large_review(self._game):
            request_queue.step_aside()
        return records.breakdown(database(), self._game)


def _next_daily(player: Player) -> NextDaily:
    today = days.today(database(), services().zone)
    spent = daily_mark.tried_levels(today.day)
    return NextDaily(today, daily.next_level(database(), player, today.day, spent))


def _advises_keeping(game: Game, player: Player) -> bool:
    """Return True for one game per browser: the first to end once there is something to lose."""
    if game.result is None or player.link:
        return False
    if "advised" not in session and (
        game.result.personal_best or history.has_games(database(), player, WORTH_KEEPING)
    ):
        session["advised"] = game.id
    return session.get("advised") == game.id


class Refusal(NamedTuple):
    """A new-game form that was refused, to be shown again in its menu with the error."""

    menu: str  # The id of the menu whose form it is.
    form: NewGameForm
    error: Message | str


def page_version() -> str:
    """Return a text that changes with the player's settings and with the static files.

    An open page compares it with its own, and reloads if they differ.
    """
    return f"{current.app().config['STATIC_VERSION']}-{visitor.settings_version()}"


def note_reading(game: Game, board: Board) -> None:
    """Note a loaded board's format and size in the cookie, for the game's page to show once."""
    words = Message("%(format)s, %(size)s", format=board.format, size=size_name(game.size))
    session["read"] = game.id, say(words), board.from_replay


def context(
    game: Game, refusal: Refusal | None = None, *, in_round: bool = False
) -> dict[str, Any]:
    """Return the variables with which `game/game.html` shows a game to the current visitor.

    `refusal` is a refused new-game form to show again. `in_round` leaves what comes next to a room.

    This has side effects. It runs the solver for any hint, odds or verdict, and remembers the cells
    drawn in a game with help. It takes any note on a loaded board out of the cookie, and may note
    there that advice on keeping one's history was given. A large board moves the request to the
    queue for large ones.
    """
    options = visitor.require_player().options
    # Without JavaScript each move loads a page, which goes on from the same cell and move.
    last_game, last_move, last_cell = session.get("last_move", ("", "", ""))
    read_game, *reading = session.pop("read", [None])
    if jobs.has_large_board(game):
        request_queue.step_aside()
    as_seen, offers = shown(game), Offers(game, in_round=in_round)
    return {
        "game": as_seen,
        "options": options,
        "form": NewGameForm.of(options),
        "refusal": refusal,
        "reading": reading if read_game == game.id else None,
        "page_version": page_version(),
        "last_move": last_move if last_game == game.id else "reveal",
        "last_cell": last_cell if last_game == game.id else "",
        "welcome": session.get("first_game") == game.id,
        "offers": offers,
    }


def show(game: Game, refusal: Refusal | None = None) -> Response:
    """Answer with a game's whole page, for htmx with only the game's part, or with JSON if asked.

    `refusal` is a refused new-game form to show again. The page leads back to any daily try or
    round that the player has left unfinished. With no such round, the cookie forgets their room.
    """
    player, code = visitor.require_player(), session.get("room")
    if wants_json():
        return game_json.answer(game, games.seat_of(game, player))
    left_room = code if code and running.is_in_round(database(), player, code) else None
    visitor.note_room(left_room)
    left = {"left_room": left_room, "left_dailies": running.daily_tries(database(), player, game)}
    template = "game/game.html" if from_htmx() else "game/page.html"
    response = make_response(render_template(template, **context(game, refusal), **left))
    response.headers["Game-Version"] = str(game.version)
    response.vary.update(["HX-Request", "Accept"])
    return response


def go_to(game: Game) -> Response:
    """Answer a post that started a game: with the game for htmx, and otherwise with a redirect."""
    return show(game) if from_htmx() else redirect_to(game.id)


def redirect_to(game_id: str) -> Response:
    """Return a 303 redirect to a game's page."""
    return redirect(url_for("games.game", game_id=game_id), 303)
