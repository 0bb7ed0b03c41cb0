"""Today's code beside the first release: python -m benchmarks.against_release [--postgres]

Each runs as its own server, and the two take turns at each case.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import click_to_paint
from benchmarks.client import CLIENTS, Client, run
from minesweeper.rules.layout import random_layout
from minesweeper.rules.size import LEVELS
from tests.support import release
from tests.support.chromium import launch
from tests.support.postgres import Cluster
from tests.support.server import Server

Case = Callable[[], float]


def request_cases(server: Server, stamps: bool) -> dict[str, Case]:
    """Milliseconds of the server's time for a request, with sixteen clients asking."""
    clients = [Client(server.port, seed, stamps) for seed in range(CLIENTS)]

    def cost(requests: Callable[[Client], list[bytes]]) -> float:
        return 1000 / run({client: requests(client) for client in clients})[0]

    def page(path: str) -> Case:
        return partial(
            cost, lambda it: [it.request(path, "GET").replace(b"HX-Request", b"No-Request")] * 4
        )

    return {
        "move": partial(cost, lambda it: it.new_game()[:30]),
        "game page": page("/"),
        "history page": page("/history"),
        "daily page": page("/daily"),
        "new game": partial(cost, lambda it: [it.request("/games", level="expert")] * 3),
    }


def compare(then: dict[str, Case], now: dict[str, Case], rounds: int) -> None:
    for name in now:
        times = defaultdict(list)
        for _ in range(rounds):
            for side in 0, 1, 1, 0:
                times[side].append((then, now)[side][name]())
        old, new = median(times[0]), median(times[1])
        print(f"{name:16}{old:8.2f} ms{new:8.2f} ms{new / old:7.2f}")


def compare_paint(servers: list[Server], rounds: int) -> None:
    layout = random_layout(LEVELS["expert"], 0, click_to_paint.rng)
    with sync_playwright() as playwright:
        browser, cases = launch(playwright), []
        for server in servers:
            window = {"width": 1366, "height": 768}
            context = browser.new_context(base_url=server.url, viewport=window)
            page, cells = click_to_paint.open_game(context, layout), click_to_paint.numbers(layout)

            def paint(page: click_to_paint.Page = page, cells: list[str] = cells) -> float:
                page.bring_to_front()
                page.wait_for_timeout(200)
                return median(click_to_paint.click(page, cells.pop()) for _ in range(5))

            cases.append({"click to paint": paint})
        compare(*cases, min(rounds, 10))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--rounds", type=int, default=8)
    args = parser.parse_args()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster(durable=True)) if args.postgres else None
        sides = {"release": release.unpack(folder), "today": ([sys.executable, "-m"], {})}
        servers = []
        for name, (python, environment) in sides.items():
            location = cluster.create_database(name) if cluster else f"{folder}/{name}.db"
            command = [*python, "benchmarks.bench_server", location]
            servers.append(Server(location, command=command, environment=environment))
            stack.callback(servers[-1].kill)
        print(f"{'release':>27}{'today':>11}{'ratio':>7}")
        compare(request_cases(servers[0], False), request_cases(servers[1], True), args.rounds)
        compare_paint(servers, args.rounds)


if __name__ == "__main__":
    main()
