"""Record the README's moving pictures: a game with a hint, and a race against bots.

Needs the dev extra and Chromium. Run it as `python -m scripts.readme_pictures docs`.

The clocks of the server and the browser move only between frames, so a slow machine records what a
fast one does. The player sees only the page, and takes its moves from the solver.
"""

import argparse
import io
import math
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from minesweeper import api
from minesweeper.api import Place
from tests.support.chromium import launch
from tests.support.server import Server
from tests.support.tab import COUNT_REQUESTS

SCREEN = {"width": 1100, "height": 600}
# In milliseconds. A GIF counts in hundredths of a second.
FRAME = 40
# The server looks for changes to a race every 400 ms of real time.
STANDINGS_COME = 500
ARROW = (0, 0), (0, 23), (6, 18), (10, 27), (14, 25), (10, 16), (17, 16)
CELLS = """() => [...document.querySelectorAll("#board [role=row]")]
  .map((row) => [...row.querySelectorAll("button")].map((cell) => cell.dataset.state))"""
# The real command, but it reads the time from the file that its first argument names.
SERVE = """
import pathlib, sys
from minesweeper.cli import main
from minesweeper.runtime import clock
file = pathlib.Path(sys.argv.pop(1))
clock.time_ns = clock.monotonic_ns = lambda: int(file.read_text()) * 1_000_000
clock._ahead = 0
sys.exit(main())
"""


class ServerClock:
    """The time of a server that runs `SERVE`, in milliseconds since 1970."""

    def __init__(self, file: Path) -> None:
        self.file, self.now = file, int(time.time()) * 1000
        self.advance(0)

    def advance(self, milliseconds: int) -> None:
        self.now += milliseconds
        # The server must never read half a number.
        draft = self.file.with_suffix(".new")
        draft.write_text(str(self.now))
        draft.replace(self.file)


class Recording:
    """Drives a page with a pointer, and keeps a frame for each thing that a viewer should see."""

    def __init__(self, page: Page, clock: ServerClock) -> None:
        self.page, self._clock = page, clock
        # How many times faster than the recording the clocks run.
        self.speed = 1
        # The real milliseconds that the page gets for news from the server, before each screenshot.
        self.patience = 0
        self._pointer = 0.85 * SCREEN["width"], 0.8 * SCREEN["height"]
        self._screen = Image.new("RGB", (1, 1))
        self._frames: list[Image.Image] = []
        self._durations: list[int] = []
        # The frames that stay longest, whose colours the palette is chosen for.
        self._samples: list[Image.Image] = []
        self._first = 0
        self._unspent = 0

    def pass_time(self, milliseconds: int = 0) -> None:
        """Let both clocks catch up with the frames, and run on for so long with no frame."""
        milliseconds, self._unspent = milliseconds + self._unspent, 0
        self._clock.advance(milliseconds)
        self.page.clock.run_for(milliseconds)
        self.page.wait_for_timeout(self.patience)
        self.page.wait_for_function("() => !window.busy && document.readyState === 'complete'")

    def begin_here(self) -> None:
        """Start the loop at the next frame, which is all that a viewer sees with animations off."""
        self._first = len(self._frames)

    def show(self, milliseconds: int) -> None:
        """Add a frame with a new screenshot."""
        self.pass_time()
        self._screen = Image.open(io.BytesIO(self.page.screenshot(animations="disabled")))
        self.hold(milliseconds)

    def hold(self, milliseconds: int, *, pressed: bool = False) -> None:
        """Add a frame: the last screenshot, and the pointer, with a ring if it is `pressed`."""
        frame, (x, y) = self._screen.convert("RGB"), self._pointer
        draw = ImageDraw.Draw(frame)
        if pressed:
            draw.circle((x, y), 16, outline="red", width=3)
        draw.polygon([(x + dx, y + dy) for dx, dy in ARROW], "white", "black", width=2)
        if milliseconds >= 400:
            self._samples.append(frame)
        self._frames.append(frame)
        self._durations.append(milliseconds)
        self._unspent += self.speed * milliseconds

    def point_at(self, selector: str, frames: int) -> None:
        """Glide to an element, a little past its middle so as not to hide what it shows."""
        box, (x, y) = self.page.locator(selector).bounding_box(), self._pointer
        to_x, to_y = box["x"] + 0.65 * box["width"], box["y"] + 0.65 * box["height"]
        for frame in range(1, frames + 1):
            part = (1 - math.cos(math.pi * frame / frames)) / 2
            self._pointer = x + part * (to_x - x), y + part * (to_y - y)
            self.hold(FRAME)

    def click(self, selector: str, frames: int, button: str = "left") -> None:
        self.point_at(selector, frames)
        self.hold(2 * FRAME, pressed=True)
        self.pass_time()
        self.page.mouse.click(*self._pointer, button=button)

    def play(self, place: Place, frames: int, *, flag: bool = False) -> None:
        cell = "#cell-{}-{}".format(*place)
        self.click(cell, frames, "right" if flag else "left")
        self.page.wait_for_selector(f"{cell}:not([data-state=hidden])")
        self.show(2 * FRAME)

    def save(self, path: Path) -> None:
        """Write a GIF. Its frames share one palette, so each holds only the pixels that change."""
        sheet = Image.new("RGB", (SCREEN["width"], SCREEN["height"] * len(self._samples)))
        for number, frame in enumerate(self._samples):
            sheet.paste(frame, (0, SCREEN["height"] * number))
        # One method keeps the gradients smooth, and the other keeps small marks in their colours.
        common = sheet.quantize(95, Image.Quantize.MEDIANCUT)
        palette = sheet.quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=2)
        palette.putpalette(palette.getpalette() + common.getpalette())
        frames = [it.quantize(palette=palette, dither=Image.Dither.NONE) for it in self._frames]
        first, *rest = frames[self._first :] + frames[: self._first]
        durations = self._durations[self._first :] + self._durations[: self._first]
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
        print(f"{path}: {sum(self._durations) / 1000:.1f} s, {path.stat().st_size // 1000} KB")


