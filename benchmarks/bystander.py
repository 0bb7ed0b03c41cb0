"""One player's moves beside other people's heavy work: python -m benchmarks.bystander [JOB ...]

The bystander is a process of its own, which makes a move 10 ms after each answer. Each job is set
beside the idle spells just before and after it, and is repeated until there are enough moves.
"""

import argparse
import multiprocessing
import re
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.client import Client
from benchmarks.imports import expert_file
from benchmarks.stock import stock_games
from minesweeper.config import Config
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS, Size
from minesweeper.store import Database
from minesweeper.web import create_app
from tests.support.server import Server

HUGE = Size(100, 100, 2000)
HISTORY = 50_000
IDLE_SECONDS = 4
rng = Random(1)

# A job prepares, and yields what is to be timed. That may return a remark.
Job = Callable[[Server], Iterator[Callable[[], str | None]]]


def stand_by(port: int, stop: object, results: object) -> None:
    """Make moves until `stop` is set, and then put their times into `results`."""
    client, times = Client(port, 0), []
    url = client.start(random_layout(LEVELS["expert"], 0, rng))
    while not stop.is_set():
        done = len(times)
        request = client.request(url, page="p", first=done + 1, version=done, moves="flag:0,0")
        began = time.perf_counter()
        client.ask(request)
        times.append(1000 * (time.perf_counter() - began))
        if not done:
            results.put("ready")
        time.sleep(0.01)
    results.put(times)


def slowdown(idle: list[float], busy: list[float]) -> str:
    """Describe the 99th percentile of move times, idle and during a job, and the slowest move."""
    quiet, loaded = (quantiles(it, n=100, method="inclusive")[98] for it in (idle, busy))
    return f"p99 {quiet:.1f} -> {loaded:.1f} ms ({loaded / quiet:.1f}x), slowest {max(busy):.0f}"


def beside(server: Server, work: Callable[[], str | None]) -> tuple[list[float], str | None]:
    """Do `work` while another process plays, and return its moves' times and the work's remark."""
    stop, results = multiprocessing.Event(), multiprocessing.Queue()
    process = multiprocessing.Process(target=stand_by, args=(server.port, stop, results))
    process.start()
    try:
        results.get(timeout=60)
        remark = work()
    finally:
        stop.set()
    return results.get(timeout=60), remark


def together(count: int, work: Callable[[int], object]) -> list:
    """Call `work` with each number below `count`, all at once, and return the results."""
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def play(client: Client, url: str, moves: list[str]) -> None:
    """Send the moves to a new game, in batches of 500."""
    for done in range(0, len(moves), 500):
        batch = " ".join(moves[done : done + 500])
        client.ask(client.request(url, page="p", first=done + 1, version=done, moves=batch))


def won_huge_game(server: Server) -> str:
    """Win a 100x100 game, and return the URL of its replay."""
    client, layout = Client(server.port, 0), random_layout(HUGE, 0, rng)
    field = Minefield.new(HUGE, layout)
    safe = (cell for cell, count in enumerate(layout.counts) if count != MINED)
    moves = ["reveal:{},{}".format(*HUGE.locate(it)) for it in safe if field.play(Move.REVEAL, it)]
    play(client, client.start(layout), moves)
    return re.search(r'"(/replays/[\w-]+)"', client.browse("/"))[1]


def replays(server: Server) -> Iterator[Callable[[], str]]:
    """Thirty people open a 100x100 replay that nobody has seen."""
    url = won_huge_game(server)

    def view() -> str:
        together(30, lambda n: (it := Client(server.port, n)).ask(it.request(url, "GET")))
        began, again = time.perf_counter(), Client(server.port, 0)
        page = again.browse(url)
        took = 1000 * (time.perf_counter() - began)
        return f"a later view: {took:.0f} ms, {len(page):,} B, {len(again.body):,} compressed"

    yield view


def odds(server: Server) -> Iterator[Callable[[], str]]:
    """Five people play 100x100 boards with odds and hints, each at two moves a second."""

    def one(n: int) -> None:
        client, layout = Client(server.port, n), random_layout(HUGE, 0, Random(n))
        url = client.start(layout)
        play(client, url, ["reveal:0,0", "show-odds"])
        for at, cell in enumerate(range(50, 62)):
            move = "flag" if layout.counts[cell] == MINED else "reveal"
            fields = {"first": 3 + 2 * at, "version": 2 + 2 * at, "moves": f"{move}:0,{cell} hint"}
            client.ask(client.request(url, page="p", **fields))
            time.sleep(0.5)

    yield lambda: together(5, one) and None


def puzzles(server: Server) -> Iterator[Callable[[], str]]:
    """Thirty people each start a rush at once, and then ask for a puzzle of the best guess."""

    def one(n: int) -> float:
        client, began = Client(server.port, n), time.perf_counter()
        client.browse(client.browse("/rush", "POST"))
        took = time.perf_counter() - began
        client.browse("/puzzles?pattern=guess")
        return took

    yield lambda: f"the last rush began after {max(together(30, one)):.1f} s"


