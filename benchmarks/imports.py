"""Reading replay files and storing their games: python -m benchmarks.imports [FOLDER]

Each AVF, EVF and RMV file in the folder is measured, beside a made-up expert game. ms_toollib runs
in this process, and ends it on a damaged file.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from datetime import UTC
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from types import SimpleNamespace

import ms_toollib

from minesweeper.formats.replays import TimedMove, format_of, record, write_evf
from minesweeper.model import cursor
from minesweeper.play.history import imports
from minesweeper.play.history.import_tasks import read_game
from minesweeper.play.players import players
from minesweeper.play.replays import replays
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS
from minesweeper.store import Database

RIVALS = {"AVF": ms_toollib.AvfVideo, "EVF": ms_toollib.EvfVideo, "RMV": ms_toollib.RmvVideo}
ROUNDS = 15
# Enough copies of a game that the database's pages of 4 KB do not show.
COPIES = 60
NO_LIMIT = SimpleNamespace(check=lambda: None, charge=lambda _: None)


def expert_file(seed: int) -> bytes:
    """Return an EVF file of a 50 s expert win, with 200 mouse events a second like a real one."""
    rng, size = Random(seed), LEVELS["expert"]
    minefield = Minefield.new(size, layout := random_layout(size, 0, rng), flag_win=False)
    moves, points, clock, x, y = [], [], 0, 8, 8
    for cell, count in enumerate(layout.counts):
        move = Move.FLAG if count == MINED else Move.REVEAL
        if not minefield.play(move, cell):
            continue
        to_y, to_x = (16 * it + rng.randrange(2, 14) for it in size.locate(cell))
        for left in range(rng.randrange(10, 50) if moves else 0, 0, -1):
            x, y, clock = x + (to_x - x) // left, y + (to_y - y) // left, clock + 5
            points.append((clock, x + rng.randrange(2), y + rng.randrange(2)))
        moves.append(TimedMove(clock, move, cell))
    path = cursor.Path(*zip(*points, strict=True))
    recording = record(minefield, moves, path, no_guess=False, assisted=False, for_evf=True)
    return write_evf(recording, 1_600_000_000_000 + 60_000 * seed)


def analyse(data: bytes) -> None:
    """Parse and analyse a replay file with ms_toollib."""
    video = RIVALS[format_of(data)](raw_data=data)
    video.parse()
    video.analyse()


def cost(work: Callable[[], object]) -> float:
    """Return the milliseconds of processor time that `work` takes."""
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def stored(data: bytes) -> tuple[float, float]:
    """Return the bytes that importing the game adds to a SQLite file, before and after review."""
    with tempfile.TemporaryDirectory() as folder:
        db, sizes = Database(f"{folder}/games.db"), []

        def measure() -> None:
            db.close()
            sizes.append(db.size())

        db.migrate()
        owners = [players.create(db) for _ in range(COPIES)]
        measure()
        tokens = [imports.import_files(db, it, [data], UTC, NO_LIMIT)[0].replay for it in owners]
        measure()
        for token in tokens:
            replays.packed_review(db, replays.find(db, None, token), lambda job: job.prepare()())
        measure()
    return (sizes[1] - sizes[0]) / COPIES, (sizes[2] - sizes[0]) / COPIES


def main(folder: Path | None) -> None:
    files = {"made-up expert": expert_file(0)}
    files |= {it.name: it.read_bytes() for it in sorted(folder.iterdir())} if folder else {}
    for name, data in files.items():
        if format_of(data) not in RIVALS:
            continue
        both = partial(read_game, data), partial(analyse, data)
        rounds = [[cost(work) for work in both] for _ in range(ROUNDS)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        game, reviewed = stored(data)
        print(
            f"{name:22} read in {ours:5.1f} ms, ms_toollib {theirs:5.1f} ({ours / theirs:.1f}x); "
            f"{len(data):7,} B, stored in {game:6,.0f} ({game / len(data):.2f}), "
            f"reviewed {reviewed:6,.0f} ({reviewed / len(data):.2f})",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    main(parser.parse_args().folder)
