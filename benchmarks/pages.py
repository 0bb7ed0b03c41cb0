"""History and ranking pages as games pile up, and the cost of a review.

python -m benchmarks.pages [--postgres]
"""

import argparse
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from random import Random
from statistics import median

from flask.testing import FlaskClient

from benchmarks.stock import stock_games
from minesweeper import solver
from minesweeper.config import Config
from minesweeper.formats import write_grid
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS, Size
from minesweeper.rules.view import HIDDEN
from minesweeper.store import Database
from minesweeper.web import create_app
from tests.support.postgres import Cluster
from tests.support.visitor import Visitor

URLS = [
    "/history",
    "/history?level=expert",
    "/history?result=unfinished",
    "/history?level=expert&result=won&boards=no-guess",
    "/history?level=expert&result=unfinished",
    "/history?level=custom&boards=no-guess",
    "/daily",
]


def milliseconds(client: FlaskClient, url: str) -> float:
    """Return how long a GET of the URL takes."""
    began = time.perf_counter()
    assert client.get(url).status_code == 200
    return 1000 * (time.perf_counter() - began)


def regular_player(location: str, games: int, **options: int) -> Visitor:
    """Fill a database with so many games, and return a visitor who is logged in as their player."""
    player = stock_games(Database(location), games, **options)
    visitor = Visitor(create_app(Config(database=location)))
    with visitor.client.session_transaction() as session:
        session["player"] = player.id
    return visitor


def compare(few: Visitor, many: Visitor, urls: list[str]) -> None:
    """Print each URL's median time for a player with few games and for one with many."""
    print(f"{'10,000 games, 100,000 games, ratio':>77}")
    for url in urls:
        times = defaultdict(list)
        for visitor in [few, many] * 40:
            times[visitor].append(milliseconds(visitor.client, url))
        small, large = median(times[few]), median(times[many])
        print(f"{url:50}{small:7.1f} ms{large:7.1f} ms{large / small:7.2f}")


def time_review(visitor: Visitor, size: Size, rng: Random, careless: float) -> tuple[int, float]:
    """Win a game without chords, in reading order or by logic, and time its replay page."""
    start = size.cell(3, 3)
    layout = random_layout(size, start, rng)
    game, moves = Minefield.new(size, layout, flag_win=False), []
    cells = [start]
    while not game.over:
        for cell in cells:
            move = Move.FLAG if layout.counts[cell] == MINED else Move.REVEAL
            if game.cells[cell] == HIDDEN and game.play(move, cell):
                moves.append("{}:{},{}".format(move, *size.locate(cell)))
        cells = [cell for cell, state in enumerate(game.cells) if state == HIDDEN]
        if careless < 1 and not game.over:
            odds = solver.odds(game.view)
            proved = [cell for cell in cells if cell in odds.safe or cell in odds.mines]
            cells = proved[:5] if proved and rng.random() > careless else [rng.choice(cells)]
    played = visitor.paste(write_grid(layout))
    for first in range(0, len(moves), 500):
        answer = played.send(*moves[first : first + 500])
    return len(moves), milliseconds(visitor.client, answer["a.button[href*=replays]"]["href"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster()) if parser.parse_args().postgres else None
        place = cluster.create_database if cluster else lambda name: f"{folder}/{name}.db"
        few, many = regular_player(place("few"), 10_000), regular_player(place("many"), 100_000)
        compare(few, many, URLS)
        rng = Random(1)
        reviews = [time_review(few, LEVELS["expert"], rng, careless=0.1) for _ in range(20)]
        moves, times = zip(*reviews, strict=True)
        print(f"Expert review page, median {median(moves):.0f} moves:", end=" ")
        print(f"median {median(times):.0f} ms, slowest {max(times):.0f} ms")
        moves, slow = time_review(few, Size(100, 100, 2060), rng, careless=1)
        print(f"100x100 review page, {moves:,} moves: {slow:.0f} ms")


if __name__ == "__main__":
    main()
