"""Running the Flask app (WSGI) under uvicorn (ASGI).

General adapters such as a2wsgi read a request's body on a thread, so slow senders can hold every
thread. Here the event loop reads the body first, and a request is handed to a thread at most once.
Only an answer of unknown length, such as data.zip, is taken from the app a chunk at a time.
"""

import asyncio
import io
import sys
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from minesweeper import waiting
from minesweeper.web.guards.limits import IS_FULL, LARGEST_BODY, LARGEST_IMPORT
from minesweeper.web.guards.request_queue import is_move
from minesweeper.web.live import STREAM, Source
from minesweeper.web.server.crowding import Crowding
from minesweeper.web.server.streams import Receive, Send, Streams
from minesweeper.web.server.upgrades import HAS_ARRIVED

# Most threads only wait: for the database, a worker, or a place in a request queue.
THREADS = 64
# Each move that waits on the loop needs a runner, and a crowd's moves wait together.
SPARE_RUNNERS = 256
# How long a request's body may take to arrive, and a client to take a chunk of a long answer.
BODY_SECONDS = 60
# In bytes a second. A body gets one more second each time that so many bytes have arrived.
SLOWEST_UPLOAD = 50_000
# How many imports over `LARGEST_BODY` are handled at once.
LARGE_BODIES = 8
# A request that has waited this long for a thread gets a 503.
QUEUE_SECONDS = 10

InThread = Callable[..., Awaitable[Any]]


class Answer(NamedTuple):
    """An HTTP response, with either its whole body or the chunks still to be sent."""

    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""
    chunks: Any = None  # The app's iterable, if the body is still to be taken from it.


def _refusal(status: int, text: bytes) -> Answer:
    headers = [(b"content-type", b"text/plain"), (b"content-length", b"%d" % len(text))]
    return Answer(status, [*headers, (b"retry-after", b"2"), (b"connection", b"close")], text)


BUSY = _refusal(503, b"The server is too busy. Try again in a moment.\n")
TOO_SLOW = _refusal(408, b"The request took too long to arrive.\n")
NO_ROOM = _refusal(507, b"The server has no room for this upload.\n")


class Bridge:
    """An ASGI app that reads each request whole, and then runs the WSGI app for it."""

    def __init__(self, app: Callable[..., Any], streams: Streams, *, moves_on_loop: bool) -> None:
        """`moves_on_loop` is for a local database, which a move need not wait for."""
        self._app, self._streams, self._moves_on_loop = app, streams, moves_on_loop
        # Moves have their own threads, so that no number of pages can leave a move without one.
        self._for_moves = ThreadPoolExecutor(THREADS // 2, "move")
        self._for_pages = ThreadPoolExecutor(THREADS, "page")
        self._runners = deque[waiting.Runner](maxlen=SPARE_RUNNERS)
        self._crowding = Crowding()
        self._large_bodies = asyncio.Semaphore(LARGE_BODIES)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        """Read one request whole, run the WSGI app, and send its answer or stream.

        A move may run on the event loop, and all else runs on a thread. The body of a large import
        goes to a temporary file. A request that arrives too slowly gets a 408, and one that waits
        too long for a thread a 503.
        """
        environ = _environ(scope)
        if not _may_be_large(environ):
            return await self._answer(environ, io.BytesIO(), LARGEST_BODY, receive, send)
        async with self._large_bodies:
            with TemporaryFile() as body:
                return await self._answer(environ, body, LARGEST_IMPORT, receive, send)

    async def _answer(
        self, environ: WSGIEnvironment, body: IO[bytes], largest: int, receive: Receive, send: Send
    ) -> None:
        try:
            if not await _read_body(environ, body, largest, receive):
                return None
        except TimeoutError:
            return await _send(TOO_SLOW, send)
        except OSError:
            return await _send(NO_ROOM, send)
        if is_move(environ["PATH_INFO"]):
            return await _send(await self._move(environ), send)
        environ[IS_FULL] = self._crowding.is_full
        sources: list[Source] = []
        if self._streams.has_room:
            environ[STREAM] = sources.append
        # Flask keeps a request in context variables, and each chunk may be made by another thread.
        run: Callable[..., Any] = Context().run
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._for_pages, run)
        answer: Answer = await in_thread(self._run, environ, time.monotonic())
        if answer.chunks is not None:
            return await _send_chunks(answer, in_thread, receive, send)
        if sources:
            return await self._streams.hold(sources[0], answer.headers, receive, send)
        return await _send(answer, send)

    async def _move(self, environ: WSGIEnvironment) -> Answer:
        """Run the app for a move, on the loop or on a thread, and note how long that took."""
        run_app = partial(self._run, environ, arrived := time.monotonic())
        if self._moves_on_loop:
            runner = self._runners.pop() if self._runners else waiting.Runner()
            answer = await runner.call(run_app)
            self._runners.append(runner)
        else:
            answer = await asyncio.get_running_loop().run_in_executor(self._for_moves, run_app)
        self._crowding.note_answer(arrived)
        return answer

    def _run(self, environ: WSGIEnvironment, arrived: float) -> Answer:
        """Call the WSGI app, unless the request has waited too long for a thread."""
        if time.monotonic() > arrived + QUEUE_SECONDS:
            return BUSY
        started: list[Any] = []
        chunks = self._app(environ, lambda *head: started.extend(head))
        status, headers = int(started[0][:3]), started[1]
        encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers]
        if status == 200 and all(name != "Content-Length" for name, _ in headers):
            return Answer(status, encoded, chunks=chunks)
        try:
            return Answer(status, encoded, b"".join(chunks))
        finally:
            if hasattr(chunks, "close"):
                chunks.close()