def with_history(server: Server) -> Client:
    """Store 50,000 games for one player, and return a client who is logged in as them."""
    player = stock_games(Database(server.database), HISTORY, ranked=False)
    app, client = create_app(Config(database=server.database)), Client(server.port, 0)
    signed = app.session_interface.get_signing_serializer(app).dumps({"player": player.id})
    client.cookie = f"{app.config['SESSION_COOKIE_NAME']}={signed}"
    return client


def until_done(server: Server, ask: Callable[[], object]) -> str:
    """Call `ask`, wait for the background work that it starts, and describe how long each took."""
    began, log = time.perf_counter(), 0
    ask()
    answered = time.perf_counter() - began
    with closing(sqlite3.connect(server.database)) as db:
        while db.execute("SELECT * FROM merges_and_deletions").fetchall():
            log = max(log, Path(f"{server.database}-wal").stat().st_size)
            time.sleep(0.5)
    done = time.perf_counter() - began
    return f"answered in {answered:.1f} s, done in {done:.0f} s, log at most {log / 1e6:.1f} MB"


def delete(server: Server) -> Iterator[Callable[[], str]]:
    """A history of 50,000 games is deleted."""
    client = with_history(server)
    yield lambda: until_done(server, lambda: client.browse("/data/delete", "POST", sure="on"))


def merge(server: Server) -> Iterator[Callable[[], str]]:
    """A history of 50,000 games is merged into another."""
    client, owner = with_history(server), Client(server.port, 1)
    owner.browse("/data/link", "POST")
    link = re.search(r"/link/[\w-]+", owner.browse("/data"))[0]
    yield lambda: until_done(server, lambda: client.browse(link, "POST"))


def daily(server: Server) -> Iterator[Callable[[], str]]:
    """Two hundred people start the expert daily together."""
    clients = [Client(server.port, n) for n in range(200)]
    for client in clients:
        client.browse("/data/link", "POST")
    clients[0].browse("/daily")

    def start(n: int) -> int:
        """What the clock reads by the time that the page has arrived."""
        url = clients[n].browse(f"/daily/{datetime.now(UTC).date()}/expert", "POST")
        page = clients[n].browse(url)
        late = time.time() * 1000 - int(re.search(r'data-now="(\d+)"', page)[1])
        return int(re.search(r'data-ms="(\d+)"', page)[1]) + late

    def crowd() -> str:
        began, counted = time.perf_counter(), together(200, start)
        took = time.perf_counter() - began
        usual, most = median(counted), max(counted)
        return f"all in {took:.1f} s, of which {usual:.0f} ms counted ({most:.0f} at most)"

    yield crowd


def long_game(server: Server) -> Iterator[Callable[[], str]]:
    """A lost game of 50,000 moves is reopened 100 times, taken back, played on, and reviewed."""
    client, layout = Client(server.port, 0), random_layout(size := LEVELS["expert"], 0, rng)
    mine = "{},{}".format(*size.locate(layout.mines[0]))
    url = client.start(layout)
    play(client, url, ["reveal:0,0", *[f"flag:{mine}"] * 49_998, f"reveal:{mine}"])

    def reopen() -> str:
        began = time.perf_counter()
        for _ in range(100):
            page = client.browse(url.removesuffix("/moves"))
        took = 10 * (time.perf_counter() - began)
        again = client.browse(url.replace("moves", "take-back"), "POST")
        play(client, f"{again}/moves", [f"flag:{mine}"])
        client.browse(re.search(r'"(/replays/[\w-]+)"', page)[1])
        return f"reopened in {took:.0f} ms"

    yield reopen


def archive(server: Server) -> Iterator[Callable[[], str]]:
    """A thousand expert games are imported, as the page sends them, and then removed."""
    files = [expert_file(seed) for seed in range(1000)]
    client = Client(server.port, 0)
    client.browse("/")
    uploads = [client.upload("/imports", files[at : at + 14]) for at in range(0, len(files), 14)]

    def bring() -> str:
        began, added = time.perf_counter(), 0
        for upload in uploads:
            head = client.ask(upload)  # It fails on a 429.
            added += client.text(head).count('data-outcome="added"')
        took = time.perf_counter() - began
        client.browse("/imports/remove", "POST", sure="on")
        removing = time.perf_counter() - began - took
        size = sum(map(len, files)) / 1e6
        return f"{added} games, {size:.0f} MB, added in {took:.0f} s, removed in {removing:.1f} s"

    yield bring


def measure(job: Job) -> None:
    """Print a player's move times on an idle server and during the job."""
    with tempfile.TemporaryDirectory() as folder:
        server, idle, busy = Server(f"{folder}/games.db"), [], []
        try:
            while len(busy) < 500:
                for work in job(server):
                    idle += beside(server, lambda: time.sleep(IDLE_SECONDS))[0]
                    times, remark = beside(server, work)
                    busy += times
            idle += beside(server, lambda: time.sleep(IDLE_SECONDS))[0]
        finally:
            server.kill()
    print(
        f"{job.__name__:10} median {median(idle):.1f} -> {median(busy):.1f} ms, "
        f"{slowdown(idle, busy)}; {remark or ''}",
        flush=True,
    )


JOBS = {
    job.__name__: job for job in (replays, odds, daily, puzzles, long_game, delete, merge, archive)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=JOBS)
    for name in parser.parse_args().jobs:
        measure(JOBS[name])
