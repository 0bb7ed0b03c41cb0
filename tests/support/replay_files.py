"""Replay files: real ones, from the folder that MINESWEEPER_REPLAY_FILES names, and made-up ones.

The builders follow the formats' descriptions, and share nothing with the product's writers.
"""

import io
import json
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from minesweeper.store import games, tables
from tests.support.boards import SMALL
from tests.support.visitor import Page

FOLDER = os.environ.get("MINESWEEPER_REPLAY_FILES")
needs_real_files = pytest.mark.skipif(not FOLDER, reason="MINESWEEPER_REPLAY_FILES is unset")

NAME = b"Zyx\xcd\xf5\xbc"
# 2021-03-04 05:06:07.089 UTC.
STARTED = 1_614_834_367_089
WORDS = "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"
CODES = {it: code for code, it in enumerate(WORDS, 1)}
MINES = [(2, 0), (2, 4), (4, 2)]
THREE_BV = 3

TINY_RAWVF = b"Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.0 lc (1 1)\n0.0 lr (1 1)\n"


def real_files():
    return {
        path.name: path.read_bytes()
        for path in sorted(Path(FOLDER).iterdir())
        if path.suffix in (".avf", ".evf", ".rmv", ".rawvf", ".mvf")
    }


def expected():
    return json.loads((Path(FOLDER) / "expected.json").read_text())


