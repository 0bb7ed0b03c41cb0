"""The signed cookie that identifies a player."""

import hashlib
from copy import copy
from datetime import timedelta
from functools import lru_cache

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer
from werkzeug.http import parse_cookie

from minesweeper.web import visitor

LIFETIME = timedelta(days=365)
LONGEST_KEPT = 2048


class Cookie(SecureCookieSessionInterface):
    """Keeps Flask's session in a signed cookie that stays valid whatever the server's clock says.

    The cookie is a player's only key to their games, so a wrong clock must not make it expire.
    """

    digest_method = staticmethod(hashlib.sha256)

    def __init__(self, app: Flask) -> None:
        signer = self.get_signing_serializer(app)
        assert signer is not None
        self._signer: URLSafeTimedSerializer = signer
        # Each move brings the same cookie, and checking it would be a tenth of the move's work.
        self._read = lru_cache(maxsize=2048)(self._checked)
        self._name = self.get_cookie_name(app)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Return the session in the request's cookie, or an empty one if its signature is bad.

        Unlike Flask's, this ignores when the cookie was signed. The browser expires it.
        """
        header = request.environ.get("HTTP_COOKIE", "")
        read = self._read if len(header) <= LONGEST_KEPT else self._checked
        # `flash` appends to its list in place.
        return self.session_class({name: copy(it) for name, it in read(header).items()})

    def _checked(self, header: str) -> dict[str, object]:
        try:
            return dict(self._signer.loads(parse_cookie(header).get(self._name, "")))
        except BadSignature:
            return {}

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Set the cookie for another year if the session has changed, or remove it if empty."""
        if not session.modified:
            return
        # Path and security follow the address that the player sees, which a proxy may change.
        # The lifetime is an age, which the browser counts by its own clock.
        response.set_cookie(
            self._name,
            self._signer.dumps(dict(session)) if session else "",
            max_age=LIFETIME if session else 0,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )


def install(app: Flask, secret: str) -> None:
    """Make the app keep its sessions in a cookie that is signed with, and named after, `secret`.

    Pages for strangers also put the key of their future login into it.
    """
    app.config.update(
        SECRET_KEY=secret,
        # Ports share cookies, so two servers on one machine need different names.
        SESSION_COOKIE_NAME=f"minesweeper-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
    )
    app.session_interface = Cookie(app)
    app.after_request(visitor.promise_id)
