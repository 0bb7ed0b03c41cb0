"""A rush's answer beside a game's move, in one server and one browser: python -m benchmarks.rush

The cases take turns, so that a slow moment of the machine hits them both. `bystander puzzles` has
what making puzzles does to other people's moves.
"""

import re
import tempfile
import time
from collections import defaultdict
from statistics import median

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.click_to_paint import click, numbers, open_game, rng
from benchmarks.client import EXPERT, Client
from minesweeper import solver
from minesweeper.rules.layout import random_layout
from minesweeper.rules.view import FLAG, HIDDEN, View
from tests.support.chromium import launch
from tests.support.server import Server

ROUNDS, AT_ONCE = 6, 5


def safe_cell(html: str) -> tuple[int, int]:
    """Return the row and column of a safe cell in the puzzle that a page shows."""
    states = re.findall(r'name="cell" value="[^"]+" data-state="(\w+)"', html)
    cells = bytes({"hidden": HIDDEN, "flag": FLAG}.get(it) or int(it) for it in states)
    return solver.PUZZLE_BOARD.locate(min(solver.odds(View(solver.PUZZLE_BOARD, cells)).safe))


def answer_times(server: Server) -> dict[str, list[float]]:
    """Return the milliseconds from each request until its whole answer has come."""
    client, times = Client(server.port, 0), defaultdict(list)
    for _ in range(ROUNDS):
        moves = iter(client.new_game())
        client.browse("/rush", "POST", stop="on")
        page = client.browse(client.browse("/rush", "POST"))
        for _ in range(40):
            turn = re.search(r'name="turn" value="([^"]+)"', page)[1]
            answer = client.request("/rush/moves", turn=turn, cell="{},{}".format(*safe_cell(page)))
            for name, request in ("move", next(moves)), ("rush", answer):
                began = time.perf_counter()
                head = client.ask(request)
                times[name].append(1000 * (time.perf_counter() - began))
            page = client.text(head)
    return times


def paint_times(context: BrowserContext) -> dict[str, list[float]]:
    """Return the milliseconds from each click's release until its result is painted."""
    layout, times = random_layout(EXPERT, 0, rng), defaultdict(list)
    game, cells, rush = open_game(context, layout), numbers(layout), context.new_page()
    context.request.post("/rush")
    rush.goto("/rush")
    for _ in range(ROUNDS):
        for name, page in ("move", game), ("rush", rush):
            page.bring_to_front()  # A background tab paints once a second.
            for _ in range(AT_ONCE):
                page.wait_for_timeout(450)  # A rush drops a click that comes sooner.
                if page is game:
                    times[name].append(click(page, cells.pop()))
                else:
                    cell = "cell-{}-{}".format(*safe_cell(page.content()))
                    times[name].append(click(page, cell, shown_in="tally"))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(f"{folder}/games.db")
        try:
            window = {"width": 1366, "height": 768}
            context = launch(playwright).new_context(base_url=server.url, viewport=window)
            found = {"Answer": answer_times(server), "Click to paint": paint_times(context)}
        finally:
            server.kill()
    for title, times in found.items():
        move, rush = median(times["move"]), median(times["rush"])
        print(f"{title}: move {move:.1f} ms, next puzzle {rush:.1f} ms, ratio {rush / move:.2f}")


if __name__ == "__main__":
    main()
