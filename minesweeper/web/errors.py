"""Error answers: a page for a browser, a bare sentence for htmx, and JSON if asked for."""

import logging
from contextlib import suppress

from flask import Flask, Response, jsonify, render_template, request
from werkzeug.exceptions import BadHost, HTTPException, RequestEntityTooLarge

from minesweeper.errors import NotFoundError, RefusedError, RetryLaterError, TooManyError
from minesweeper.messages import Message
from minesweeper.rules.size import BoardError
from minesweeper.store import StoreError
from minesweeper.web import visitor
from minesweeper.web.guards.limits import OverLimitError
from minesweeper.web.services import from_htmx, wants_json
from minesweeper.web.words.catalogue import say

log = logging.getLogger(__name__)

STATUS_OF = {BoardError: 400, RefusedError: 403, NotFoundError: 404}
NOT_READY = Message("One moment")
TITLES = {
    400: Message("That did not work"),
    403: Message("Not allowed"),
    404: Message("Not found"),
    413: Message("Too large"),
    429: NOT_READY,
    503: NOT_READY,
}
OTHER_TITLE = Message("Something went wrong")
# For the errors that Flask raises by itself.
SENTENCES = {
    404: Message("There is no page at this address."),
    405: Message("This address cannot be opened that way."),
    500: Message("Something went wrong on the server. Your games are safe."),
}
OTHER_SENTENCE = Message("The server could not understand this request.")
TOO_LARGE = Message("A request can hold at most 1 MB. Send a smaller one.")
UNAVAILABLE = Message(
    "The server cannot use its database just now. Nothing is lost; try again shortly."
)


def install(app: Flask) -> None:
    """Register handlers that answer each kind of error with its status and a plain sentence."""
    for kind, status in STATUS_OF.items():
        app.register_error_handler(
            kind, lambda error, status=status: _answer(status, error.message)
        )

    @app.errorhandler(TooManyError)
    def too_many(error: TooManyError) -> Response:
        return _answer(413, error.message, retry_after=1)

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_error: RequestEntityTooLarge) -> Response:
        return _answer(413, TOO_LARGE, retry_after=1)

    @app.errorhandler(OverLimitError)
    def over_limit(error: OverLimitError) -> Response:
        return _answer(429, error.message, retry_after=error.retry_after)

    @app.errorhandler(RetryLaterError)
    def retry_later(error: RetryLaterError) -> Response:
        response = _answer(503, error.message, error.retry_after)
        if request.method == "GET":
            response.headers["Refresh"] = str(error.retry_after)
        return response

    @app.errorhandler(StoreError)
    def unavailable(error: StoreError) -> Response:
        log.error("%s", error)
        return _answer(503, UNAVAILABLE, retry_after=1)

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Response:
        status = error.code or 500
        given: object = error.description
        sentence = given if isinstance(given, Message) else SENTENCES.get(status, OTHER_SENTENCE)
        response = _answer(status, sentence)
        response.headers.extend(item for item in error.get_headers() if item[0] == "Allow")
        return response


def _answer(status: int, sentence: Message | str, retry_after: int | None = None) -> Response:
    if sentence is not UNAVAILABLE:
        with suppress(StoreError):
            visitor.recall()  # The answer is in the player's language and theme.
    if wants_json():
        response = jsonify(problem=say(sentence))
        response.status_code = status
    # With a malformed Host header no link can be built, and so no page.
    elif from_htmx() or isinstance(request.routing_exception, BadHost):
        response = Response(say(sentence), status, mimetype="text/plain")
    else:
        title, may_pass = TITLES.get(status, OTHER_TITLE), status >= 429 and request.method == "GET"
        page = render_template("error.html", title=title, sentence=sentence, may_pass=may_pass)
        response = Response(page, status)
    # This tells a script that the answer is ours, and not some proxy's.
    response.headers["Game-Problem"] = "1"
    if retry_after:
        response.headers["Retry-After"] = str(retry_after)
    return response
