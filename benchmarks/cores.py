"""What a move costs, and what a second core adds: python -m benchmarks.cores [PART ...]

The parts are pinned and workers. It needs Linux, and at least two cores.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from statistics import median

import psutil

from benchmarks import bench_server
from benchmarks.client import CLIENTS, Client, run
from tests.support.server import Server

# Many short rounds, since a shared machine's speed changes within seconds.
ROUNDS, MOVES = 41, 20
STARTING_SECONDS = 5
Figures = tuple[float, float, float]


def processor_seconds(server: Server) -> float:
    """Return the processor time that the server and its children have used."""
    main = psutil.Process(server.process.pid)
    return sum(sum(it.cpu_times()[:2]) for it in (main, *main.children(recursive=True)))


def measure(work: dict[Client, list[bytes]], *servers: Server) -> Figures:
    """Send the requests with no pause.

    Return how many were answered a second, the servers' processor time for each in milliseconds,
    and this process's share of the processor time that all used.
    """
    theirs, ours = sum(map(processor_seconds, servers)), time.process_time()
    rate, _, _ = run(work)
    ours, theirs = time.process_time() - ours, sum(map(processor_seconds, servers)) - theirs
    return rate, 1000 * theirs / sum(map(len, work.values())), ours / (ours + theirs)


def turns(clients: list[Client]) -> Iterator[dict[Client, list[bytes]]]:
    """Yield the clients' next moves for each short turn, and start new games as needed."""
    while True:
        games = {it: it.new_game(most=10 * MOVES) for it in clients}
        for done in range(0, min(map(len, games.values())) - MOVES + 1, MOVES):
            yield {it: requests[done : done + MOVES] for it, requests in games.items()}


def report(rounds: dict[str, list[Figures]]) -> None:
    """Print each case's medians, and its rate over the first case's. The first round warms up."""
    first = next(iter(rounds.values()))
    for name, figures in rounds.items():
        rate, cost, share = map(median, zip(*figures[1:], strict=True))
        ratio = median(it[0] / base[0] for it, base in zip(figures[1:], first[1:], strict=True))
        print(f"{name}: {rate:.0f} a second ({ratio:.2f}x), {cost:.2f} ms each, load {share:.0%}")


def pinned() -> None:
    """Print the moves a second of one process on one core and on all, beside bare Flask."""
    every_core, rounds = os.sched_getaffinity(0), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        server = Server(location := f"{folder}/games.db", command=bench_server.command(location))
        stack.callback(server.kill)

        def allow(cores: set[int]) -> None:
            for thread in psutil.Process(server.process.pid).threads():
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread.id, cores)

        clients = [Client(server.port, seed) for seed in range(CLIENTS)]
        moves = turns(clients)
        empty = {it: [it.request("/bare/moves")] * 2 * MOVES for it in clients}
        # The cores of a virtual machine may differ in speed, so each has its turn.
        for core in islice(cycle(every_core), ROUNDS):
            for name, cores in ("One core", {core}), ("Every core", every_core):
                allow(cores)
                rounds[name].append(measure(next(moves), server))
            allow({core})
            rounds["An empty Flask route, on one core"].append(measure(empty, server))
    report(rounds)


def workers() -> None:
    """Print the moves a second with one worker and with two, beside two servers that share nothing.

    The last is the most that two processes can do on this machine, where the load runs too.
    """
    rounds = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        one, two, other = servers = [
            Server(f"{folder}/{name}.db", "--workers", count) for name, count in enumerate("121")
        ]
        for server in servers:
            stack.callback(server.kill)
        cases = {"--workers 1": [one], "--workers 2": [two], "Two separate servers": [one, other]}
        # A worker that is still starting would get none of the connections.
        time.sleep(STARTING_SECONDS)
        moves = {
            name: turns([Client(it[n % len(it)].port, n) for n in range(2 * CLIENTS)])
            for name, it in cases.items()
        }
        for _ in range(ROUNDS):
            for name, case in cases.items():
                rounds[name].append(measure(next(moves[name]), *case))
    report(rounds)


PARTS = {part.__name__: part for part in (pinned, workers)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    for name in parser.parse_args().parts:
        PARTS[name]()
