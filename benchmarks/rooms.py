"""Rooms, on loopback: python -m benchmarks.rooms [PART ...]

race: a hundred racers at two moves a second, each following the standings, beside a lone racer.
workers: the same on a server with two workers.
coop: twelve players on one board at two moves a second, and the write transactions that they cost.
servers, pooled: the race across two servers on one PostgreSQL, directly or through PgBouncer.
paint: in Chromium, a co-op move from the click to its paint in the same page, and in another's.
clicks: in Chromium, a racer's click to its paint, among 99 others, with standings and without.
"""

import argparse
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from benchmarks import bench_server
from benchmarks.client import EXPERT, Client
from benchmarks.crowd import Crowd, Run, minefield_of
from benchmarks.school import served
from minesweeper.rules.layout import MINED
from tests.support.chromium import launch
from tests.support.postgres import Cluster
from tests.support.server import Server

WINDOW = {"width": 1366, "height": 768}
# By the system's clock, which both pages share.
WATCH = """(id) => {
  const now = () => performance.timeOrigin + performance.now();
  addEventListener("mouseup", (it) => (window.clicked = performance.timeOrigin + it.timeStamp),
    { capture: true, once: true });
  window.painted = new Promise((done) => new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(now())));
  }).observe(document.getElementById(id), { attributeFilter: ["data-state"] }));
}"""
IGNORING = """window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", (it) => window.ignoring && it.stopImmediatePropagation());
  }
};"""


def paint() -> None:
    """Print how soon a co-op move is painted in its own browser and in another."""
    with served() as server, sync_playwright() as playwright:
        mover, other = (
            launch(playwright).new_context(base_url=server.url, viewport=WINDOW).new_page()
            for _ in range(2)
        )
        options = {"mode": "coop", "level": "expert", "nickname": "A"}
        room = mover.request.post("/rooms", form=options).url
        other.request.post(f"{room}/join", form={"nickname": "B"})
        mover.request.post(f"{room}/rounds")
        for page in mover, other:
            page.goto(room)
        numbers = covered_numbers(server, mover)
        own, theirs = zip(*(click(cell, mover, other) for cell in numbers[:60]), strict=True)
    ratio = median(theirs) / median(own)
    print(
        f"Painted after {median(own):.0f} ms, and for another {median(theirs):.0f} ({ratio:.2f}x)"
    )


def clicks() -> None:
    """Print how soon a racer's click is painted in a full race, with and without its standings."""
    with served() as server, sync_playwright() as playwright:
        page = launch(playwright).new_context(base_url=server.url, viewport=WINDOW).new_page()

        def join(room: str) -> None:
            page.request.post(f"{room}/join", form={"nickname": "Browser"})

        crowd = Crowd([server], 99, before_start=join)
        page.add_init_script(IGNORING)
        page.goto(crowd.room)
        numbers, times = iter(covered_numbers(server, page)), {"frozen": [], "changing": []}
        playing = threading.Thread(target=crowd.play, args=[50], kwargs={"following": False})
        playing.start()
        for name in cycle(times):
            page.evaluate("(it) => (window.ignoring = it)", name == "frozen")
            times[name] += [click(next(numbers), page)[0] for _ in range(5)]
            if not playing.is_alive():
                break
    for name, taken in times.items():
        print(f"Standings {name}: painted after {median(taken):.0f} ms, p95 {p95(taken):.0f}")


def covered_numbers(server: Server, page: Page) -> list[int]:
    """Return the covered cells of the page's game that open nothing but themselves."""
    field = minefield_of(server, page.locator("#board").get_attribute("action"))
    return [n for n, it in enumerate(field.cells) if it > 8 and 0 < field.layout.counts[n] < MINED]


