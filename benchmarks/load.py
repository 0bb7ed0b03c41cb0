"""Moves under load, on loopback: python -m benchmarks.load [--postgres]

Sixteen clients each play their own expert games, as fast as the server answers. Runs of moves
take turns with runs against an empty route. Every run is a fixed number of requests.
"""

import argparse
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from benchmarks.bench_server import command
from benchmarks.client import CLIENTS, RUN, Client, run
from benchmarks.stock import stock_games
from minesweeper.store import Database
from tests.support.postgres import Cluster
from tests.support.server import Server


def connect(servers: list[Server]) -> list[Client]:
    """Return sixteen clients, spread over the servers."""
    return [Client(servers[n % len(servers)].port, seed=n) for n in range(CLIENTS)]


def compare(small: list[Server], large: list[Server], rounds: int) -> None:
    """Print the rate and times of each case, on servers with few games and with many."""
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two processes on PostgreSQL")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=10_000, help="stored, and ten times that")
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


if __name__ == "__main__":
    main()
