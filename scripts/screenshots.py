"""Put a screenshot of every page side by side, on sheets for each screen and theme.

Needs the dev extra and Chromium. Run it as `python -m scripts.screenshots FOLDER`.
"""

import argparse
import base64
import html
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from minesweeper.web.words.catalogue import LANGUAGES
from tests.support import tour
from tests.support.chromium import launch
from tests.support.server import Server
from tests.support.tab import Tab

# A screen's width and height, and how many of its pictures stand in each of a sheet's two rows.
SCREENS = {
    "zoomed": (160, 284, 10),
    "small": (320, 568, 8),
    "phone": (390, 720, 8),
    "desktop": (1366, 768, 4),
}
THEMES = "light", "dark", "space"
PARTS = {it.__name__: it for it in tour.PARTS}
STYLE = """body { display: flex; flex-wrap: wrap; gap: 8px; margin: 8px; font: 14px sans-serif }
figure { margin: 0 } img { width: 100%; outline: 1px solid gray }"""


def photograph(tab: Tab, part: str, themes: list[str]) -> Iterator[tuple[str, str, bytes]]:
    """Yield the theme, name and picture of each page of a part, down to two screens' height."""
    page, screen = tab.page, tab.page.viewport_size
    for name in PARTS[part](tab):
        clip = {"x": 0, "y": 0, "width": 2 * screen["width"], "height": 2 * screen["height"]}
        for theme in themes:
            tab["html"].evaluate("(it, theme) => { it.dataset.theme = theme; }", theme)
            page.evaluate("scrollTo(0, 0)")
            yield theme, name, page.screenshot(full_page=True, clip=clip, type="jpeg")


def write_sheet(
    browser: Browser, path: Path, pictures: list[tuple[str, bytes]], across: int
) -> None:
    width = 2000 // across - 8
    figures = (
        f'<figure style="width: {width}px"><figcaption>{html.escape(name)}</figcaption>'
        f'<img src="data:image/jpeg;base64,{base64.b64encode(data).decode()}"></figure>'
        for name, data in pictures
    )
    with browser.new_page(viewport={"width": 2030, "height": 200}) as page:
        page.set_content(f"<style>{STYLE}</style>{''.join(figures)}")
        page.screenshot(path=path, full_page=True)
    print(path)


def write_sheets(browser: Browser, server: Server, screen: str, asked: argparse.Namespace) -> None:
    width, height, across = SCREENS[screen]
    sheets = {theme: [] for theme in asked.themes}
    for part in asked.parts:
        with browser.new_context(
            base_url=server.url,
            viewport={"width": width, "height": height},
            has_touch=screen != "desktop",
            is_mobile=screen != "desktop",
            reduced_motion="reduce",
            locale=asked.language.replace("_", "-"),
        ) as context:
            tab = Tab(context.new_page(), server)
            for theme, name, picture in photograph(tab, part, asked.themes):
                sheets[theme].append((name, picture))
    for theme, pictures in sheets.items():
        for number, first in enumerate(range(0, len(pictures), 2 * across), 1):
            path = asked.folder / f"{screen}-{theme}-{number}.png"
            write_sheet(browser, path, pictures[first : first + 2 * across], across)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the sheets go")
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=["phone", "desktop"])
    parser.add_argument("--themes", nargs="+", choices=THEMES, default=THEMES)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, server = launch(playwright, shell=True), Server(Path(folder, "games.db"))
        try:
            for screen in asked.screens:
                write_sheets(browser, server, screen, asked)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
