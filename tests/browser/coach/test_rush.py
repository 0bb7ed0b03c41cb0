from playwright.sync_api import expect

from minesweeper import solver
from minesweeper.rules.view import FLAG, HIDDEN, View


def safe_cell(page):
    states = page.locator("#board button").evaluate_all("all => all.map(it => it.dataset.state)")
    cells = bytes({"hidden": HIDDEN, "flag": FLAG}.get(it) or int(it) for it in states)
    view = View(solver.PUZZLE_BOARD, cells)
    return page.locator("#cell-{}-{}".format(*view.size.locate(min(solver.odds(view).safe))))


def test_a_rush_takes_one_answer_for_each_puzzle_counts_down_and_ends_by_itself(tab):
    page, posts = tab.page, []
    page.clock.install()
    page.goto("/rush")
    page.keyboard.press("Enter")
    page.wait_for_selector("html[data-ready] #stop")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 30)
    page.on("request", lambda it: it.method == "POST" and posts.append(it))

    safe_cell(page).dblclick()
    expect(page.locator("#tally")).to_have_text("Score: 1 · Misses: 0 of 3")
    safe_cell(page).click()  # Too soon to have been meant for this puzzle.
    page.clock.run_for(1000)
    safe_cell(page).press("Enter")
    expect(page.locator("#tally")).to_have_text("Score: 2 · Misses: 0 of 3")
    assert (len(posts), page.url) == (2, f"{tab.server.url}/rush")

    page.clock.run_for(100)
    before = int(page.inner_text("#clock"))
    page.clock.run_for(2000)
    expect(page.locator("#clock")).to_have_text(str(before - 2))
    # The server's clock cannot be wound on from here, so its side is ended by hand.
    page.request.post("/rush", form={"stop": "on"})
    page.clock.fast_forward(180_000)
    expect(page.locator("#score")).to_have_text("Score: 2 · A new best!")
