"""A player for the benchmarks, and two ways to run many of them at once."""

import gzip
import heapq
import re
import selectors
import socket
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from minesweeper.formats import write_grid
from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS
from minesweeper.runtime import clock

CLIENTS = 16
RUN = 2400  # 150 moves a client, which is about half of a game.
EXPERT = LEVELS["expert"]


class Client:
    """One player on one connection. It speaks HTTP by hand to save processor time."""

    def __init__(self, port: int, seed: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=120)
        self.rng, self.cookie, self.received = Random(seed), "", bytearray()
        self.body = b""

    def request(self, path: str, method: str = "POST", **fields: object) -> bytes:
        """Return the bytes of an htmx request with these form fields, without sending it."""
        body = urlencode(fields)
        return (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {self.cookie}\r\n"
            "HX-Request: true\r\nSec-Fetch-Site: same-origin\r\nAccept-Encoding: gzip\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        ).encode()

    def upload(self, path: str, files: list[bytes]) -> bytes:
        """Return the bytes of a request that uploads these files, without sending it."""
        part = b'--next-file\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
        body = b"".join(part + it + b"\r\n" for it in files) + b"--next-file--\r\n"
        head = self.request(path).partition(b"Content-Type")[0]
        kind = b"Content-Type: multipart/form-data; boundary=next-file\r\n"
        return b"%b%bContent-Length: %d\r\n\r\n%b" % (head, kind, len(body), body)

    def receive(self) -> bytes | None:
        """Read what has come. Once the answer is whole, keep its body and return its headers."""
        chunk = self.socket.recv(1 << 18)
        assert chunk, "the server hung up"
        self.received += chunk
        head, found, body = self.received.partition(b"\r\n\r\n")
        if not found or len(body) < int(re.search(rb"(?i)Content-Length: (\d+)", head)[1]):
            return None
        assert head[9:12] in (b"200", b"303"), head
        self.received, self.body = bytearray(), body
        return head

    def ask(self, request: bytes) -> str:
        """Send a request, wait for the whole answer, and return its headers."""
        self.socket.sendall(request)
        while not (head := self.receive()):
            pass
        return head.decode()

    def browse(self, path: str, method: str = "GET", **fields: object) -> str:
        """Ask as a browser without htmx does. Return where a redirect leads, or else the page."""
        head = self.ask(self.request(path, method, **fields).replace(b"HX-Request", b"No-Request"))
        if cookie := re.search(r"(?i)Set-Cookie: ([^;]+)", head):
            self.cookie = cookie[1]
        if location := re.search(r"(?i)Location: (\S+)", head):
            return location[1]
        return self.text(head)

    def text(self, head: str) -> str:
        """Return the last answer's body as text, unzipped if its headers say so."""
        return (gzip.decompress(self.body) if "gzip" in head else self.body).decode()

    def start(self, layout: Layout) -> str:
        """Start a game on this layout, and return the URL that takes its moves."""
        return self.browse("/games", "POST", layout=write_grid(layout)) + "/moves"

    def new_game(
        self, earlier_moves: int = 0, *, hint_every: int = 0, most: int = 480
    ) -> list[bytes]:
        """Start a game, and return the requests of a player who flags mines and opens the rest.

        With `hint_every`, they have the odds on, and ask for a hint once in that many moves. They
        stop after `most` requests.
        """
        url = self.start(layout := random_layout(EXPERT, 0, self.rng))
        for done in range(0, earlier_moves, 100):
            flags = " ".join(["flag:0,0"] * 100)
            self.ask(self.request(url, page="p", first=done + 1, version=done, moves=flags))
        game, requests = Minefield.new(EXPERT, layout, flag_win=False), []
        done = earlier_moves
        for cell, count in enumerate(layout.counts):
            move = Move.FLAG if count == MINED else Move.REVEAL
            if len(requests) < most and game.play(move, cell):
                wire = ["{}:{},{}".format(move, *EXPERT.locate(cell))]
                if hint_every and not requests:
                    wire.append("show-odds")
                if hint_every and len(requests) % hint_every == 0:
                    wire.append("hint")
                at = clock.now() + len(requests)
                moves = " ".join(f"{it}@{at}" for it in wire)
                fields = {"page": "p", "first": done + 1, "version": done, "moves": moves, "at": at}
                requests.append(self.request(url, **fields))
                done += len(wire)
        return requests


def run(work: dict[Client, list[bytes]]) -> tuple[float, float, float]:
    """Send each client's requests with no pause between an answer and the next request.

    Return the requests a second until the first client has finished, and the median and 99th
    percentile of all their times in milliseconds.
    """
    waiting, times, rates = selectors.DefaultSelector(), [], []
    queues: dict[Client, Iterator[bytes]] = {it: iter(work[it][: RUN // CLIENTS]) for it in work}
    sent: dict[Client, float] = {}

    def send_next(client: Client) -> None:
        if request := next(queues[client], None):
            sent[client] = time.perf_counter()
            client.socket.sendall(request)
        else:
            waiting.unregister(client.socket)
            rates.append(len(times) / (time.perf_counter() - began))

    began = time.perf_counter()
    for client in work:
        waiting.register(client.socket, selectors.EVENT_READ, client)
        send_next(client)
    while waiting.get_map():
        ready = waiting.select(timeout=30)
        assert ready, "the server stopped answering"
        for key, _ in ready:
            if key.data.receive():
                times.append(1000 * (time.perf_counter() - sent[key.data]))
                send_next(key.data)
    return rates[0], median(times), quantiles(times, n=100)[98]


def paced(work: dict[Client, list[bytes]]) -> list[float]:
    """Send each client's requests one a second, and return each one's ms from when it was due."""
    rng, start, ready = Random(len(work)), time.perf_counter(), selectors.DefaultSelector()
    due = [
        (start + second + rng.random(), n, request)
        for n, requests in enumerate(work.values())
        for second, request in enumerate(requests)
    ]
    heapq.heapify(due)
    clients, waiting, times = list(work), {client: [] for client in work}, []
    for client in clients:
        ready.register(client.socket, selectors.EVENT_READ, client)
    while due or any(waiting.values()):
        for key, _ in ready.select(max(due[0][0] - time.perf_counter(), 0) if due else 30):
            if key.data.receive():
                queue = waiting[key.data]
                times.append(1000 * (time.perf_counter() - queue.pop(0)[0]))
                if queue:
                    key.data.socket.sendall(queue[0][1])
        while due and due[0][0] <= time.perf_counter():
            _, n, request = heapq.heappop(due)
            waiting[clients[n]].append((time.perf_counter(), request))
            if len(waiting[clients[n]]) == 1:
                clients[n].socket.sendall(request)
    return times
