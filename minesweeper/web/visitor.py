"""Who is asking: the signed cookie, and the player it points to."""

import zlib
from functools import lru_cache

from flask import Response, g, request, session

from minesweeper.errors import NO_SUCH_GAME, NotFoundError
from minesweeper.model.player import Player, Settings
from minesweeper.play.players import players
from minesweeper.runtime.tokens import new_token
from minesweeper.web.services import database, services

DEFAULT_SETTINGS = Settings()


def login_key() -> str:
    """The key of the cookie's login, which is empty for a stranger."""
    return str(session.get("player", ""))


def known_player() -> Player | None:
    """The cookie's player, if there is one. Looking them up renews the cookie's year."""
    if "player" not in g and (found := recall()):
        become(found, login_key())
    return recall()


def recall() -> Player | None:
    """The cookie's player, with the cookie left alone."""
    if "player" not in g:
        g.player = players.find(database(), login_key()) if login_key() else None
    player: Player | None = g.player
    return player


def recognise(player: Player) -> None:
    """Use this reading of the player for the rest of the request. The cookie is left alone."""
    g.player = player


def owner() -> Player:
    """The player, on a route about a game. A stranger has none."""
    player = known_player()
    if player is None:
        raise NotFoundError(NO_SUCH_GAME)
    return player


def reader() -> Player:
    """The player, on a page that lists what is theirs. For a stranger, one who has nothing."""
    return known_player() or Player("")


def promise_id(response: Response) -> Response:
    """With a stranger's page, put the key that their login will get into the cookie.

    A form that they send twice then makes one player, since both requests name the same key.
    """
    # Not after a post: one from another site comes without the cookie, which this would replace.
    is_page = request.method == "GET" and response.mimetype == "text/html" and not response.location
    if is_page and not g.get("player", login_key()) and "promised_id" not in session:
        session["promised_id"] = new_token(16)
    return response


def ensure_player() -> Player:
    player = known_player()
    if player is None:
        services().limits.count_new_player()
        key = new_key()
        become(player := players.create(database(), key), key)
    return player


def starter() -> Player:
    """The player, who is about to start a game."""
    player = ensure_player()
    services().limits.count_new_game(player)
    if services().sweeper.sweep_if_due():
        services().rooms.clear_idle()
        services().chores.resume()
    return player


def new_key() -> str:
    """The key for a stranger's login."""
    return str(session.get("promised_id") or new_token(16))


def become(player: Player, key: str) -> None:
    g.player = player
    session["player"] = key
    session.pop("promised_id", None)


def note_room(code: str | None) -> None:
    """Other pages lead back to the room that the player is in, until they open a game alone."""
    if session.get("room") != code:
        session["room"] = code


def forget() -> None:
    g.player = None
    session.clear()


def settings() -> Settings:
    """Never asks the database, so that an error page can use it."""
    player: Player | None = g.get("player")
    return player.settings if player else DEFAULT_SETTINGS


def settings_version() -> str:
    """Differs once the settings do, which tells an open page to load them."""
    return _digest(settings())


@lru_cache(maxsize=256)
def _digest(of: Settings) -> str:
    return f"{zlib.crc32(repr(of).encode()):x}"