def click(cell: int, mover: Page, *others: Page) -> list[float]:
    """Click a cell in one page, and return the milliseconds until each page has painted it."""
    cell_id = "cell-{}-{}".format(*EXPERT.locate(cell))
    for page in mover, *others:
        page.evaluate(WATCH, cell_id)
    mover.locator(f"#{cell_id}").click(delay=30)
    mover.wait_for_timeout(300)
    clicked = mover.evaluate("clicked")
    return [page.evaluate("painted") - clicked for page in (mover, *others)]


def p95(values: list[float]) -> float:
    """Return the 95th percentile."""
    return quantiles(values, n=20, method="inclusive")[18]


def report(name: str, run: Run, shown: str) -> None:
    """Print a run's times, and who used the processor."""
    print(
        f"{name}: a move's median {median(run.times):.1f} ms, p95 {p95(run.times):.1f}; "
        f"to everyone's {shown} median {median(run.delays):.0f} ms, p95 {p95(run.delays):.0f}"
    )
    servers, own = run.server_cpu / run.seconds, run.own_cpu / run.seconds
    print(
        f"  Of one core, the servers use {servers:.1%} and the load generator {own:.1%}, which is "
        f"{own / (own + servers):.0%} of both. A stream takes "
        f"{run.bytes_each / run.seconds:.0f} bytes a second."
    )


def compare_races(servers: list[Server]) -> None:
    """Print the figures of a lone racer, and of a hundred who are spread over the servers."""
    lone = Crowd(servers, 1).play(20)
    report("1 racer", lone, "standings")
    crowd = Crowd(servers, 100)
    full, unfollowed = crowd.play(15), crowd.play(8, following=False)
    report("100 racers", full, "standings")
    each_move = unfollowed.server_cpu / len(unfollowed.times)
    each_listener = (full.server_cpu - each_move * len(full.times)) / full.seconds / 100
    print(
        f"  p95 is {p95(full.times) / p95(lone.times):.1f}x a lone racer's, or with no streams "
        f"{p95(unfollowed.times) / p95(lone.times):.1f}x. The servers' CPU time is "
        f"{1000 * each_move:.2f} ms a move, and {1000 * each_listener:.2f} ms a second a listener."
    )


def race(*flags: str) -> None:
    """Race on one server, with SQLite."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        server = Server(f"{folder}/games.db", *flags)
        stack.callback(server.kill)
        compare_races([server])


@contextmanager
def two_servers(*, pooled: bool) -> Iterator[list[Server]]:
    """Run two servers on one new PostgreSQL database with durable commits, inside the block."""
    with Cluster(durable=True) as cluster, ExitStack() as stack:
        location = cluster.create_database("rooms")
        if pooled:
            program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
            port = stack.enter_context(cluster.pooler(program, "transaction"))
            location = location.replace(f":{cluster.port}/", f":{port}/")
        servers = []
        for _ in range(2):
            servers.append(Server(location))
            stack.callback(servers[-1].kill)
        yield servers


def race_across_servers(*, pooled: bool) -> None:
    """Race on two servers. PostgreSQL's own processor time is not counted."""
    with two_servers(pooled=pooled) as servers:
        compare_races(servers)


def coop() -> None:
    """Print the figures of twelve players on one board, and their writes for each move."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        database = f"{folder}/games.db"
        server = Server(database, command=bench_server.command(database))
        stack.callback(server.kill)
        crowd, asking = Crowd([server], 12, mode="coop"), Client(server.port, 0)
        before = int(asking.browse("/writes"))
        run = crowd.play(55)
        writes = int(asking.browse("/writes")) - before
    report("12 in co-op", run, "board")
    print(f"  {writes} write transactions for {len(run.times)} moves")


PARTS = {
    "race": race,
    "workers": partial(race, "--workers=2"),
    "coop": coop,
    "servers": partial(race_across_servers, pooled=False),
    "pooled": partial(race_across_servers, pooled=True),
    "paint": paint,
    "clicks": clicks,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    for name in parser.parse_args().parts:
        PARTS[name]()
