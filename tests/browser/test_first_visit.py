from minesweeper.web import bundles
from minesweeper.web.app import ROOT

# The browser keeps a value with var() as it was written, so spaces that mean nothing are dropped.
RULES = r"""(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return [...sheet.cssRules].map((rule) =>
    rule.cssText.replace(/\s+/g, " ").replace(/(?<=[(,/]) | (?=[),/])/g, ""));
}"""


def test_a_first_visit_stays_under_65_kb(tab):
    sizes = []
    tab.cdp.send("Network.enable")
    tab.cdp.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))
    tab.page.goto("/", wait_until="networkidle")
    assert 40_000 < sum(sizes) < 65_000


def test_minified_style_sheets_mean_what_their_sources_do(tab):
    sources = {it.name: it.read_text("utf-8") for it in (ROOT / "static/css").glob("*.css")}
    for name, source in sources.items():
        # Such a sheet only lists others, each of which has its turn here.
        if "@import" in source:
            continue
        served = tab.page.request.get(f"/static/any/css/{name}").text()
        rules = tab.page.evaluate(RULES, bundles.style_sheet(name, sources))
        assert rules
        assert tab.page.evaluate(RULES, served) == rules