def events(script, pixels=16):
    """From words such as "500 2,0 rc rr": a time in milliseconds, a cell, and mouse events."""
    made, time, x, y = [], 0, 0, 0
    for word in script.split():
        if word.isdigit():
            time = int(word)
        elif "," in word:
            y, x = (int(it) * pixels + pixels // 4 for it in word.split(","))
        else:
            made.append((word, time, x, y))
    return made


# On SMALL.
WIN = (
    "0,0 lc lr 200 1,0 mv 500 2,0 rc rr 900 2,1 mv 1000 3,0 lc lr 1500 3,4 lc lr 1700 4,0 lc lr "
    "2000 3,0 lc rc 2100 rr lr 2500 4,3 lc lr 3000 4,4 lc 3250 lr"
)
WIN_MOVES = [
    (0, "reveal", 0),
    (500, "flag", 10),
    (1000, "reveal", 15),
    (1500, "reveal", 19),
    (1700, "reveal", 20),
    (2100, "chord", 15),
    (2500, "reveal", 23),
    (3250, "reveal", 24),
]
LOSS = "0,0 lc lr 3250 2,4 lc lr"


def avf(script=WIN, *, marks=False, summary=None, mines=MINES):
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
    summary = summary or f"4.3.2021.05:06:07:0089|4.05:06:10:3339|B{THREE_BV}T4.25"
    file = bytes([52, 1, 2, 3, 4, 6, 4, 4, 0, len(mines)])
    file += bytes(it + 1 for place in mines for it in place) + b"\x05[\x07"
    file += bytes([17 if marks else 127]) + f"=[3|W5H5M3|{summary}]".encode() + b"\x03\x09\x0b\x05"
    for word, time, x, y in events(script):
        high, low = divmod(time // 1000 + 1, 256)
        file += bytes([codes[word], x >> 8, low, x & 255, time % 1000 // 10, y >> 8, high, y & 255])
    return file + bytes(8) + b"0123\rcs=0123456789abcdef\r" + NAME + b"\rArbiter"


def evf(script=WIN, *, version=4, won=True, mode=0, time=3250, pixels=24, converted=False):
    summary = 0xE0 * won | 0x08 * converted
    file = bytes([version, summary]) + bytes(version >= 3)
    file += struct.pack(">BBHBHH", 5, 5, 3, pixels, mode, THREE_BV)
    bitmap = (int(SMALL.translate({46: "0", 42: "1", 10: None}), 2) << 7).to_bytes(4)
    if version < 4:
        texts = [b"Meta", NAME, b"", b"", b"%d" % (1000 * STARTED), b"0", b"CN", b"device"]
        file += time.to_bytes(3) + b"\0".join(texts[: 8 if version >= 2 else 7]) + b"\0" + bitmap
        for word, at, x, y in events(script, pixels):
            file += bytes([CODES[word]]) + at.to_bytes(3) + struct.pack(">HH", x, y)
        return file + (b"\xff" if converted else b"\0" + bytes(range(32)))
    file += struct.pack(">I2sQQ", time, b"CN", 1000 * STARTED, 0) + b"Meta\0"
    file += b"Other\0gbk\0" * converted + NAME + b"\0\0\0\0\3d\0d" + bitmap + b"\0\1speed\0"
    before = 0, 0, 0
    for word, *now in events(script, pixels):
        wait, right, down = (it - was for it, was in zip(now, before, strict=True))
        file += struct.pack(">BH", 255, wait) * (wait > 255)
        file += struct.pack(">BBhh", CODES[word], wait * (wait <= 255), right, down)
        before = now
    return file + b"\0\0\4hash"


def rmv(script=WIN, *, version=2, ending=16, mode=0, marks=False, early=(), time=3250):
    def places(cells):
        return len(cells).to_bytes(2) + bytes(it for row, col in cells for it in (col, row))

    pixels, left, top = (16, 12, 56) if version == 1 else (30, 0, 0)
    video = b""
    # The first press is not recorded.
    for word, at, x, y in events(script, pixels)[1:]:
        video += bytes([CODES[word]]) + at.to_bytes(3) + struct.pack(">xhh", x + left, y + top)
        video += b"\x09\0\0" + (b"\0time" if version == 1 else b"\x1c\0\xf1")
    video += bytes([ending]) + time.to_bytes(3)
    parts = [
        b"Vienna",
        b"\0\1" + bytes([len(NAME)]) + NAME,
        struct.pack(">IBB", STARTED // 1000, 5, 5) + places(MINES),
        places(early),
        bytes([marks, 0, mode, 3, THREE_BV, 0, pixels][: 4 if version == 1 else 7]),
    ]
    parts = [b"\nLEVEL:Custom#\n", *parts] if version == 1 else [*parts, b"\0\1\1k\1v"]
    head = b"*rmv" + version.to_bytes(2) + b"\1\5" * (version != 1) + bytes(4)
    head += b"".join(len(it).to_bytes(2) for it in parts) + struct.pack(">IH", len(video), 4)
    return head + b"".join(parts) + video + b"hash"


def rawvf(script=WIN, board=SMALL, **header):
    rows = board.split()
    size = {"Width": len(rows[0]), "Height": len(rows), "Mines": board.count("*")}
    header = {"RawVF_Version": "Rev5"} | size | header
    lines = [f"{key}: {value}" for key, value in header.items()]
    lines += ["Board:", board.replace(".", "0"), "Events:", "0.000 start"]
    for word, time, x, y in events(script):
        lines += [f"{time / 1000:.3f} {word} {x // 16 + 1} {y // 16 + 1} ({x} {y})", "pressed 1 1"]
    return "\n".join([*lines, ""]).encode()


ONE_OF_EACH = {
    "avf": avf(),
    **{f"evf {version}": evf(version=version) for version in range(5)},
    "converted evf 3": evf(version=3, converted=True),
    "converted evf 4": evf(converted=True),
    "rmv 1": rmv(version=1),
    "rmv 2": rmv(),
    "rawvf": rawvf(Timestamp="2021-03-04T05:06:07.089"),
}


def bring(visitor, *files, headers=None, **fields):
    """Post files, each as bytes or as a name and bytes."""
    named = [it if isinstance(it, tuple) else (f"{n}", it) for n, it in enumerate(files)]
    fields["file"] = [(io.BytesIO(data), name) for name, data in named]
    return Page(visitor.client.post("/imports", data=fields, headers=headers, buffered=True))


def imported_games(visitor):
    """Everybody's, oldest first."""
    query = tables.games.select().filter_by(mode="imported").order_by("started_at")
    with visitor.app.extensions["minesweeper"].db.read() as tx:
        return [games.find_any(tx, row.id) for row in tx.execute(query).all()]


def played_with_path(visitor, time):
    """A game on SMALL that is lost at 2,0 after 2 s, in which the cursor went down the left."""
    game = visitor.paste().in_browser(time)
    game.send("back", "reveal:0,0")
    began = game.now
    game.stay(2)
    game.send("reveal:2,0")
    assert visitor.post(f"{game.url}/path", path=f"{began + 500},3,4 500,3,20 500,3,36").code == 204
    return game


ORACLE = """
import json, sys, ms_toollib
for line in sys.stdin:
    video = ms_toollib.EvfVideo(raw_data=list(bytes.fromhex(line)))
    video.parse()
    official = video.is_official or video.is_fair  # Its analysis sets both for any win.
    video.analyse()
    video.current_time = 1e8
    cells = [cell for row in video.board for cell in row]
    exploded = any(15 in row for row in video.game_board)
    print(json.dumps({
        "mines": [n for n, cell in enumerate(cells) if cell == -1],
        "status": "won" if video.is_completed else "lost" if exploded else "playing",
        "official": official,
        "milliseconds": round(1000 * video.rtime),
        "3bv": video.bbbv,
    }), flush=True)
"""


CLICK_COUNTER = """
import json, sys, ms_toollib
for line in sys.stdin:
    kind, data = line.split()
    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=list(bytes.fromhex(data)))
    video.parse()
    video.analyse()
    video.current_time = 1e8
    print(json.dumps([video.left, video.right, video.double]), flush=True)
"""


def toollib_reads(files):
    """What ms_toollib makes of EVF files."""
    return _ask_toollib(ORACLE, "".join(f"{it.hex()}\n" for it in files))


def toollib_counts(files):
    """The left, right and chord counts of each file, by its name."""
    lines = "".join(f"{name[-3:]} {data.hex()}\n" for name, data in files.items())
    return dict(zip(files, _ask_toollib(CLICK_COUNTER, lines), strict=True))


def _ask_toollib(script, lines):
    """It runs apart, since it aborts on what it dislikes."""
    done = subprocess.run(
        [sys.executable, "-c", script], input=lines, text=True, capture_output=True
    )
    assert done.returncode == 0, f"after {len(done.stdout.splitlines())} files: {done.stderr}"
    return [json.loads(line) for line in done.stdout.splitlines()]
