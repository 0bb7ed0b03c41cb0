"""Telling a program that posts JSON why its fields are not read."""

from flask import Flask, abort

from minesweeper.messages import Message
from minesweeper.web import current


def install(app: Flask) -> None:
    """Refuse a POST of JSON with a 415. It would otherwise be taken for an empty form."""

    @app.before_request
    def guard() -> None:
        request = current.request()
        if request.method == "POST" and request.is_json:
            abort(415, Message("Send the fields as a form (name=value), not as JSON."))
