"""Forced guesses beside ordinary moves, and a bystander's moves: python -m benchmarks.fair

A bot plays dealt games over HTTP, from what the answers show. It opens a certainly safe cell, or
else the riskiest that is not certainly a mine, so most of its forced guesses move the mines.
"""

import argparse
import re
import tempfile
import time
from collections import defaultdict
from functools import partial
from statistics import median, quantiles

from benchmarks.bystander import HUGE, IDLE_SECONDS, beside, slowdown
from benchmarks.client import EXPERT, Client
from minesweeper import solver
from minesweeper.rules.size import Size
from minesweeper.rules.view import HIDDEN, View
from tests.support.server import Server
from tests.support.shared_buttons import one_for_each_cell

# The names of the kinds of move that are timed.
CLASSIC, SAFE, FORCED = "A safe cell, classic", "A safe cell, fair", "A forced guess"
_CELL = re.compile(r'value="(\d+),(\d+)"[^>]* data-state="(\d)"')
_STATUS = re.compile(r'data-status="(\w+)"')
Times = dict[str, list[float]]


def play(client: Client, size: Size, times: Times, *, fair: bool, batch: int = 1) -> None:
    """Play a game to its end, and add each request's milliseconds to `times`, but for its ends.

    A request opens up to `batch` safe cells. In a classic game the bot guesses the safest cell.
    """
    fields = {"width": size.width, "height": size.height, "mines": size.mines}
    url = client.browse("/games", "POST", **fields, fair="on" * fair) + "/moves"
    cells, safe, done = bytearray([HIDDEN]) * size.cells, [0], 0
    while True:
        if not (safe := [it for it in safe if cells[it] == HIDDEN]):
            chances = solver.odds(View(size, bytes(cells))).chances
            safe = [cell for cell, chance in chances.items() if chance == 0]
        risk = (lambda it: chances[it] % 1) if fair else (lambda it: -chances[it])  # noqa: B023
        chosen = safe[:batch] or [max(chances, key=risk)]
        moves = " ".join("reveal:{},{}".format(*size.locate(it)) for it in chosen)
        request = client.request(url, page="p", first=done + 1, version=done, moves=moves)
        began = time.perf_counter()
        head = client.ask(request)
        took, answer = 1000 * (time.perf_counter() - began), client.text(head)
        if (status := _STATUS.search(answer)[1]) != "playing":
            assert status == "won" or not fair, "a fair game was lost"
            return
        if done and (batch == 1 if safe else fair):
            times[(SAFE if safe else FORCED) if fair else CLASSIC].append(took)
        for row, col, number in _CELL.findall(one_for_each_cell(answer)):
            cells[size.cell(int(row), int(col))] = int(number)
        done += len(chosen)


def spread(times: list[float]) -> tuple[float, float]:
    """Return the median and the 99th percentile."""
    return median(times), quantiles(times, n=100, method="inclusive")[98]


def expert(server: Server, rounds: int) -> None:
    """Print the times of each kind of move, from classic and fair games in turn."""
    client, times = Client(server.port, 0), defaultdict(list)
    for _ in range(rounds):
        play(client, EXPERT, times, fair=False)
        # A game has few forced guesses, so more games are played quickly for theirs.
        for batch in 1, *[100] * 8:
            play(client, EXPERT, times, fair=True, batch=batch)
    usual, slow = spread(times[CLASSIC])
    for name in CLASSIC, SAFE, FORCED:
        middle, high = spread(times[name])
        print(
            f"{name}, {len(times[name])} moves: median {middle:.2f} ms ({middle / usual:.2f}x), "
            f"p99 {high:.2f} ms ({high / slow:.2f}x, and {high / usual:.1f}x the classic median)"
        )


def huge(server: Server, games: int) -> None:
    """Print the times of forced guesses on 100x100 boards, and how they slow another player."""
    client, times = Client(server.port, 0), defaultdict(list)

    def work() -> None:
        for _ in range(games):
            play(client, HUGE, times, fair=True, batch=5)

    idle, _ = beside(server, partial(time.sleep, IDLE_SECONDS))
    busy, _ = beside(server, work)
    forced = times[FORCED]
    print(
        f"100x100, {len(forced)} forced guesses: median {median(forced):.0f} ms, "
        f"slowest {max(forced):.0f}. A bystander: {slowdown(idle, busy)}"
    )


def main() -> None:
    """Run both parts against a server of its own."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="each is ten expert games")
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        server = Server(f"{folder}/games.db")
        try:
            expert(server, rounds)
            huge(server, 2)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
