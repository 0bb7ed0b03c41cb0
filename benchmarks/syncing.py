"""What it costs that a move is on the disk before its answer leaves: python -m benchmarks.syncing

Four servers on SQLite take turns: one that syncs moves and one that does not, each on this disk
and on one whose syncs take 5 ms. The second disk needs Linux and a C compiler.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median, quantiles

from benchmarks.client import Client, paced, run
from tests.support.fake_disk import FakeDisk
from tests.support.server import Server

# SQLite still syncs when it copies its log into the database.
WITHOUT_SYNC = """
import sys
from minesweeper.cli import main
from minesweeper.store import Database
Database.sync = lambda _: None
sys.exit(main(sys.argv[1:]))
"""
# How many moves each player makes in a round, by the number of players.
MOVES = {1: 60, 16: 60, 200: 5}
ROUNDS = 3
PACED_SECONDS = 5

Games = dict[Client, list[bytes]]


def sync_times(folder: str) -> Iterator[float]:
    """Yield the milliseconds of 100 syncs of a file in the folder."""
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(100):
            file.write(bytes(16_384))
            began = time.perf_counter()
            os.fsync(file.fileno())
            yield 1000 * (time.perf_counter() - began)


def start_servers(folder: str, stack: ExitStack) -> dict[str, Server]:
    """Start a server for each disk, with and without syncing, and return them by name."""
    disks = {"this disk": {}, "5 ms disk": FakeDisk(folder, sync_milliseconds=5).environment}
    programs = {"no sync": ["-c", WITHOUT_SYNC], "synced": ["-m", "minesweeper"]}
    servers = {}
    for disk, environment in disks.items():
        for kind, program in programs.items():
            location = f"{folder}/{len(servers)}.db"
            flags = "--no-browser", "--port", "0", "--database", location
            command = [sys.executable, *program, *flags]
            server = Server(location, command=command, environment=environment)
            stack.callback(server.kill)
            servers[f"{disk}, {kind}"] = server
    return servers


def new_games(server: Server, players: int) -> Games:
    """Start a game for each of so many players, and return each one's requests."""
    clients = (Client(server.port, seed) for seed in range(players))
    return {client: client.new_game() for client in clients}


def take(games: Games, moves: int) -> Games:
    """Remove each player's next moves, and return them."""
    return {client: [left.pop(0) for _ in range(moves)] for client, left in games.items()}


def compare(servers: dict[str, Server], players: int) -> None:
    """Print each server's rate and times of moves with so many players."""
    games = {name: new_games(server, players) for name, server in servers.items()}
    runs = defaultdict(list)
    for _ in range(ROUNDS):
        for name in servers:
            runs[name].append(run(take(games[name], MOVES[players])))
    print(f"Players: {players}, who move with no pause")
    for name in servers:
        rate, middle, p99 = map(median, zip(*runs[name], strict=True))
        unsynced = median(it[0] for it in runs[name.replace("synced", "no sync")])
        times = f"median {middle:5.1f} ms, p99 {p99:5.1f}"
        print(f"  {name:19}{rate:5.0f} a second ({rate / unsynced:.2f}x), {times}", flush=True)
    if players > 1:
        print(f"Players: {players}, who move once a second")
        for name in servers:
            each = paced(take(games[name], PACED_SECONDS))
            p95 = quantiles(each, n=20)[18]
            print(f"  {name:19}median {median(each):5.1f} ms, p95 {p95:5.1f}", flush=True)
    for client in (client for of_server in games.values() for client in of_server):
        client.socket.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", default=".", help="on the disk to measure; /tmp may be memory")
    with ExitStack() as stack:
        made = tempfile.TemporaryDirectory(dir=os.path.realpath(parser.parse_args().folder))
        folder = stack.enter_context(made)
        print(f"A sync on this disk: median {median(sync_times(folder)):.2f} ms")
        servers = start_servers(folder, stack)
        for players in MOVES:
            compare(servers, players)


if __name__ == "__main__":
    main()
