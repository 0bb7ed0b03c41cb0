"""What a move costs, and what a second core adds: python -m benchmarks.cores [PART ...]

The parts are pinned and workers. It needs Linux, and at least two cores.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from statistics import median

import psutil

from benchmarks import bench_server
from benchmarks.client import CLIENTS, Client, run
from tests.support.server import Server

ROUNDS, MOVES = 7, 40


def processor_seconds(server: Server) -> float:
    """Return the processor time that the server and its children have used."""
    main = psutil.Process(server.process.pid)
    return sum(sum(it.cpu_times()[:2]) for it in (main, *main.children(recursive=True)))


def measure(server: Server, work: dict[Client, list[bytes]]) -> tuple[float, float, float]:
    """Send the requests with no pause.

    Return how many were answered a second, the server's processor time for each in milliseconds,
    and this process's share of the processor time that both used.
    """
    theirs, ours = processor_seconds(server), time.process_time()
    rate, _, _ = run(work)
    ours, theirs = time.process_time() - ours, processor_seconds(server) - theirs
    return rate, 1000 * theirs / sum(map(len, work.values())), ours / (ours + theirs)


def report(rounds: dict[str, list[tuple[float, float, float]]]) -> None:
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
        for _ in range(ROUNDS):
            for name, cores in ("One core", {min(every_core)}), ("Every core", every_core):
                allow(cores)
                rounds[name].append(
                    measure(server, {it: it.new_game(most=MOVES) for it in clients})
                )
            allow({min(every_core)})
            empty = {it: [it.request("/bare/moves")] * 2 * MOVES for it in clients}
            rounds["An empty Flask route, on one core"].append(measure(server, empty))
    report(rounds)


def workers() -> None:
    """Print the moves a second of servers with one worker and with two, which take turns."""
    rounds = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        servers = {f"--workers {n}": Server(f"{folder}/{n}.db", "--workers", n) for n in "12"}
        for server in servers.values():
            stack.callback(server.kill)
        for _ in range(ROUNDS):
            for name, server in servers.items():
                clients = [Client(server.port, seed) for seed in range(2 * CLIENTS)]
                rounds[name].append(
                    measure(server, {it: it.new_game(most=MOVES) for it in clients})
                )
    report(rounds)


PARTS = {part.__name__: part for part in (pinned, workers)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    for name in parser.parse_args().parts:
        PARTS[name]()
