"""Restoring and downloading a data.zip: python -m benchmarks.archive [GAMES ...]

Every game is an expert win of about 50 s with its cursor path, which is more than a real history
holds. Each direction gets a fresh server, whose memory is watched with that of its workers, while
a bystander makes moves.
"""

import argparse
import json
import shutil
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil

from benchmarks.bystander import IDLE_SECONDS, beside, slowdown
from benchmarks.client import Client
from benchmarks.imports import expert_file
from minesweeper.config import Config
from minesweeper.web import create_app
from tests.support.archives import GAMES, download, games_in, unzip
from tests.support.replay_files import bring
from tests.support.server import Server
from tests.support.visitor import Visitor

DIFFERENT_GAMES = 20
# A proxy gives up on a server that is silent for 60 s.
PATIENCE_SECONDS = 60


def sample(folder: Path) -> bytes:
    """Return the data.zip of a player with a few imported games."""
    visitor = Visitor(create_app(Config(database=str(folder / "sample.db"))))
    bring(visitor, *map(expert_file, range(DIFFERENT_GAMES)))
    return download(visitor)


def write_history(sampled: bytes, count: int, target: Path) -> None:
    """Copies of the sample's games, as if they had been dealt ten minutes apart."""
    games = games_in(sampled)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in unzip(sampled).items():
            if name != GAMES:
                archive.writestr(name, content)
        with archive.open(GAMES, "w") as file:
            for number in range(count):
                game, began = games[number % len(games)], 1_600_000_000_000 + 600_000 * number
                ended = began + game["time"]
                game |= {"id": f"game{number}", "mode": "dealt", "fingerprint": None}
                game |= {"started_at": began, "start_order": began}
                game |= {"finished_at": ended, "end_order": ended}
                file.write(json.dumps(game, separators=(",", ":")).encode() + b"\n")


def upload(server: Server, cookie: str, source: Path) -> str:
    """Post a data.zip to the server, and describe the result."""
    head = b'--next-file\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
    tail = b"\r\n--next-file--\r\n"

    def body() -> Iterator[bytes]:
        yield head
        with source.open("rb") as file:
            yield from iter(lambda: file.read(1 << 16), b"")
        yield tail

    headers = {
        "Cookie": cookie,
        "HX-Request": "true",
        "Content-Type": "multipart/form-data; boundary=next-file",
        "Content-Length": str(len(head) + source.stat().st_size + len(tail)),
    }
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("POST", "/imports", body(), headers)
        report = connection.getresponse().read().decode()
    assert 'data-refused="0"' in report, report
    return f"{source.stat().st_size / 1e6:.1f} MB"


def fetch(server: Server, cookie: str, target: Path) -> str:
    """Download the player's data.zip to `target`, and describe the result."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET", "/data.zip", headers={"Cookie": cookie})
        with target.open("wb") as file:
            shutil.copyfileobj(connection.getresponse(), file)
    return f"{target.stat().st_size / 1e6:.1f} MB"


def measure(name: str, server: Server, work: Callable[[], str]) -> None:
    """Do `work`, and print its time, the server's memory and another player's move times."""
    process, done = psutil.Process(server.process.pid), threading.Event()
    peaks = {"server": 0, "worker": 0}

    def watch() -> None:
        while not done.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                workers = [it.memory_info().rss for it in process.children()]
                peaks["server"] = max(peaks["server"], process.memory_info().rss)
                peaks["worker"] = max([peaks["worker"], *workers])

    def timed() -> str:
        began = time.perf_counter()
        return f"{work()} in {time.perf_counter() - began:.0f} s"

    idle, _ = beside(server, lambda: time.sleep(IDLE_SECONDS))
    before = process.memory_info().rss
    threading.Thread(target=watch, daemon=True).start()
    busy, remark = beside(server, timed)
    done.set()
    idle += beside(server, lambda: time.sleep(IDLE_SECONDS))[0]
    print(
        f"{name:22} {remark}; server {before / 1e6:.0f} -> {peaks['server'] / 1e6:.0f} MB, "
        f"largest worker {peaks['worker'] / 1e6:.0f} MB; "
        f"{slowdown(idle, busy)}",
        flush=True,
    )


def round_trip(folder: Path, sampled: bytes, count: int) -> None:
    """Measure restoring a history of `count` games, and downloading it again."""
    source, target = folder / "source.zip", folder / "target.zip"
    write_history(sampled, count, source)
    server = Server(database := folder / f"{count}.db")
    try:
        (client := Client(server.port, 0)).browse("/")
        measure(f"restore {count:,}", server, lambda: upload(server, client.cookie, source))
        server.kill()
        server = Server(database)
        measure(f"download {count:,}", server, lambda: fetch(server, client.cookie, target))
    finally:
        server.kill()
    with zipfile.ZipFile(target) as archive:
        names = [it for it in archive.namelist() if it.startswith("games/")]
        assert sum(archive.read(it).count(b"\n") for it in names) == count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=int, default=[1000, 10_000])
    counts = parser.parse_args().games
    with tempfile.TemporaryDirectory() as name:
        sampled = sample(Path(name))
        for count in counts:
            round_trip(Path(name), sampled, count)
