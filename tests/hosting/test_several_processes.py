"""`minesweeper serve --workers 2`."""

import asyncio
import re
import signal
import socket
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from ctypes import c_int64
from functools import partial
from pathlib import Path

import psutil
import pytest

from minesweeper.web.guards import limits
from tests.hosting.test_faults import Load
from tests.hosting.test_server import STREAM, is_gone, read_until
from tests.support.http import Remote
from tests.support.old_database import stock_old_database
from tests.support.server import is_listening, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals")


def workers_of(server):
    """Waits until two children of the server hold its listening socket, and returns them."""

    def listening():
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(server.process.pid).children()
            found = [it for it in children if "LISTEN" in [c.status for c in it.net_connections()]]
            return len(found) == 2 and found

    return wait_for(listening)


@contextmanager
def paused(worker):
    """Inside the block, new connections can only go to the other worker."""
    worker.suspend()
    wait_for(lambda: worker.status() == psutil.STATUS_STOPPED)
    try:
        yield
    finally:
        worker.resume()


def started_workers_of(server):
    """Also waits until each has answered, so that neither is paused while it holds a lock."""
    waiting = set(workers := workers_of(server))

    def both_have_answered():
        with socket.create_connection(("127.0.0.1", server.port), 60) as opened:
            opened.sendall(b"GET /favicon.ico HTTP/1.1\r\nHost: localhost\r\n\r\n")
            read_until(opened, b"\r\n")
            for worker in workers:
                if opened.getsockname() in [it.raddr for it in worker.net_connections()]:
                    waiting.discard(worker)
        return not waiting

    wait_for(both_have_answered, 120)
    return workers


def test_workers_share_games_and_limits_and_end_with_a_killed_supervisor(serve, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    server = serve(None, "--workers", "2", whole=True, environment={"TMPDIR": str(temporary)})
    workers, player = started_workers_of(server), Remote()
    game, most = player.start(server.port), limits.CODES_PER_BROWSER.amount
    tries = []
    for number, worker in enumerate(workers, 1):
        with paused(worker):
            assert player.send(server.port, game, number, [f"flag:0,{number}"]) == 200
            tries += [player.ask(server.port, "GET", "/rooms/ABCDEFGHJ") for _ in range(most - 1)]
    assert [it.status for it in tries] == [404] * most + [429] * (most - 2)
    assert player.ask(server.port, "GET", "/").text.count('data-state="flag"') >= 2

    everyone = psutil.Process(server.process.pid).children(recursive=True)
    assert list(temporary.glob("minesweeper-*"))
    server.process.kill()
    wait_for(lambda: all(map(is_gone, everyone)))
    assert not is_listening(server.port)
    assert re.findall("Traceback|Warning", server.output) == []
    assert not list(temporary.glob("minesweeper-*"))


@pytest.mark.parametrize("workers", [2, 3])
def test_a_worker_that_is_always_first_still_gets_only_its_share(workers, monkeypatch):
    """The workers are on one loop here, which asks them in the same order each time."""
    from minesweeper.web.server import accepting

    monkeypatch.setattr(accepting, "HOLD_BACK_SECONDS", 0.05)
    accepted, takers = c_int64(), asyncio.Queue()

    class Worker(asyncio.Protocol):
        def __init__(self, number):
            self.number = number

        def connection_made(self, transport):
            transport.close()
            takers.put_nowait(self.number)

    async def serve_in_turn(listener, stack):
        for number in range(workers):
            own = stack.enter_context(listener.dup())
            server = await loop.create_server(partial(Worker, number), sock=own)
            stack.callback(server.close)
        for _ in range(60):
            with socket.create_connection(listener.getsockname()):
                counts[await takers.get()] += 1

    def run():
        with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
            loop.run_until_complete(serve_in_turn(listener, stack))

    counts, loop = Counter(), accepting.SharingLoop(workers, accepted)
    with closing(loop), ThreadPoolExecutor(1) as thread:
        thread.submit(run).result()
    assert max(counts.values()) <= 60 / workers + 2 * accepting.MOST_AHEAD


def test_an_old_database_is_upgraded_and_a_killed_worker_loses_no_move(serve, new_location):
    stock_old_database(location := new_location(), 0)
    server = serve(location, "--workers", "2", whole=True)
    load, killed = Load(server.port), workers_of(server)[0]
    killed.kill()
    load.finish(location)
    assert load.answers <= {200, None}
    wait_for(lambda: killed not in workers_of(server))

    with socket.create_connection(("127.0.0.1", server.port), 60) as stream:
        stream.sendall(STREAM.encode())
        read_until(stream, b"data:")
        everyone = psutil.Process(server.process.pid).children(recursive=True)
        # Closing the terminal, or the service manager.
        server.process.send_signal(signal.SIGHUP if "://" in location else signal.SIGTERM)
        read_until(stream, b"0\r\n\r\n")
    assert server.process.wait(60) == 0
    wait_for(lambda: all(map(is_gone, everyone)))
    assert "Traceback" not in server.output
    assert f"Server process {killed.pid} ended with -9, and is replaced." in server.output
    assert not Path(f"{location}-wal").exists()
