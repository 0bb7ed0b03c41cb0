"""The signed cookie that identifies a player."""

import hashlib
from copy import deepcopy
from datetime import timedelta
from functools import lru_cache

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer

from minesweeper.web import visitor

LIFETIME = timedelta(days=365)


class Cookie(SecureCookieSessionInterface):
    """Keeps Flask's session in a signed cookie that stays valid whatever the server's clock says.

    The cookie is a player's only key to their games, so a wrong clock must not make it expire.
    """

    digest_method = staticmethod(hashlib.sha256)

    def __init__(self, app: Flask) -> None:
        signer = self.get_signing_serializer(app)
        assert signer is not None
        self._signer: URLSafeTimedSerializer = signer
        # Checking a signature is 8% of a move's work, and each move brings the same cookie.
        self._read = lru_cache(maxsize=4096)(signer.loads)
        self._name = self.get_cookie_name(app)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Return the session in the request's cookie, or an empty one if its signature is bad.

        Unlike Flask's, this ignores when the cookie was signed. The browser expires it.
        """
        try:
            return self.session_class(deepcopy(self._read(request.cookies.get(self._name, ""))))
        except BadSignature:
            return self.session_class()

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
