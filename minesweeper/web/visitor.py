"""Who is asking: the signed cookie, and the player it points to."""

import hashlib
from contextlib import AbstractContextManager
from datetime import timedelta

from flask import Flask, g, request, session
from flask.sessions import SecureCookieSessionInterface

from minesweeper.model.player import Player, Settings
from minesweeper.play import players
from minesweeper.play.errors import NotFoundError
from minesweeper.play.moves import NO_SUCH_GAME
from minesweeper.web.services import database, services

DEFAULT_SETTINGS = Settings()


class Cookie(SecureCookieSessionInterface):
    """Follows the address that the player sees, which behind a proxy may be TLS or a sub-path."""

    digest_method = staticmethod(hashlib.sha256)

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def install(app: Flask, secret: str) -> None:
    app.session_interface = Cookie()
    app.config.update(
        SECRET_KEY=secret,
        # Ports share cookies, so two servers on one machine need different names.
        SESSION_COOKIE_NAME=f"minesweeper-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.add_template_global(settings)


def player_id() -> str:
    """What the cookie says, which is empty for a stranger."""
    return str(session.get("player", ""))


def known_player() -> Player | None:
    """The cookie's player, if there is one. Looking them up renews the cookie's year."""
    if "player" not in g:
        g.player = players.find(database(), player_id()) if player_id() else None
        if g.player:
            become(g.player)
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


def ensure_player() -> Player:
    player = known_player()
    if player is None:
        services().limits.count_new_player()
        player = players.create(database())
        become(player)
    return player


def starter() -> Player:
    """The player, who is about to start a game."""
    player = ensure_player()
    services().limits.count_new_game(player)
    services().sweeper.sweep_if_due()
    return player


def become(player: Player) -> None:
    g.player = player
    session.permanent = True
    session["player"] = player.id


def forget() -> None:
    g.player = None
    session.clear()


def settings() -> Settings:
    """Never asks the database, so that an error page can use it."""
    player: Player | None = g.get("player")
    return player.settings if player else DEFAULT_SETTINGS


def meter() -> AbstractContextManager[None]:
    return services().limits.solver_work(known_player())
