"""Race now: python -m benchmarks.matches [PART ...]

ratings: new players of each strength race bots, and how soon their opposition is even.
crowd: 200 new players press the button within a second, on loopback, beside a solo player.
workers: the same on a server with two workers.
"""

import argparse
import asyncio
import gzip
import re
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from random import Random
from statistics import mean, median, quantiles
from typing import NamedTuple
from urllib.parse import urlencode

from sqlalchemy import select

from benchmarks.client import Client
from minesweeper.store import Database, tables
from tests.support.career import career
from tests.support.server import Server

PLAYERS = 200
CROWD_LEVELS = "beginner", "expert"
IDLE_SECONDS, CROWD_SECONDS = 4, 10
SOLO_MOVES_A_SECOND = 20
# How many players of each strength race at each level.
CAREERS = {"beginner": 30, "intermediate": 8, "expert": 4}


def ratings() -> None:
    """Print each strength's rating after ten races, and its share of wins before and after."""
    for level, players in CAREERS.items():
        for strength in 300, 750, 1200, 1650, 2100, 2550, 3000:
            rng = Random(strength)
            careers = [career(level, strength, 30, rng) for _ in range(players)]
            errors = [abs(it[9].rating.mean - strength) for it in careers]
            first, next_five, later = (
                mean(match.score for it in careers for match in it[races])
                for races in (slice(1), slice(10, 15), slice(10, None))
            )
            print(
                f"{level} {strength}: {median(errors):.0f} points off after ten races (at worst "
                f"{max(errors):.0f}). Wins {first:.0%} of pairings in race 1, {next_five:.0%} in "
                f"races 11 to 15, and {later:.0%} in 11 to 30."
            )


class Raced(NamedTuple):
    """One player's room, and the seconds from the first press until their board was open."""

    room: str
    seconds: float


class Browser:
    """A connection with a cookie, on the event loop."""

    def __init__(self, port: int) -> None:
        self._port, self._cookie = port, ""

    async def connect(self) -> None:
        """Open a new connection. Any earlier one stays open."""
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)

    def send(self, method: str, path: str, header: str = "No-Request", **fields: object) -> None:
        """Send a request. `header` is "HX-Request" for one that the page's script would make."""
        body = urlencode(fields)
        self._writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {self._cookie}\r\n"
            f"{header}: true\r\nSec-Fetch-Site: same-origin\r\nAccept-Encoding: gzip\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )

    async def ask(
        self, method: str, path: str, header: str = "No-Request", **fields: object
    ) -> str:
        """Send a request, and return where it redirects to, or else its body."""
        self.send(method, path, header, **fields)
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        assert head[9:12] in ("200", "303"), head
        body = await self._reader.readexactly(int(re.search(r"(?i)Content-Length: (\d+)", head)[1]))
        if cookie := re.search(r"(?i)Set-Cookie: ([^;]+)", head):
            self._cookie = cookie[1]
        if location := re.search(r"(?i)Location: (\S+)", head):
            return location[1]
        return (gzip.decompress(body) if "gzip" in head else body).decode()

    async def follow(self, room: str) -> None:
        """Read a room's stream on a connection of its own, until cancelled."""
        stream = Browser(self._port)
        stream._cookie = self._cookie
        await stream.connect()
        stream.send("GET", f"{room}/live")
        with closing(stream._writer):
            while await stream._reader.read(1 << 16):
                pass


async def race(browser: Browser, level: str, began: float, delay: float) -> Raced:
    """Do as a page does: press, load the room, follow it, and ask for the board at the start."""
    await asyncio.sleep(began + delay - time.monotonic())
    room = await browser.ask("POST", "/matches", level=level)
    page = await browser.ask("GET", room)
    following = asyncio.create_task(browser.follow(room))
    moves = re.search(r'action="(/games/\S+/moves)"', page)[1]
    while not re.search(r'id="board"[^>]* data-status="playing"', page):
        await asyncio.sleep(float(re.search(r'data-later="([\d.]+)"', page)[1]))
        fields = {"page": "p", "first": 1, "version": 0, "moves": "", "awaits": "advice"}
        page = await browser.ask("POST", moves, "HX-Request", **fields)
    raced = Raced(room, time.monotonic() - began)
    await asyncio.sleep(began + CROWD_SECONDS - time.monotonic())
    following.cancel()
    return raced


async def press_together(port: int, level: str, began: float) -> list[Raced]:
    """Have everyone press within a second of `began`."""
    browsers = [Browser(port) for _ in range(PLAYERS)]
    for browser in browsers:
        await browser.connect()
    races = (race(it, level, began, n / PLAYERS) for n, it in enumerate(browsers))
    return await asyncio.gather(*races)


def play_alone(port: int, began: float) -> list[tuple[float, float]]:
    """Play from before the crowd until after it. Return each move's time from `began`, and ms."""
    client, times = Client(port, 0), []
    requests = [it for _ in range(2) for it in client.new_game()]
    for n, request in enumerate(requests):
        due = n / SOLO_MOVES_A_SECOND - IDLE_SECONDS
        if due >= CROWD_SECONDS:
            break
        time.sleep(max(began + due - time.monotonic(), 0))
        sent = time.monotonic()
        client.ask(request)
        times.append((sent - began, 1000 * (time.monotonic() - sent)))
    return times


def crowd(*flags: str) -> None:
    """Print how soon a crowd is racing at two levels, and what that costs a solo player."""
    for level in CROWD_LEVELS:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            server = Server(f"{folder}/games.db", *flags)
            stack.callback(server.kill)
            # A server in use has compiled its templates, and started its workers.
            for seed in range(8):
                client = Client(server.port, seed)
                client.browse(client.browse("/matches", "POST", level="intermediate"))
                client.browse("/")
            began = time.monotonic() + IDLE_SECONDS + 1
            apart = stack.enter_context(ProcessPoolExecutor(1))
            solo = apart.submit(play_alone, server.port, began)
            raced = asyncio.run(press_together(server.port, level, began))
            with closing(Database(server.database)) as db, db.read() as tx:
                places = Counter(filter(None, tx.scalars(select(tables.members.c.player_id))))
            assert Counter(places.values()) == {1: PLAYERS + 8}, (
                "someone is not in exactly one room"
            )
            last = max(it.seconds for it in raced)
            idle = p95([ms for at, ms in solo.result() if at < 0])
            busy = p95([ms for at, ms in solo.result() if 0 <= at <= last])
        sizes = Counter(Counter(it.room for it in raced).values())
        print(
            f"{level}: all {PLAYERS} are racing after {last:.1f} s, each in one room (rooms by "
            f"people: {dict(sizes)}). Until then a solo move's p95 is {busy:.1f} ms, against "
            f"{idle:.1f} when idle ({busy / idle:.1f}x)."
        )


def p95(values: list[float]) -> float:
    """Return the 95th percentile."""
    return quantiles(values, n=20, method="inclusive")[18]


PARTS = {"ratings": ratings, "crowd": crowd, "workers": partial(crowd, "--workers=2")}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    for name in parser.parse_args().parts:
        PARTS[name]()
