"""A player who talks to real server processes."""

import http.client
import re
from urllib.parse import urlencode

from tests.support.boards import SMALL


class Remote:
    def __init__(self):
        self.cookie = ""

    def ask(
        self, port, method, path, fields=None, headers=None, connect=http.client.HTTPConnection
    ):
        connection = connect("127.0.0.1", port, timeout=30)
        try:
            form = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": self.cookie}
            body = urlencode(fields) if fields is not None else None
            connection.request(method, path, body, form | (headers or {}))
            answer = connection.getresponse()
            answer.text = answer.read().decode()
        finally:
            connection.close()
        self.cookie = answer.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return answer

    def start(self, port, **fields):
        """Returns the new game's id."""
        answer = self.ask(port, "POST", "/games", fields or {"layout": SMALL})
        return re.fullmatch("/games/(.+)", answer.getheader("Location"))[1]

    def send(self, port, game_id, first, moves, page="page"):
        """The answer's status, or None if there was no answer."""
        fields = {"page": page, "first": first, "version": 0, "moves": " ".join(moves)}
        try:
            return self.ask(
                port, "POST", f"/games/{game_id}/moves", fields, {"HX-Request": "1"}
            ).status
        except (OSError, http.client.HTTPException):
            return None
