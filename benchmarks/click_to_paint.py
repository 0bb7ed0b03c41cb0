"""Click to paint in Chromium, and bytes over the wire: python -m benchmarks.click_to_paint

A sample runs from the mouse release's time stamp until the frame that shows the server's answer
has been painted. The cases take turns, so that a slow moment of the machine hits them all.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from random import Random
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from benchmarks.bench_server import command
from minesweeper.formats import write_grid
from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.size import LEVELS, Size
from tests.support.chromium import launch
from tests.support.server import Server

ARM = """([id, shownIn]) => {
  let released;
  const note = (event) => { released = event.timeStamp; };
  addEventListener("mouseup", note, { capture: true, once: true });
  window.sample = new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`${id} did not open on ${location}`)), 10000);
    const watcher = new MutationObserver(() => {
      if (shownIn === "board" && document.getElementById(id).dataset.state === "hidden") return;
      watcher.disconnect();
      // A message posted in an animation frame arrives once that frame is painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - released);
      requestAnimationFrame(() => port2.postMessage(0));
    });
    const changes = { subtree: true, childList: true, attributeFilter: ["data-state"] };
    watcher.observe(document.getElementById(shownIn), changes);
  });
}"""
# The same page with the game's handlers cut off: one fetch of an empty route, and a repaint of the
# clicked cell or, with `opening`, of the cells before the wall of mines.
FLOOR = """(opening) => {
  const cells = [...document.querySelectorAll("#grid button")];
  const opened = opening ? cells.filter((_, n) => n % 30 < 26) : [];
  for (const type of ["mousedown", "mouseup", "click"]) {
    addEventListener(type, async (event) => {
      event.stopPropagation();
      if (type === "click") event.preventDefault();
      if (type !== "mouseup") return;
      await (await fetch("/empty", { method: "POST" })).text();
      if (!opening) event.target.dataset.state = event.target.textContent = "1";
      opened.forEach((cell, n) => {
        cell.setAttribute("data-state", n % 26 < 25 ? "0" : "3");
        if (n % 26 === 25) cell.textContent = "3";
      });
    }, true);
  }
}"""
# A wall of mines: a click at the left opens the 416 cells before it.
WALL = Layout.of(30, 16, [row * 30 + 26 for row in range(16)])
HUGE = Size(100, 100, 2060)
rng = Random(1)


def open_game(context: BrowserContext, layout: Layout, baseline: bool = False) -> Page:
    """Start a game on this layout, and return its page, or with `baseline` the rival design's."""
    answer = context.request.post("/games", form={"layout": write_grid(layout)}, max_redirects=0)
    page, url = context.new_page(), answer.headers["location"]
    page.goto(url.replace("games", "baseline") if baseline else url)
    page.evaluate("board.scrollTo(0, 0)")
    return page


def numbers(layout: Layout) -> list[str]:
    """Return the ids of the cells that open alone, within the part of a board that is on screen."""
    size = layout.size
    places = [size.locate(cell) for cell, count in enumerate(layout.counts) if 0 < count < MINED]
    return [f"cell-{row}-{col}" for row, col in places if row < 16 and col < 30]


def click(page: Page, cell: str, shown_in: str = "board") -> float:
    """Click a cell, and return the milliseconds from the release until it is painted open.

    With another element's id as `shown_in`, it is until a change in that element is painted.
    """
    box = page.locator(f"#{cell}").bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.evaluate(ARM, [cell, shown_in])
    page.mouse.down()
    # As long as a person's click, and out of step with the frames.
    page.wait_for_timeout(rng.uniform(50, 84))
    page.mouse.up()
    return page.evaluate("sample")


def measure_paint(context: BrowserContext, rounds: int) -> dict[str, float]:
    """Return the median milliseconds from click to paint, for each case."""
    expert, huge = (random_layout(size, 0, rng) for size in (LEVELS["expert"], HUGE))
    cases = {
        "floor": (open_game(context, expert), numbers(expert)),
        "expert": (open_game(context, expert), numbers(expert)),
        "baseline": (open_game(context, expert, baseline=True), numbers(expert)),
        "100x100": (open_game(context, huge), numbers(huge)),
    }
    cases["floor"][0].evaluate(FLOOR)
    samples = defaultdict(list)
    for _ in range(rounds):
        # The wait for a frame spreads the quickest cases' times widely, so they get two turns.
        for name in *cases, "floor", "expert":
            page, cells = cases[name]
            page.bring_to_front()  # A background tab paints once a second.
            page.wait_for_timeout(200)
            samples[name] += [click(page, cells.pop()) for _ in range(8)]
        for name in ["opening", "its floor"] * 3:
            page = open_game(context, WALL)
            page.wait_for_timeout(200)
            click(page, "cell-0-27")
            if name != "opening":
                page.evaluate(FLOOR, True)
            samples[name].append(click(page, "cell-8-8"))
            page.close()
    return {name: median(times) for name, times in samples.items()}


def measure_catch_up(context: BrowserContext) -> float:
    """Return the ms to paint the last of 100 moves, made at 15 a second over 150 ms of latency."""
    layout = random_layout(LEVELS["expert"], 0, rng)
    page, cells = open_game(context, layout), numbers(layout)[:100]
    *boxes, _ = (page.locator(f"#{cell}").bounding_box() for cell in cells)
    cdp = context.new_cdp_session(page)
    cdp.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    cdp.send("Network.emulateNetworkConditions", unlimited | {"latency": 150})
    began = time.perf_counter()
    for n, box in enumerate(boxes):
        time.sleep(max(began + n / 15 - time.perf_counter(), 0))
        page.mouse.click(box["x"] + 10, box["y"] + 10, button="left" if n % 3 else "right")
    print(f"Moves made at {len(boxes) / (time.perf_counter() - began):.1f} a second")
    waited = click(page, cells[-1])
    assert page.locator("#board").get_attribute("data-version") == "100"
    return waited


def measure_bytes(browser: Browser, url: str) -> None:
    """Print the bytes of a first visit, a later visit and the answer to a move."""
    page = browser.new_context(base_url=url).new_page()
    cdp, sizes = page.context.new_cdp_session(page), []
    cdp.send("Network.enable")
    cdp.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))
    for visit in "First visit", "Later visit":
        sizes.clear()
        page.goto("/", wait_until="networkidle")
        print(f"{visit}: {sum(sizes):,} bytes in {sum(size > 0 for size in sizes)} requests")
    page = open_game(page.context, WALL)
    click(page, "cell-0-27")
    with page.expect_request_finished() as finished:
        click(page, "cell-5-27")
    size = finished.value.sizes()
    print(
        f"One-cell answer: {size['responseBodySize']} + {size['responseHeadersSize']} header bytes"
    )
    page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, choices=range(1, 16), metavar="1-15")
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder, command=command(f"{folder}/games.db"))
        try:
            browser = launch(playwright)
            measure_bytes(browser, server.url)
            window = {"width": 1366, "height": 768}
            context = browser.new_context(base_url=server.url, viewport=window)
            ms = measure_paint(context, rounds) | {"catch-up": measure_catch_up(context)}
        finally:
            server.kill()
    for name, taken in ms.items():
        print(f"{name:10}{taken:7.1f} ms")
    pairs = (
        ("expert", "floor"),
        ("expert", "baseline"),
        ("100x100", "expert"),
        ("opening", "expert"),
        ("its floor", "floor"),
        ("opening", "its floor"),
    )
    for one, other in pairs:
        print(f"{one} / {other}: {ms[one] / ms[other]:.2f}")


if __name__ == "__main__":
    main()
