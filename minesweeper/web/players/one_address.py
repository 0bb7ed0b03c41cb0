"""Redirecting a browser on this machine from `localhost` to 127.0.0.1.

A browser keeps a cookie for each host name, so `localhost` would be a second player. If it has a
history already, the browser takes a short-lived token along, and is offered to merge the two.
"""

from urllib.parse import urlsplit

from flask import current_app, redirect, request, session, url_for
from itsdangerous import BadSignature, URLSafeTimedSerializer
from werkzeug import Response

from minesweeper.errors import NotFoundError
from minesweeper.messages import Message
from minesweeper.model.player import Player
from minesweeper.play.players import players
from minesweeper.web import current, network, visitor
from minesweeper.web.services import database, services

ADDRESS = "127.0.0.1"
OTHER_NAMES = "localhost", "::1"
TOKEN_SECONDS = 3600
EXPIRED = Message("This offer has expired. Open the game at its other address again.")


def redirect_other_names() -> Response | None:
    """Return a redirect to 127.0.0.1 for a page that a local browser opens at `localhost` or ::1.

    A player with a history there is redirected to an offer to merge it. Return None for any other
    request, behind a proxy, if 127.0.0.1 is not served, or if the browser has chosen to stay.
    """
    # Programs send no such header, and a form that is posted must not lose its fields.
    if current.request().method != "GET" or request.headers.get("Sec-Fetch-Dest") != "document":
        return None
    url, config = urlsplit(request.host_url), services().config
    is_served = config.host.strip("[]") in (ADDRESS, "localhost", *network.EVERY_ADDRESS)
    if url.hostname not in OTHER_NAMES or config.proxies or not is_served:
        return None
    if not network.is_loopback(request.remote_addr or "") or session.get("stays"):
        return None
    wanted = urlsplit(request.url)
    path = f"{wanted.path}?{wanted.query}".removesuffix("?")
    player = visitor.known_player()
    if player and players.has_anything(database(), player):
        if request.endpoint == "data.stay":
            return None
        token = _signer().dumps([visitor.login_key(), url.hostname, path])
        path = url_for("data.offer_merge", token=token)
    return redirect(f"http://{network.netloc(ADDRESS, url.port)}{path}")


def read_token(token: str) -> tuple[Player, str, str]:
    """Return a merge offer's player, the host that they came from, and the path that they wanted.

    Raises `NotFoundError` if the token is forged or has expired.
    """
    try:
        key, name, path = _signer().loads(token, max_age=TOKEN_SECONDS)
    except BadSignature:
        raise NotFoundError(EXPIRED) from None
    if (player := players.find(database(), key)) is None:
        raise NotFoundError(EXPIRED)
    # Two slashes would make a browser read the path as another site.
    return player, network.netloc(name, urlsplit(request.host_url).port), "/" + path.lstrip("/\\")


def _signer() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt="one-address")