def easy_moves(cells: list[list[str]]) -> dict[Place, bool]:
    """Return the covered cells that one number and its flags decide, and whether each is a mine."""
    board = {(r, c): cell for r, row in enumerate(cells) for c, cell in enumerate(row)}
    moves = {}
    for (r, c), cell in board.items():
        around = [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
        hidden = [it for it in around if board.get(it) == "hidden"]
        if cell.isdigit():
            lacking = int(cell) - sum(board.get(it) == "flag" for it in around)
            if lacking in (0, len(hidden)):
                moves |= dict.fromkeys(hidden, lacking > 0)
    return moves


def play_easy_moves(recording: Recording, last: Place) -> None:
    """Make all the moves that one number proves, each the nearest to the last."""
    while moves := easy_moves(recording.page.evaluate(CELLS)):
        _, last = min((math.dist(last, it), it) for it in moves)
        recording.play(last, 5, flag=moves[last])


def game_with_a_hint(recording: Recording) -> None:
    # On this board, the easy moves run out after six, and the hint is a 1-1 pattern.
    start, page = (7, 14), recording.page
    layout = "\n".join(api.no_guess_board(16, 16, 40, start, seed=73))
    page.goto(page.request.post("/games", form={"layout": layout}).url)
    page.wait_for_selector("html[data-ready]")
    recording.show(200)
    recording.play(start, 10)
    recording.hold(300)
    play_easy_moves(recording, start)
    recording.hold(200)
    recording.click("#hint", 12)
    recording.show(800)
    recording.click("#hint", 0)
    recording.begin_here()
    recording.show(3200)
    recording.play(api.hint(page.evaluate(CELLS), 40).cell, 12)
    recording.hold(800)


def race(recording: Recording) -> None:
    page = recording.page
    page.goto("/")
    page.wait_for_selector("html[data-ready]")
    recording.show(400)
    recording.click("#race-now button", 10)
    page.wait_for_selector("html[data-ready] #standings [data-bot]")
    recording.speed, recording.patience = 3, STANDINGS_COME
    while not page.locator("#board[data-status=playing]").count():
        recording.show(8 * FRAME)
    last = 4, 4
    while page.locator("#board[data-status=playing]").count():
        chances = api.odds(page.evaluate(CELLS), 10).chances
        _, last = min((math.dist(last, it), it) for it in chances if chances[it] == 0)
        recording.play(last, 3)
    recording.show(500)
    while not page.locator("#rating[data-gain]").count():
        recording.pass_time(1000)
    recording.show(400)
    recording.point_at("#race-now button", 8)
    recording.hold(1600)


@contextmanager
def new_player(browser: Browser) -> Iterator[Recording]:
    """Start a server with no games, and yield the recording of its first visitor."""
    with tempfile.TemporaryDirectory() as folder:
        clock, database = ServerClock(Path(folder, "time")), Path(folder, "games.db")
        flags = "--no-browser", "--port", "0", "--database", str(database)
        server = Server(database, *flags, command=[sys.executable, "-c", SERVE, str(clock.file)])
        try:
            options = {"base_url": server.url, "viewport": SCREEN, "reduced_motion": "reduce"}
            with browser.new_page(**options) as page:
                page.add_init_script(COUNT_REQUESTS)
                page.clock.install(time=clock.now / 1000 - 60)
                page.clock.pause_at(clock.now / 1000)
                yield Recording(page, clock)
        finally:
            server.kill()


PICTURES = {"hint": game_with_a_hint, "race": race}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("--pictures", nargs="+", choices=PICTURES, default=PICTURES)
    asked = parser.parse_args()
    with sync_playwright() as playwright:
        browser = launch(playwright, "--disable-lcd-text", shell=True)
        for name in asked.pictures:
            with new_player(browser) as recording:
                PICTURES[name](recording)
                recording.save(asked.folder / f"{name}.gif")


if __name__ == "__main__":
    main()
