"""Upgrading a SQLite database from schema 0007: python -m benchmarks.upgrade [GAMES ...]"""

import subprocess
import sys
import tempfile
import time

from tests.support.old_database import stock_old_database

UPGRADE = """
import sys
from minesweeper.store import Database
Database(sys.argv[1]).migrate()
print(next(it for it in open("/proc/self/status") if it.startswith("VmHWM")).split()[1])
"""


def main() -> None:
    for count in map(int, sys.argv[1:] or ["10000", "100000"]):
        with tempfile.TemporaryDirectory() as folder:
            stock_old_database(location := f"{folder}/games.db", count)
            began = time.perf_counter()
            peak = int(subprocess.check_output([sys.executable, "-c", UPGRADE, location]))
            print(f"{count:,} games: {time.perf_counter() - began:.1f} s, {peak / 1000:.0f} MB")


if __name__ == "__main__":
    main()
