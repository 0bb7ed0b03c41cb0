"""Finding the route of a request."""

import re
from typing import Any

from flask import Flask, Request
from werkzeug.routing import BaseConverter, MapAdapter
from werkzeug.sansio.utils import host_is_trusted


class TokenConverter(BaseConverter):
    """Matches a part of a URL that could be one of our tokens, so other text gets a 404."""

    regex = r"[A-Za-z0-9_-]{1,64}"


_MOVES_PATH = re.compile(f"/games/({TokenConverter.regex})/moves")


class _MoveRoutes(MapAdapter):
    """The routes for a request that is already known to post moves."""

    game_id: str

    def match(self, *_: Any, **__: Any) -> Any:
        return next(self.map.iter_rules("moves.post")), {"game_id": self.game_id}


def for_move(app: Flask, request: Request) -> MapAdapter | None:
    """Return the routes bound to a request that posts moves, or None to leave it to Flask.

    Werkzeug's own search of the routes leaves a reference cycle for each request. In a crowd,
    collecting those would stop the server for over 10 ms every few seconds.
    """
    found = request.method == "POST" and _MOVES_PATH.fullmatch(request.path)
    if not found or app.config["TRUSTED_HOSTS"] or not request.host:
        return None
    host, root = request.host.lower(), request.root_path
    bound = _MoveRoutes(app.url_map, host, root, "", request.scheme, request.path, "POST")
    bound.game_id = found[1]
    return bound


def allow_underscore(bound: MapAdapter, request: Request) -> None:
    """Give the request and its routes back a host name that Werkzeug blanked for an underscore.

    School networks do hand out such names.
    """
    host = request.environ.get("HTTP_HOST", "").lower()
    if not request.host and host_is_trusted(host.replace("_", "-")):
        request.host = bound.server_name = host
