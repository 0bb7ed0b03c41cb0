"""Every page passes axe, and shows all its text on a small phone, even at 200% page zoom."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from minesweeper.web.words.catalogue import LANGUAGES
from tests.support import tour
from tests.support.needs import sample

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
PHONE, ZOOMED = {"width": 320, "height": 568}, {"width": 160, "height": 284}
# A theme changes only colours and words, so the others are held to the rule about colours.
AXE = """async ([tags, others]) => {
  if (!window.axe) loadAxe();
  const found = [];
  const root = document.documentElement;
  const own = root.dataset.theme;
  // Of cells that differ only in their place, one stands for all.
  const looks = new Set();
  const exclude = [...document.querySelectorAll("[role=gridcell]")].filter((cell) => {
    const look = cell.outerHTML.replace(/\\d+[-,]\\d+|(row|column) \\d+/g, "");
    return looks.has(look) || !looks.add(look);
  });
  for (const theme of new Set([own, ...others])) {
    root.dataset.theme = theme;
    const runOnly = theme === own ? tags : ["color-contrast", "link-in-text-block"];
    const options = { runOnly, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run({ exclude }, options);
    found.push(...violations.flatMap(({ id, nodes }) => `${theme}: ${id}: ${nodes[0].html}`));
  }
  root.dataset.theme = own;
  return found;
}"""
# Words that leave the window, their card or a box that clips them, that touch their button's
# border, or that are broken with no hyphen. A nickname or an address may be broken or shortened.
CUT_OFF = r"""() => {
  const found = new Set();
  const range = new Range();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const EXEMPT = "bdi, code, .grid, .brand, .standings, svg, select, textarea";
  for (let text; (text = texts.nextNode()); ) {
    const owner = text.parentElement;
    if (!text.data.trim() || owner.closest(EXEMPT) || !owner.checkVisibility()) continue;
    const around = [];
    for (let it = owner; it !== document.body; it = it.parentElement) {
      around.push([it, getComputedStyle(it), it.getBoundingClientRect()]);
    }
    if (around.some(([, style]) => style.clipPath === "inset(50%)")) continue;
    const report = (fault) => found.add(`${fault}: ${text.data.trim().slice(0, 40)}`);
    for (const word of text.data.matchAll(/\p{sc=Han}|[^\s\p{sc=Han}\p{P}\u00ad]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const parts = [...range.getClientRects()].filter((it) => it.width);
      if (!parts.length) continue;
      const { left, right, top, bottom } = parts.at(-1);
      const isHyphenated = around[0][1].hyphens === "auto" || text.data.includes("\u00ad");
      if (parts[0].top !== top && !isHyphenated) report(`"${word[0]}" is broken`);
      if (left < 0 || right > document.documentElement.clientWidth) report("off the screen");
      for (const [it, style, box] of around) {
        const isButton = it.matches(".button, .segments > *");
        const isLimit = isButton || it.matches(".card") || style.overflowX !== "visible";
        if (!isLimit || !box.width) continue;
        const margin = isButton ? 4 : -1;
        const isTooWide = left < box.left + margin || right > box.right - margin;
        const isTooTall = top < box.top - 2 || bottom > box.bottom + 2;
        if (isTooWide || (isTooTall && style.overflowY !== "auto")) report("does not fit");
        if (style.position === "fixed" || style.overflowY === "auto") break;
      }
    }
  }
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  for (const it of document.querySelectorAll("select, input[placeholder]")) {
    const { font, paddingLeft, paddingRight } = getComputedStyle(it);
    const arrow = it.options ? 16 : 0;
    const room = it.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    const label = it.placeholder ?? it.selectedOptions[0].text;
    pen.font = font;
    if (it.checkVisibility() && pen.measureText(label).width > room + 1) found.add(`cut: ${label}`);
  }
  return [...found];
}"""
# If the page scrolls sideways, the innermost things that stick out of the window.
SIDEWAYS = """() => {
  const { clientWidth, scrollWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  const out = [...document.querySelectorAll("body *:not(#board *, .standings *, svg *, .grid *)")]
    .filter((it) => it.checkVisibility() && it.getBoundingClientRect().right > clientWidth + 0.5);
  const innermost = out.filter((it) => !out.some((other) => other !== it && it.contains(other)));
  const named = innermost.slice(0, 3).map((it) => it.cloneNode().outerHTML.slice(0, 50));
  return [`${scrollWidth} px wide in ${clientWidth}: ${named}`];
}"""
SQUEEZED = """() => [...document.querySelectorAll("#board")]
  .filter((it) => it.clientHeight < 60).map(() => "The board has no room.")"""

# A screen, a theme, a language, and the other themes for axe, or None to leave axe out. Space has
# words of its own, so the fit is checked both with it and without.
ALL_THEMES = ["light", "dark", "space"]
CASES = sample(
    [
        (tour.playing, "desktop", "light", "en", ["dark"]),
        (tour.playing, "phone", "space", "de", []),
        (tour.progressing, "phone", "light", "ru", []),
        (tour.managing, "phone", "dark", "ru", []),
        (tour.learning, "phone", "space", "es", []),
        (tour.playing_together, "phone", "dark", "es", []),
        (tour.racing, "phone", "light", "zh", []),
        (tour.teaching, "desktop", "space", "en", []),
    ],
    thorough=[
        (part, screen, theme, language, ALL_THEMES if language == "en" else None)
        for part in tour.PARTS
        for theme in ("light", "space")
        for screen, language in (("desktop", "en"), *(("phone", it) for it in LANGUAGES))
    ],
)


@pytest.mark.parametrize(("part", "screen", "theme", "language", "other_themes"), CASES)
def test_pages_pass_axe_and_cut_off_no_text(open_tab, part, screen, theme, language, other_themes):
    options = {"phone": True, "viewport": PHONE} if screen == "phone" else {}
    tab = open_tab(reduced_motion="reduce", locale=language, **options).set(theme=theme)
    page, found = tab.page, {}
    page.add_init_script(f"window.loadAxe = () => {{ {Axe().axe_script} }};")
    for name in part(tab):
        assert tab["html"].get_attribute("lang").startswith(language)
        page.evaluate("scrollTo(0, 0)")  # Or the masthead may half cover a button.
        faults = page.evaluate(CUT_OFF) + page.evaluate(SIDEWAYS)
        if other_themes is not None:
            faults += page.evaluate(AXE, [TAGS, other_themes])
        if screen == "phone":
            page.set_viewport_size(ZOOMED)
            faults += page.evaluate(SIDEWAYS) + page.evaluate(SQUEEZED)
            page.set_viewport_size(PHONE)
        if faults:
            found[name] = faults
    assert found == {}
