"""Finding the player who sent the current request, by their cookie."""

import zlib
from functools import lru_cache

from flask import Response, g, request, session

from minesweeper.errors import NO_SUCH_GAME, NotFoundError
from minesweeper.model.player import Player, Settings
from minesweeper.play.players import players
from minesweeper.runtime.tokens import new_token
from minesweeper.web import current
from minesweeper.web.services import database, from_htmx, services

DEFAULT_SETTINGS = Settings()


def login_key() -> str:
    """Return the login key in the request's cookie, or an empty string for a stranger."""
    return str(session.get("player", ""))


def known_player() -> Player | None:
    """Return the cookie's player, or None for a stranger, and keep them for this request.

    If that takes a lookup, the cookie is renewed for a year, unless a script is asking. A key that
    it held for a future login counts too, once that login exists.
    """
    if "player" not in g:
        # The answer that made their player may never have arrived, as if they left during it.
        for key in filter(None, [login_key(), session.get("promised_id")]):
            if found := players.find(database(), key):
                g.player = found
                # A renewal writes back the whole cookie as it was sent. A script's answer may come
                # after a later page's, and would bring back a message that the page has shown.
                if key != login_key() or not _is_from_script():
                    log_in(found, key)
                break
        g.setdefault("player", None)
    return recall()


def _is_from_script() -> bool:
    is_stream = request.headers.get("Accept") == "text/event-stream"
    return is_stream or from_htmx() or "X-Requested-With" in request.headers


def recall() -> Player | None:
    """Return the cookie's player, or None for a stranger, without renewing the cookie."""
    if "player" not in g:
        g.player = players.find(database(), login_key()) if login_key() else None
    player: Player | None = g.player
    return player


def recognise(player: Player) -> None:
    """Use this already loaded player for the rest of the request. The cookie is not changed."""
    current.g().player = player


def require_player() -> Player:
    """Return the cookie's player. For a stranger, raise `NotFoundError`: they have no games."""
    player = known_player()
    if player is None:
        raise NotFoundError(NO_SUCH_GAME)
    return player


def player_or_stranger() -> Player:
    """Return the cookie's player. For a stranger, return an unsaved player who has nothing."""
    return known_player() or Player("")


def promise_id(response: Response) -> Response:
    """Put a key for a future login in a stranger's cookie if it has none. Return the response.

    That is done only on a GET of an HTML page. A form that they send twice then makes one player,
    since both requests name the same key.
    """
    # A post from another site comes without the player's cookie. Setting one then would replace it.
    is_get = current.request().method == "GET"
    is_page = is_get and response.mimetype == "text/html" and not response.location
    if is_page and not g.get("player", login_key()) and "promised_id" not in session:
        session["promised_id"] = new_token(16)
    return response


def ensure_player() -> Player:
    """Return the cookie's player. For a stranger, create one, within the rate limit, and log in."""
    player = known_player()
    if player is None:
        services().limits.count_new_player()
        key = new_key()
        log_in(player := players.create(database(), key), key)
    return player


def player_for_new_game() -> Player:
    """Return the player who is about to start a game, and create one for a stranger.

    This counts a game against their rate limit, and raises `OverLimitError` past it. About once an
    hour it also clears unplayed games and idle rooms, and resumes merges and deletions of players.
    """
    player = ensure_player()
    services().limits.count_new_game(player)
    if services().sweeper.sweep_if_due():
        services().merges_and_deletions.resume()
    return player


def new_key() -> str:
    """Return the key for a stranger's new login: the one promised in their cookie, or a new one."""
    return str(session.get("promised_id") or new_token(16))


def log_in(player: Player, key: str) -> None:
    """Log the browser in as `player`, by putting the login's `key` into its cookie."""
    g.player = player
    session["player"] = key
    session.pop("promised_id", None)


def note_room(code: str | None) -> None:
    """Remember in the cookie which room the player is in, if any, so that pages lead back to it."""
    if session.get("room") != code:
        session["room"] = code


def log_out() -> None:
    """Log the browser out, by emptying its cookie."""
    g.player = None
    session.clear()


def settings() -> Settings:
    """Return the settings of the player whom this request has loaded, or else the defaults.

    It never asks the database, so an error page can use it.
    """
    player: Player | None = current.g().get("player")
    return player.settings if player else DEFAULT_SETTINGS


def settings_version() -> str:
    """Return a short checksum of the player's settings, which changes whenever they do."""
    return _checksum(settings())


@lru_cache(maxsize=1024)
def _checksum(chosen: Settings) -> str:
    return f"{zlib.crc32(repr(chosen).encode()):x}"
