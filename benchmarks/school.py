"""A whole school on one server, on loopback: python -m benchmarks.school [PART ...]

The parts are moves, newcomer, helped, plain, workers and memory. Each starts its own servers.
"""

import argparse
import resource
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from statistics import median, quantiles

import psutil

from benchmarks.client import CLIENTS, RUN, Client, paced, run
from benchmarks.cores import processor_seconds
from tests.support.server import Server


@contextmanager
def served(*flags: str) -> Iterator[Server]:
    """Run a server with these flags on a new SQLite database inside the block."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(f"{folder}/games.db", *flags)
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def held_open(server: Server, count: int, path: str, answer_ends: bytes) -> Iterator[None]:
    """Hold `count` idle connections inside the block. Each has first asked for `path`."""
    with ExitStack() as stack:
        for _ in range(count):
            opened = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            opened.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            received = b""
            while answer_ends not in received:
                received += opened.recv(4096)
                assert received[9:12] == b"200", received
        yield


def streams(server: Server, count: int = 1000) -> Iterator[None]:
    """Hold `count` event streams open inside the block."""
    return held_open(server, count, f"/daily/{datetime.now(UTC).date()}/live", b"data:")


def moves_a_second(server: Server) -> float:
    """Return how many moves a second the server takes from sixteen clients who never pause."""
    clients = [Client(server.port, seed) for seed in range(CLIENTS)]
    return run({client: client.new_game(most=75) for client in clients})[0]


def moves() -> None:
    """Print the moves a second, without and with 1,000 open streams."""
    with served() as server:
        rounds = []
        for _ in range(5):
            rate = moves_a_second(server)
            with streams(server):
                rounds.append((rate, moves_a_second(server)))
    alone, streaming = map(median, zip(*rounds, strict=True))
    print(f"Moves a second: {alone:.0f}, with 1,000 streams {streaming:.0f}")


def newcomer() -> None:
    """Print the time of a first page, without and with 3,000 idle connections."""

    def first_pages(server: Server) -> Iterator[float]:
        for seed in range(25):
            began = time.perf_counter()
            Client(server.port, seed).browse("/")
            yield 1000 * (time.perf_counter() - began)

    with served() as server:
        alone, crowded = [], []
        for _ in range(3):
            alone += first_pages(server)
            with held_open(server, 3000, "/manifest.webmanifest", b"}\n"):
                crowded += first_pages(server)
    none, many = median(alone), median(crowded)
    print(f"First page: {none:.1f} ms, with 3,000 idle connections {many:.1f} ({many / none:.2f}x)")


def pupils(server: Server, count: int, hint_every: int) -> tuple[list[float], str]:
    """Have `count` players move once a second. Return each move's ms, and the CPU time in words."""
    work, seconds = {}, 40 if count == 10 else 10
    for seed in range(count):
        client = Client(server.port, seed)
        begun = 1 + seed % 10
        requests = client.new_game(hint_every=hint_every, most=begun + seconds)
        for request in requests[:begun]:
            client.ask(request)
        work[client] = requests[begun:]
    theirs, ours = processor_seconds(server), time.process_time()
    times = paced(work)
    ours, theirs = time.process_time() - ours, processor_seconds(server) - theirs
    return times, f"{1000 * theirs / len(times):.1f} ms of CPU, load {ours / (ours + theirs):.0%}"


def crowds(counts: list[int], hint_every: int, *flags: str) -> None:
    """Print the times of moves for ten players, and for each of `counts`."""
    with served(*flags) as server:
        p95 = {}
        for count in 10, *counts:
            times, cost = pupils(server, count, hint_every)
            p95[count] = quantiles(times, n=20)[18]
            figures = f"median {median(times):.1f} ms, p95 {p95[count]:.1f}"
            print(f"{count} players: {figures} ({p95[count] / p95[10]:.1f}x), {cost}", flush=True)


def helped() -> None:
    """Print the times of moves for crowds that use odds and hints."""
    print("With the odds on, and a hint every fifth move:")
    crowds([100, 200], 5)


def plain() -> None:
    """Print the times of moves for crowds that use no help."""
    print("With no help:")
    crowds([100, 300, 500], 0)


def workers() -> None:
    """Print the times of moves for the largest crowds, on a server with two workers."""
    print("With two workers, and no help:")
    crowds([500], 0, "--workers", "2")
    print("With two workers, the odds on, and a hint every fifth move:")
    crowds([200], 5, "--workers", "2")


def memory() -> None:
    """Print the memory of the server's processes in the course of 100,000 moves."""
    with served() as server, streams(server):
        main, runs = psutil.Process(server.process.pid), -(-100_000 // RUN)
        clients = [Client(server.port, seed) for seed in range(CLIENTS)]
        for n in range(1, runs + 1):
            # Two in sixteen have help on, so that the workers and what they leave are counted.
            run({it: it.new_game(hint_every=5 if at < 2 else 0) for at, it in enumerate(clients)})
            if n == 1 or n % 7 == 0:
                sizes = [it.memory_info().rss / 2**20 for it in (main, *main.children())]
                each = " + ".join(f"{size:.0f}" for size in sizes)
                print(f"After {n * RUN:,} moves: {sum(sizes):.0f} MB ({each})", flush=True)


PARTS = {part.__name__: part for part in (moves, newcomer, helped, plain, workers, memory)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    for name in parser.parse_args().parts:
        PARTS[name]()
