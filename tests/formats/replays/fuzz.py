"""Damages replay files at random, and reads them under caps on memory and processor time.

python -m tests.formats.replays.fuzz ROUNDS [SEED]

A file must be refused with a cause, or give a game that its own moves bear out. Prints how many
were read and how many refused. Real files join in if MINESWEEPER_REPLAY_FILES names them.
"""

import signal
import sys
from random import Random

from minesweeper.model.cursor import Path
from minesweeper.play.history.import_tasks import read_game
from minesweeper.rules.size import BoardError
from tests.support.replay_files import FOLDER, ONE_OF_EACH, real_files

MOST_BYTES = 512 * 1024 * 1024
MOST_SECONDS_A_FILE = 5
ODD = [
    b"\0",
    b"\xff",
    b"\x7f\xff",
    b"\x80\0",
    b"\xff" * 4,
    b"9" * 5000,
    b"-",
    b"\n",
    b"(",
    b"\xc2\xb2",
]


def damaged(data, others, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        # Most of what can go wrong is in the header.
        at = rng.randrange(min(len(data), rng.choice([16, 120, len(data)])) + 1)
        other = rng.choice(others)
        start = rng.randrange(len(other))
        patch = rng.choice([rng.randbytes(1), rng.choice(ODD), other[start : start + 40], b""])
        data[at : at + rng.choice([len(patch), len(patch), 0, 1, 8, len(data)])] = patch
    return bytes(data)


def check(game):
    minefield = game.minefield.untouched()
    for _, move, cell in game.moves:
        assert not minefield.over
        minefield.play(move, cell)
    assert minefield.over
    assert minefield == game.minefield
    path, size = Path.unpack(game.path), minefield.size
    for clocks in [it.clock for it in game.moves], list(path.clocks):
        assert [0, *clocks, game.moves[-1].clock] == sorted([0, *clocks, game.moves[-1].clock])
    assert all(size.contains(y // 16, x // 16) for x, y in zip(path.xs, path.ys, strict=True))


def main(rounds, seed=0):
    import resource  # Windows has none, and pytest imports this module.

    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    files = list(ONE_OF_EACH.values())
    files += [it for it in (real_files().values() if FOLDER else []) if len(it) < 7000]
    rng, read = Random(seed), 0
    for _ in range(rounds):
        data = damaged(rng.choice(files), files, rng)
        # With no handler, the signal ends the process.
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS_A_FILE)
        try:
            check(read_game(data))
            read += 1
        except BoardError:
            pass
        except Exception as error:
            error.add_note(f"The file, in hex: {data.hex()}")
            raise
    print(read, rounds - read)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
