"""Graded boards: how soon a first reveal is answered, where their mines lie, and their patterns.

python -m benchmarks.graded [first_reveal] [mines] [patterns] [--boards N]
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from random import Random
from statistics import fmean, median

from benchmarks.client import Client
from minesweeper.rules.layout import random_layout
from minesweeper.rules.logic import Logic
from minesweeper.rules.size import LEVELS, Cell, Size
from minesweeper.solver import hardest_pattern, no_guess_layout
from tests.support.server import Server


def reveal_first(client: Client, level: str, logic: Logic, cell: Cell) -> float:
    """Start a no-guess game, and return the milliseconds until its first reveal is answered."""
    url = client.browse("/games", "POST", level=level, no_guess="on", logic=logic) + "/moves"
    place = "{},{}".format(*LEVELS[level].locate(cell))
    request = client.request(url, moves=f"reveal:{place}", page="1", first=1, version=0)
    began = time.perf_counter()
    head = client.ask(request)
    took = 1000 * (time.perf_counter() - began)
    assert 'data-version="1"' in client.text(head), head
    return took


def first_reveal(boards: int) -> None:
    """Print the times of a real server's answers on expert, from corners and from any cell."""
    size, rng = LEVELS["expert"], Random(1)
    corners = [0, size.width - 1, size.cells - size.width, size.cells - 1]
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(f"{folder}/games.db")
        try:
            client = Client(server.port, 1)
            for _ in range(20):  # The workers start meanwhile.
                reveal_first(client, "expert", Logic.ANY, 0)
            for _ in range(boards):
                # One player would soon run into the limits on games and on solver time.
                client = Client(server.port, 1)
                client.browse("/")
                for place, cells in ("a corner", corners), ("any cell", range(size.cells)):
                    for logic in Logic:
                        took = reveal_first(client, "expert", logic, rng.choice(cells))
                        times[place, logic].append(took)
        finally:
            server.kill()
    for (place, logic), took in times.items():
        ratio = median(took) / median(times[place, Logic.ANY])
        print(
            f"{boards} {logic} from {place}: median {median(took):.1f} ms, {ratio:.1f}x ungraded,"
            f" slowest {max(took):.0f} ms"
        )


def _region(size: Size, start: Cell, cell: Cell) -> str:
    (row, col), (start_row, start_col) = size.locate(cell), size.locate(start)
    away = max(abs(row - start_row), abs(col - start_col))
    if away <= 2:
        return "start" if away <= 1 else "by the start"
    return "edge" if len(size.neighbours(cell)) < 8 else "centre"


def mines(boards: int) -> None:
    """Print the share of cells that hold a mine, by region, over boards from random starts."""
    for level, size in LEVELS.items():
        for logic in Logic:
            rng, shares = Random(2), defaultdict(list)
            for _ in range(boards):
                start = rng.randrange(size.cells)
                regions = [_region(size, start, cell) for cell in range(size.cells)]
                mined = Counter(
                    regions[it] for it in no_guess_layout(size, start, rng, logic).mines
                )
                for region, cells in Counter(regions).items():
                    shares[region].append(mined[region] / cells)
            found = (f"{it} {fmean(shares[it]):.1%}" for it in ("edge", "centre", "by the start"))
            print(f"{boards} {level} {logic}: {', '.join(found)}", flush=True)


def patterns(boards: int) -> None:
    """Print the processor time to find the hardest pattern of classic boards."""
    rng = Random(3)
    for size in *LEVELS.values(), Size(100, 100, 2000):
        times = []
        for _ in range(boards):
            layout = random_layout(size, start := rng.randrange(size.cells), rng)
            began = time.thread_time()
            assert hardest_pattern(layout, start)
            times.append(1000 * (time.thread_time() - began))
        print(f"{boards} {size.level}: median {median(times):.2f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    sections = {it.__name__: it for it in (first_reveal, mines, patterns)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)} (default: all)")
    parser.add_argument("--boards", type=int, default=200, help="for each case (default: 200)")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    for section in arguments.sections or sections:
        sections[section](arguments.boards)
