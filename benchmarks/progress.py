"""Progress and the sorted list, for one player with 10,000 games and one with 100,000.

python -m benchmarks.progress [--postgres]
"""

import argparse
import tempfile
from contextlib import ExitStack

from benchmarks.pages import compare, regular_player
from minesweeper.runtime.clock import DAY
from tests.support.postgres import Cluster

# Both play 30 games a day, so ten times the games take ten times the days: nine years.
APART = DAY // 30
URLS = [
    "/progress",
    *(f"/progress?level=expert&games=dealt&span={it}" for it in ("all", "year", "month", "games")),
    "/progress?level=expert&games=dealt&bests=plain",
    "/progress?level=8x8&games=imported",
    *(f"/history?sort={it}" for it in ("time", "3bv", "rate", "efficiency")),
    "/history?sort=time&level=expert&result=won",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster()) if parser.parse_args().postgres else None
        place = cluster.create_database if cluster else lambda name: f"{folder}/{name}.db"
        few, many = (
            regular_player(place(f"games{count}"), count, ranked=False, apart=APART)
            for count in (10_000, 100_000)
        )
        compare(few, many, URLS)


if __name__ == "__main__":
    main()
