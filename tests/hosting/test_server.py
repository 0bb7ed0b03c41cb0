"""The built-in server under a crowd, at its limits, and as it stops."""

import re
import signal
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from http.client import HTTPConnection

import psutil
import pytest

from minesweeper.runtime.notifications import Notifications
from minesweeper.store import Database
from tests.support.http import Remote
from tests.support.replay_files import TINY_RAWVF
from tests.support.server import Server, is_listening, wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")

TODAY = datetime.now(UTC).date()
GET = "GET {} HTTP/1.1\r\nHost: localhost\r\n\r\n"
STREAM = GET.format(f"/daily/{TODAY}/live")
UPLOAD = "POST /games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nlevel="


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def open_one(server, text=""):
            opened = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            with suppress(ConnectionError):
                opened.sendall(text.encode())
            return opened

        yield open_one


def read_until(connection, end):
    received = b""
    while end not in received:
        more = connection.recv(1)
        assert more, received
        received += more
    return received


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def with_file_limit(option, database):
    game = f"{sys.executable} -m minesweeper --no-browser --port 0 --database {database}"
    return ["sh", "-c", f"ulimit {option} 256 && exec {game}"]


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    """It may open 256 files, and cannot raise that. So it holds 156 connections."""
    database = tmp_path_factory.mktemp("cramped") / "games.db"
    server = Server(database, command=with_file_limit("-n", database))
    yield server
    assert "Traceback" not in server.output
    server.kill()


@pytest.mark.parametrize("sent", ["", "GET / HT"])
def test_idle_connections_give_way_to_a_newcomer(cramped, connect, sent):
    idle = [connect(cramped, sent) for _ in range(400)]
    assert Remote().ask(cramped.port, "GET", "/").status == 200
    with suppress(ConnectionResetError):
        assert idle[0].recv(1) == b""


def test_connections_that_have_had_their_answer_give_way_too(cramped, connect):
    answered = []
    for _ in range(200):
        answered.append(connect(cramped, GET.format("/manifest.webmanifest")))
        assert b" 200 " in read_until(answered[-1], b"\r\n")
    with suppress(ConnectionResetError):
        assert answered[0].makefile("rb").read().endswith(b"}\n")


def test_a_request_under_way_does_not_give_way(cramped, connect):
    uploading = connect(cramped, UPLOAD)
    # After this answer, the server has also read the earlier request's headers.
    assert Remote().ask(cramped.port, "GET", "/").status == 200
    for _ in range(200):
        connect(cramped)
    assert Remote().ask(cramped.port, "GET", "/").status == 200
    uploading.sendall(b"x" * 93)
    assert read_until(uploading, b"\r\n").startswith(b"HTTP/1.1 ")


def test_idle_connections_and_slow_bodies_time_out_and_answers_are_logged(serve, connect, tmp_path):
    script = (
        "from minesweeper.web import server; from minesweeper.cli import main; "
        "server.IDLE_SECONDS = server.connections.IDLE_SECONDS = 1; "
        "server.bridge.BODY_SECONDS = 1.5; main()"
    )
    flags = "--no-browser", "--port", "0", "--database", str(tmp_path / "games.db")
    server = serve(command=[sys.executable, "-c", script, *flags])
    answered = connect(server, GET.format("/manifest.webmanifest"))
    read_until(answered, b"}\n")
    answered.sendall(b"GET / HT")
    idle, slow = [answered, connect(server), connect(server, "GET / HT")], connect(server, UPLOAD)
    for connection in idle:
        with suppress(ConnectionResetError):
            assert connection.recv(1) == b""
    assert b" 408 " in read_until(slow, b"\r\n")
    logged = r"\n\d{4}-\d\d-\d\d [\d:]{8},\d{3} 127.0.0.1 GET /manifest.webmanifest 200 [\d.]+ ms\n"
    assert re.search(logged, server.output)


def test_slow_senders_hold_no_thread_and_past_the_limit_a_request_is_refused(cramped, connect):
    slow = [connect(cramped, UPLOAD) for _ in range(120)]
    assert Remote().ask(cramped.port, "GET", "/").status == 200

    def is_refused():
        slow.extend(connect(cramped, UPLOAD) for _ in range(5))
        with suppress(ConnectionError):
            return Remote().ask(cramped.port, "GET", "/healthz").status == 503

    wait_for(is_refused)
    for connection in slow:
        connection.close()
    wait_for(lambda: Remote().ask(cramped.port, "GET", "/healthz").status == 200)


