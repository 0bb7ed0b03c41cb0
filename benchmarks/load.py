"""Moves under load, on loopback: python -m benchmarks.load [--postgres]

Sixteen clients each play their own expert games, as fast as the server answers. Runs of moves
take turns with runs against an empty route. Every run is a fixed number of requests.
"""

import argparse
import re
import selectors
import socket
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks.bench_server import command
from benchmarks.stock import stock_games
from minesweeper.formats import write_grid
from minesweeper.play import clock
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS
from minesweeper.store import Database
from tests.support.postgres import Cluster
from tests.support.server import Server

CLIENTS = 16
RUN = 2400  # 150 moves a client, which is about half of a game.
EXPERT = LEVELS["expert"]


class Client:
    """Just enough HTTP that the load costs the machine little beside the server."""

    def __init__(self, port: int, seed: int, stamps: bool = True) -> None:
        self.stamps = stamps
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.rng, self.cookie, self.received = Random(seed), "", b""

    def request(self, path: str, method: str = "POST", **fields: object) -> bytes:
        body = urlencode(fields)
        return (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {self.cookie}\r\n"
            "HX-Request: true\r\nSec-Fetch-Site: same-origin\r\nAccept-Encoding: gzip\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        ).encode()

    def receive(self) -> bytes | None:
        """Read what has come, and return the answer once it is whole."""
        chunk = self.socket.recv(1 << 16)
        assert chunk, "the server hung up"
        self.received += chunk
        head, found, body = self.received.partition(b"\r\n\r\n")
        if not found or len(body) < int(re.search(rb"Content-Length: (\d+)", head)[1]):
            return None
        assert head[9:12] in (b"200", b"303"), head
        self.received = b""
        return head

    def ask(self, request: bytes) -> str:
        self.socket.sendall(request)
        while not (head := self.receive()):
            pass
        return head.decode()

    def new_game(self, earlier_moves: int = 0) -> list[bytes]:
        """Start a game, and return the requests of a player who flags mines and opens the rest."""
        layout = random_layout(EXPERT, 0, self.rng)
        head = self.ask(self.request("/games", layout=write_grid(layout)).replace(b"HX-", b"No-"))
        self.cookie = re.search(r"Set-Cookie: ([^;]+)", head)[1]
        url = re.search(r"Location: (\S+)", head)[1] + "/moves"
        for done in range(0, earlier_moves, 100):
            flags = " ".join(["flag:0,0"] * 100)
            self.ask(self.request(url, page="p", first=done + 1, version=done, moves=flags))
        game, requests = Minefield.new(EXPERT, layout, flag_win=False), []
        for cell, count in enumerate(layout.counts):
            move = Move.FLAG if count == MINED else Move.REVEAL
            if game.play(move, cell):
                done = earlier_moves + len(requests)
                wire = "{}:{},{}".format(move, *EXPERT.locate(cell))
                fields = {"page": "p", "first": done + 1, "version": done, "moves": wire}
                if self.stamps:
                    at = clock.now() + len(requests)
                    fields |= {"moves": f"{wire}@{at}", "at": at}
                requests.append(self.request(url, **fields))
        return requests


def run(work: dict[Client, list[bytes]]) -> tuple[float, float, float]:
    """Requests a second, and the median and 99th percentile of their times in milliseconds."""
    waiting, times = selectors.DefaultSelector(), []
    queues: dict[Client, Iterator[bytes]] = {it: iter(work[it][: RUN // CLIENTS]) for it in work}
    sent: dict[Client, float] = {}

    def send_next(client: Client) -> None:
        if request := next(queues[client], None):
            sent[client] = time.perf_counter()
            client.socket.sendall(request)
        else:
            waiting.unregister(client.socket)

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
    return len(times) / (time.perf_counter() - began), median(times), quantiles(times, n=100)[98]


def connect(servers: list[Server]) -> list[Client]:
    return [Client(servers[n % len(servers)].port, seed=n) for n in range(CLIENTS)]


def megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def compare(small: list[Server], large: list[Server], rounds: int) -> None:
    few, many = connect(small), connect(large)
    cases = {
        "bare Flask": lambda: {it: [it.request("/bare")] * RUN for it in few},
        "empty route": lambda: {it: [it.request("/empty")] * RUN for it in few},
        "move": lambda: {it: it.new_game() for it in few},
        "move, 10x games": lambda: {it: it.new_game() for it in many},
        "move after 200": lambda: {it: it.new_game(200) for it in few},
        "move after 2,700": lambda: {it: it.new_game(2700) for it in few},
    }
    results = defaultdict(list)
    for _ in range(rounds):
        for name, prepare in cases.items():
            results[name].append(run(prepare()))
    rate, p99 = {}, {}
    for name, runs in results.items():
        rate[name], middle, p99[name] = map(median, zip(*runs, strict=True))
        print(f"{name:18}{rate[name]:7.0f} a second, median {middle:5.1f}, p99 {p99[name]:5.1f} ms")
    for other in "empty route", "bare Flask":
        ratios = rate["move"] / rate[other], p99["move"] / p99[other]
        print("move / {}: rate {:.2f}, p99 {:.2f}".format(other, *ratios))
    print(f"cost with 10x the games: {rate['move'] / rate['move, 10x games']:.2f}")
    print(f"cost with 10x the moves: {rate['move after 200'] / rate['move after 2,700']:.2f}")


def watch_memory(servers: list[Server], total: int) -> None:
    clients, runs = connect(servers), -(-total // RUN)
    for n in range(1, runs + 1):
        run({client: client.new_game() for client in clients})
        if n == 1 or n % 7 == 0 or n == runs:
            sizes = ", ".join(f"{megabytes(server):.1f} MB" for server in servers)
            print(f"memory after {n * RUN:,} moves: {sizes}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two processes on PostgreSQL")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=10_000, help="stored, and ten times that")
    parser.add_argument("--moves", type=int, default=100_000, help="made while watching memory")
    args = parser.parse_args()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster(durable=True)) if args.postgres else None
        fleets = []
        for name, games in ("small", args.games), ("large", 10 * args.games):
            location = cluster.create_database(name) if cluster else f"{folder}/{name}.db"
            stock_games(Database(location), games)
            fleets.append([])
            for _ in range(2 if cluster else 1):
                fleets[-1].append(Server(location, command=command(location)))
                stack.callback(fleets[-1][-1].kill)
        compare(*fleets, args.rounds)
        watch_memory(fleets[0], args.moves)


if __name__ == "__main__":
    main()
