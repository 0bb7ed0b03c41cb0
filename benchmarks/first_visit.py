"""A first visit over a slow link, in Chromium: python -m benchmarks.first_visit

A browser with an empty cache opens the front page at 150 ms and 1.6 Mbit/s, and clicks a cell as
soon as the board shows. The static page is the same HTML without its scripts, whose click posts the
form and loads the next page. The two take turns.
"""

import argparse
import tempfile
from collections import defaultdict
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.bench_server import STATIC_PAGE_AGENT, command
from tests.support.chromium import launch
from tests.support.server import Server

WINDOW = {"width": 1366, "height": 768}
LINK = {"offline": False, "latency": 150, "downloadThroughput": 200e3, "uploadThroughput": 94e3}
# Logs the time of the first frame that shows the board, and of the first with an open cell.
WATCH = """
  const whenPainted = (selector, report) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => report(Date.now());
    // A message posted in an animation frame arrives once that frame is painted.
    const look = () =>
      document.querySelector(selector) ? port2.postMessage(0) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  };
  whenPainted(".sheet", (at) => console.log("shown", at - performance.timeOrigin, at));
  whenPainted("#board [data-state='0']", (at) => console.log("answered", at));"""


def middle_of_a_cell(browser: Browser, url: str) -> tuple[float, float]:
    """Return where a cell of the front page is, so that a timed visit need not ask."""
    with browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.goto(url)
        box = page.locator("#cell-4-4").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def visit(browser: Browser, url: str, cell: tuple[float, float], agent: str) -> dict[str, float]:
    """Return the milliseconds from the visit's start to the board, and to the click's answer."""
    with browser.new_context(viewport=WINDOW, user_agent=agent) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        cdp = context.new_cdp_session(page)
        cdp.send("Network.enable")
        cdp.send("Network.emulateNetworkConditions", LINK)
        with page.expect_console_message(lambda it: it.text.startswith("shown")) as shown:
            page.goto(url, wait_until="commit")
        with page.expect_console_message(lambda it: it.text.startswith("answered")) as answered:
            page.mouse.click(*cell)
        after, at = map(float, shown.value.text.split()[1:])
        return {"board": after, "click": after + float(answered.value.text.split()[1]) - at}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, choices=range(1, 21), metavar="1-20")
    rounds, samples = parser.parse_args().rounds, defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder, command=command(f"{folder}/games.db"))
        try:
            browser = launch(playwright)
            cell = middle_of_a_cell(browser, server.url)
            for _ in range(rounds):
                for agent in "game", STATIC_PAGE_AGENT:
                    for name, taken in visit(browser, server.url, cell, agent).items():
                        samples[name, agent].append(taken)
        finally:
            server.kill()
    for name, words in ("board", "The board shows"), ("click", "A first click is painted"):
        game, static = (median(samples[name, agent]) for agent in ("game", STATIC_PAGE_AGENT))
        print(f"{words:25}{game:6.0f} ms; static page{static:6.0f} ms; ratio {game / static:.2f}")


if __name__ == "__main__":
    main()
