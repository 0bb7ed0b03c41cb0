"""The built-in server with a data.zip, which it holds in memory in neither direction."""

import asyncio
import io
import json

import pytest
from flask import Flask, Response, request, stream_with_context

from minesweeper.web.guards.limits import LARGEST_BODY, LARGEST_IMPORT
from minesweeper.web.server import bridge
from minesweeper.web.server.streams import Streams
from tests.support.loop import run_to_end


def ask(app, method, path, pieces=(b"",), stated=None, leave_after=None):
    """Returns the messages of the answer. The client goes once it has had `leave_after`."""
    headers = [(b"content-length", b"%d" % stated)] if stated else []
    scope = {"method": method, "raw_path": path.encode(), "headers": headers, "query_string": b""}
    scope |= {"server": ("localhost", 80), "client": None, "http_version": "1.1"}
    waiting, sent, gone = list(pieces), [], asyncio.Event()

    async def receive():
        if waiting:
            return {"type": "http.request", "body": waiting.pop(0), "more_body": bool(waiting)}
        await gone.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)
        if len(sent) == leave_after:
            gone.set()

    run_to_end(bridge.Bridge(app, Streams(0), moves_on_loop=True)(scope, receive, send))
    return sent


@pytest.fixture
def app():
    app = Flask("long answers")
    app.made, app.closed = [], []

    @app.get("/count/<int:most>")
    def count(most):
        def chunks():
            for number in range(most):
                app.made.append(number)
                yield f"{request.method} {number}"

        response = Response(stream_with_context(chunks()))
        response.call_on_close(lambda: app.closed.append(most))
        return response

    @app.post("/imports")
    def upload():
        body = request.environ["wsgi.input"]
        in_memory = isinstance(body, io.BytesIO)
        return [in_memory, len(body.read()), request.content_length]

    return app


def test_an_answer_of_unknown_length_is_sent_a_chunk_at_a_time(app):
    start, *parts = ask(app, "GET", "/count/2")
    assert (start["status"], app.closed) == (200, [2])
    assert [(it.get("body"), it.get("more_body")) for it in parts] == [
        (b"GET 0", True),
        (b"GET 1", True),
        (None, None),
    ]


def test_no_more_of_an_answer_is_made_once_its_client_has_gone(app):
    ask(app, "GET", "/count/1000", leave_after=3)
    assert (len(app.made) < 10, app.closed) == (True, [1000])


@pytest.mark.parametrize(
    ("stated", "kept"), [(40 * LARGEST_BODY, 40 * LARGEST_BODY), (LARGEST_IMPORT + 1, 0)]
)
def test_a_large_upload_goes_to_the_disk_and_one_past_the_limit_nowhere(app, stated, kept):
    _, answer = ask(app, "POST", "/imports", [bytes(LARGEST_BODY)] * 40, stated)
    assert json.loads(answer["body"]) == [False, kept, stated]