def _environ(scope: dict[str, Any]) -> WSGIEnvironment:
    """Return the WSGI environment for an ASGI request, without its body."""
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0].removeprefix("::ffff:") if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
        HAS_ARRIVED: HAS_ARRIVED in scope,
    }
    for name, value in scope["headers"]:
        # With an underscore, a client's header could pass for one that the proxy sets.
        if b"_" not in name and name != b"transfer-encoding":
            key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ


def _may_be_large(environ: WSGIEnvironment) -> bool:
    if (environ["REQUEST_METHOD"], environ["PATH_INFO"]) != ("POST", "/imports"):
        return False
    stated = _stated_length(environ)
    return stated is None or stated > LARGEST_BODY


def _stated_length(environ: WSGIEnvironment) -> int | None:
    stated = environ.get("CONTENT_LENGTH", "")
    return int(stated) if stated.isdecimal() else None


async def _read_body(
    environ: WSGIEnvironment, body: IO[bytes], largest: int, receive: Receive
) -> bool:
    """Read the request's body into `body`, and return False if the client has gone.

    A body over `largest` is only measured, and the app then refuses it by its length.
    """
    stated, length = _stated_length(environ) or 0, 0
    kept = largest if stated <= largest else 0
    deadline = asyncio.get_running_loop().time() + BODY_SECONDS
    # Some clients hear an answer only once they have sent everything.
    while length <= max(kept, 32 * LARGEST_BODY):
        if environ[HAS_ARRIVED]:
            message = await receive()
        else:
            async with asyncio.timeout_at(deadline + min(length, kept) / SLOWEST_UPLOAD):
                message = await receive()
        if message["type"] == "http.disconnect":
            return False
        length += len(message["body"])
        if length <= kept:
            body.write(message["body"])
        if not message["more_body"]:
            break
    body.seek(0)
    environ["wsgi.input"], environ["CONTENT_LENGTH"] = body, str(max(length, stated))
    return True


async def _send(answer: Answer, send: Send) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.body})


async def _send_chunks(answer: Answer, in_thread: InThread, receive: Receive, send: Send) -> None:
    """Ask the app for each chunk once the client has taken the last, until the client goes."""
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    chunks, gone = iter(answer.chunks), asyncio.ensure_future(receive())
    with suppress(TimeoutError):
        while not gone.done() and (chunk := await in_thread(next, chunks, None)) is not None:
            async with asyncio.timeout(BODY_SECONDS):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})
    gone.cancel()
    await in_thread(answer.chunks.close)