def test_past_the_most_streams_a_page_is_told_to_poll_until_one_ends(cramped, connect):
    def status():
        return read_until(connect(cramped, STREAM), b"\r\n")[9:12]

    first = connect(cramped, STREAM)
    assert b"text/event-stream" in read_until(first, b"data:\n\n")
    wait_for(lambda: status() == b"204")
    assert Remote().ask(cramped.port, "GET", "/").status == 200
    first.close()
    wait_for(lambda: status() == b"200")


def test_a_stream_hears_of_a_change_in_another_process(cramped, connect):
    # The server may not have noticed yet that an earlier test's streams are closed.
    stream = wait_for(
        lambda: b" 200 " in read_until(it := connect(cramped, STREAM), b"\r\n") and it
    )
    read_until(stream, b"data:\n\n")
    with closing(Database(cramped.database)) as db, closing(Notifications(db)) as notifications:
        notifications.send_soon(f"daily {TODAY}")
        read_until(stream, b"data:changed\n\n")


def test_only_an_import_may_have_a_larger_body(cramped):
    def upload(path, size):
        part = '--b\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
        body = part.encode() + TINY_RAWVF.ljust(size) + b"\r\n--b--\r\n"
        with closing(HTTPConnection("127.0.0.1", cramped.port, timeout=60)) as server:
            server.request("POST", path, body, {"Content-Type": "multipart/form-data; boundary=b"})
            return server.getresponse().status

    sizes = ("/imports", 2**21), ("/imports", 2**24), ("/games", 2**21)
    assert [upload(*it) for it in sizes] == [200, 413, 413]


def test_bodies_and_headers_reach_the_app_as_they_were_meant(cramped, connect):
    too_large = Remote().ask(cramped.port, "POST", "/games", {"layout": "." * 3_000_000})
    assert (too_large.status, "at most 1 MB" in too_large.text) == (413, True)
    chunked = (
        "POST /games HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nSec_Fetch_Site: cross-site\r\n\r\n"
        "7\r\nlayout=\r\n3\r\n*.?\r\n0\r\n\r\n"
    )
    assert b" 422 " in read_until(connect(cramped, chunked), b"\r\n")
    assert Remote().ask(cramped.port, "GET", "/%C3%A9%FF").status == 404
    assert Remote().ask(cramped.port, "HEAD", f"/daily/{TODAY}/live").status == 204


def test_the_file_limit_is_raised_and_a_kill_leaves_no_process(serve, connect, tmp_path):
    server = serve(command=with_file_limit("-Sn", tmp_path / "games.db"))
    first, *_ = (connect(server) for _ in range(300))
    player = Remote()
    game = player.start(server.port)
    assert player.send(server.port, game, 1, ["reveal:0,0", "hint"]) == 200
    first.sendall(GET.format("/healthz").encode())
    assert b" 200 " in read_until(first, b"\r\n")

    # A worker that dies is replaced, and nobody notices.
    process = psutil.Process(server.process.pid)
    for worker in process.children():
        if "LokyProcess" in " ".join(worker.cmdline()):
            worker.kill()
    assert player.send(server.port, game, 3, ["show-odds"]) == 200
    assert "data-odds" in player.ask(server.port, "GET", "/").text

    children = process.children()
    assert children
    process.kill()
    wait_for(lambda: all(map(is_gone, children)))
    assert not is_listening(server.port)


@pytest.mark.parametrize("how", ["SIGTERM", "SIGINT"])
def test_every_request_that_has_arrived_is_answered_before_it_stops(serve, connect, how):
    server = serve(whole=True)
    stream = connect(server, STREAM)
    read_until(stream, b"data:\n\n")
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        # More than there are threads. The stream's end shows that the signal has been heard.
        queued = [connect(server, GET.format("/healthz")) for _ in range(80)]
        server.process.send_signal(signal.Signals[how])
        read_until(stream, b"0\r\n\r\n")
        server.process.send_signal(signal.Signals[how])  # An impatient host changes nothing.
    assert all(read_until(it, b"\r\n").startswith(b"HTTP/1.1 ") for it in queued)
    assert server.process.wait(60) == 0
    assert "Traceback" not in server.output
