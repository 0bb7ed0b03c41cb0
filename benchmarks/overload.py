"""A server with twice the players that it can keep up with: python -m benchmarks.overload

Each player moves once a second. As on a page whose answers are slow, moves that fall due during a
request go together in the next one. Meanwhile a newcomer asks for the first page twice a second.
"""

import heapq
import resource
import selectors
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import mean, median, quantiles

from benchmarks.client import Client
from benchmarks.school import moves_a_second, served
from tests.support.http import Remote

SECONDS = 20


class Player:
    """One player who places flags, and has one request under way at most."""

    def __init__(self, port: int, seed: int) -> None:
        self.client = Client(port, seed)
        self.url = self.client.browse("/games", "POST", level="expert") + "/moves"
        self.due: list[float] = []  # When each move was made.
        self.sent = 0
        self.waits: list[float] = []  # For how many seconds each acknowledged move waited.

    def send(self) -> None:
        """Send the moves that are not yet sent, unless a request is under way."""
        done = len(self.waits)
        if self.sent == done < len(self.due):
            self.sent = len(self.due)
            moves = " ".join(f"flag:0,{col}" for col in range(done, self.sent))
            fields = {"page": "p", "first": done + 1, "version": done, "moves": moves}
            self.client.socket.sendall(self.client.request(self.url, **fields))

    def receive(self) -> None:
        """Read what has come and, once the answer is whole, send any later moves."""
        if self.client.receive():
            self.waits += [time.perf_counter() - at for at in self.due[len(self.waits) : self.sent]]
            self.send()


def play(players: list[Player]) -> None:
    """Have each player move once a second, and return when every move is acknowledged."""
    rng, start, ready = Random(1), time.perf_counter(), selectors.DefaultSelector()
    due = [(start + at + rng.random(), n) for n in range(len(players)) for at in range(SECONDS)]
    heapq.heapify(due)
    for player in players:
        ready.register(player.client.socket, selectors.EVENT_READ, player)
    while due or any(len(it.waits) < SECONDS for it in players):
        for key, _ in ready.select(max(due[0][0] - time.perf_counter(), 0) if due else 30):
            key.data.receive()
        while due and due[0][0] <= time.perf_counter():
            at, n = heapq.heappop(due)
            players[n].due.append(at)
            players[n].send()


def newcomer(port: int) -> tuple[int, float]:
    """Return the status of a stranger's first page, and the seconds that it took."""
    began = time.perf_counter()
    return Remote().ask(port, "GET", "/").status, time.perf_counter() - began


def main() -> None:
    """Print what players and newcomers meet at twice the capacity, and once the crowd has gone."""
    with served() as server, ThreadPoolExecutor(1) as background:
        capacity = median(moves_a_second(server) for _ in range(3))
        players = [Player(server.port, seed) for seed in range(round(2 * capacity))]
        crowd, visits = background.submit(play, players), []
        while not crowd.done():
            time.sleep(0.5)
            visits.append(newcomer(server.port))
        crowd.result()
        time.sleep(6)
        later, _ = newcomer(server.port)
    waits, means = [w for it in players for w in it.waits], [mean(it.waits) for it in players]
    print(f"Capacity {capacity:.0f} moves a second; {len(players)} players, {len(waits)} moves")
    print(f"A move: median {median(waits):.1f} s, p95 {quantiles(waits, n=20)[18]:.1f} s")
    print(f"A player's mean: best {min(means):.1f} s, worst {max(means):.1f} s")
    statuses, slowest = dict(Counter(it for it, _ in visits)), max(it for _, it in visits)
    print(f"Newcomers: {statuses}, the slowest in {slowest:.1f} s; afterwards {later}")


if __name__ == "__main__":
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, most_files))
    main()
