"""Rooms, on loopback: python -m benchmarks.rooms [paint] [race]

paint: in Chromium, a co-op move from the click to its paint in the same page, and in another's.
race: a hundred racers at two moves a second, with streams and standings, beside a lone racer.
"""

import argparse
import asyncio
import re
import time
from contextlib import closing
from random import Random
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from benchmarks.client import EXPERT, Client
from benchmarks.school import served
from minesweeper.rules.layout import MINED
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.store import Database
from tests.support.boards import stored
from tests.support.chromium import launch
from tests.support.server import Server

SECONDS = 15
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


def minefield_of(server: Server, url: str) -> Minefield:
    """Read from the server's database the minefield of the game at this URL."""
    with closing(Database(server.database)) as db:
        return stored(db, url.split("/")[2]).minefield


def paint() -> None:
    """Print how soon a co-op move is painted in its own browser and in another."""
    with served() as server, sync_playwright() as playwright:
        window = {"width": 1366, "height": 768}
        mover, other = (
            launch(playwright).new_context(base_url=server.url, viewport=window).new_page()
            for _ in range(2)
        )
        options = {"mode": "coop", "level": "expert", "nickname": "A"}
        room = mover.request.post("/rooms", form=options).url
        other.request.post(f"{room}/join", form={"nickname": "B"})
        mover.request.post(f"{room}/rounds")
        for page in mover, other:
            page.goto(room)
        field = minefield_of(server, mover.locator("#board").get_attribute("action"))
        counts = field.layout.counts
        numbers = [n for n, it in enumerate(field.cells) if it > 8 and 0 < counts[n] < MINED]
        own, theirs = zip(*(click(mover, other, cell) for cell in numbers[:60]), strict=True)
    ratio = median(theirs) / median(own)
    print(
        f"Painted after {median(own):.0f} ms, and for another {median(theirs):.0f} ({ratio:.2f}x)"
    )


def click(mover: Page, other: Page, cell: int) -> tuple[float, float]:
    """Click a cell in one page, and return the milliseconds until each page has painted it."""
    cell_id = "cell-{}-{}".format(*EXPERT.locate(cell))
    for page in mover, other:
        page.evaluate(WATCH, cell_id)
    mover.locator(f"#{cell_id}").click(delay=30)
    mover.wait_for_timeout(400)
    clicked = mover.evaluate("clicked")
    return mover.evaluate("painted") - clicked, other.evaluate("painted") - clicked


async def ask(link: tuple[asyncio.StreamReader, asyncio.StreamWriter], request: bytes) -> None:
    """Send a request on the connection, and read its whole answer."""
    reader, writer = link
    writer.write(request)
    head = await reader.readuntil(b"\r\n\r\n")
    assert head[9:12] == b"200", head
    await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))


async def follow(server: Server, client: Client, room: str, count: int) -> None:
    """Ask for the standings a moment after each event on the room's stream, as the page does."""
    (notifications, stream), link = [
        await asyncio.open_connection("127.0.0.1", server.port) for _ in range(2)
    ]
    stream.write(client.request(f"{room}/live", "GET"))
    with closing(stream), closing(link[1]):
        while b"data:" in await notifications.read(4096) or not notifications.at_eof():
            await asyncio.sleep(client.rng.random() * 0.04 * count)
            await ask(link, client.request(f"{room}/news", "GET"))


async def race_on(server: Server, client: Client, url: str, times: list[float]) -> None:
    """Play the game at two moves a second, and add each move's milliseconds to `times`."""
    field, link = minefield_of(server, url), await asyncio.open_connection("127.0.0.1", server.port)
    moves = []
    for cell, count in enumerate(field.layout.counts):
        if field.play(move := Move.FLAG if count == MINED else Move.REVEAL, cell):
            moves.append("{}:{},{}".format(move, *EXPERT.locate(cell)))
    await asyncio.sleep(3)
    start, rng = time.perf_counter(), Random(url)
    with closing(link[1]):
        for n, move in enumerate(moves[: 2 * SECONDS], 1):
            await asyncio.sleep(start + (n + rng.random()) / 2 - time.perf_counter())
            began = time.perf_counter()
            await ask(link, client.request(url, page="p", first=n, version=n, moves=move))
            times.append(1000 * (time.perf_counter() - began))


def racers(server: Server, count: int) -> list[float]:
    """Run a race of `count` players, and return the milliseconds of each move."""
    host, *guests = clients = [Client(server.port, seed) for seed in range(count)]
    room = host.browse("/rooms", "POST", nickname="Host", level="expert")
    for n, guest in enumerate(guests):
        guest.browse(f"{room}/join", "POST", nickname=f"Guest {n}")
    host.browse(f"{room}/rounds", "POST")
    time.sleep(3)
    urls = [re.search(r'action="(/games/\S+/moves)"', it.browse(room))[1] for it in clients]
    times = []

    async def everyone() -> None:
        following = [asyncio.create_task(follow(server, it, room, count)) for it in clients]
        await asyncio.gather(
            *(race_on(server, *it, times) for it in zip(clients, urls, strict=True))
        )
        assert not any(task.done() for task in following)

    asyncio.run(everyone())
    return times


def race() -> None:
    """Print the times of moves in races of 1, 30, 60 and 100 players."""
    with served() as server:
        lone = quantiles([time for _ in range(3) for time in racers(server, 1)], n=20)[18]
        print(f"1 racer: p95 {lone:.1f} ms")
        for count in 30, 60, 100:
            times = racers(server, count)
            p95 = quantiles(times, n=20)[18]
            print(
                f"{count} racers: median {median(times):.1f} ms, p95 {p95:.1f} ({p95 / lone:.1f}x)"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["paint", "race"])
    for name in parser.parse_args().parts:
        {"paint": paint, "race": race}[name]()
