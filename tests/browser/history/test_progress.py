import re
from datetime import UTC, datetime, timedelta
from functools import partial

from playwright.sync_api import expect

from tests.browser.test_pages import play


def test_live_pace_result_details_history_and_progress_work_on_a_phone(open_tab):
    tab = open_tab(phone=True, viewport={"width": 320, "height": 568})
    page = tab.page
    tab.set(live_pace="on")
    for _ in range(2):
        answer = page.request.post("/games", form={"level": "expert"})
        page.request.post(f"{answer.url}/moves", form={"move": "reveal", "cell": "8,8"})
    tab.start(layout="*.*.*.*.*.\n..........").reveal_all(["0,1", "0,3", "0,5"])
    expect(tab["#pace"]).to_have_text(re.compile(r"On pace for \d+\ss"))
    # With 3 of 15 safe cells open, and 0.585 clicks to a cell, the rest takes 2.34 times as long.
    clock, pace = page.evaluate("['clock', 'pace'].map((id) => window[id].textContent)")
    assert re.findall(r"\d+", pace) == [str(round(int(clock) * 3.339))]
    tab.reveal_all(["0,0"])
    expect(tab["#pace"]).to_be_empty()
    tab["#rest > summary"].tap()
    expect(tab["[data-estimate]"]).to_be_in_viewport()
    expect(tab["[data-detail=left]"]).to_have_text("4")
    expect(tab["[data-detail=left]"]).to_be_in_viewport()

    page.goto("/history")
    expect(tab["#games th[scope=row]:visible"]).to_have_count(1)
    tab[".resets summary"].tap()
    expect(tab["#games th[scope=row]:visible"]).to_have_count(3)
    for direction in "descending", "ascending":
        tab["#games button[value^=rate]"].tap()
        expect(tab[f"[aria-sort={direction}]"]).to_have_text("3BV/s")

    tab.start(level="expert").reveal_all(["8,8"])
    tab.reveal_all(tab.places(mined=True)[:1])
    # The page is first shown as if the server had had no time for reviews.
    waiting = re.sub(
        r'data-latest="0"|(?<=Your last loss: )[^<]+',
        lambda found: 'data-latest="1"' if "latest" in found[0] else "",
        page.request.get("/progress").text(),
    )
    page.route("/progress", lambda it: it.fulfill(body=waiting, content_type="text/html"), times=1)
    page.goto("/progress")
    expect(tab["#losses p"].first).to_have_text(re.compile(r"Your last loss: 1 \w"))
    tab["#trend-win-rate summary"].tap()
    expect(tab["#trend-win-rate tbody tr"]).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_game_has_the_browsers_date_on_every_page(open_tab):
    # At any hour, it is another day than in UTC in at least one of these.
    for zone in "Pacific/Kiritimati", "Pacific/Pago_Pago":
        tab = open_tab(timezone_id=zone, locale="en-GB")
        for _ in range(2):
            play(tab.page.request, tab.server, "/games", level="intermediate")
        tab.page.goto("/history")
        days = {it.split(",")[0] for it in tab["#games time"].all_text_contents()}
        # The page is first shown as if a review were due, so that it fetches its charts again.
        waiting = tab.page.request.get("/progress").text().replace('latest="0"', 'latest="1"')
        tab.page.route("/progress", partial(answer_with, waiting), times=1)
        tab.page.goto("/progress")
        expect(tab["[data-latest='0']"]).to_be_attached()
        assert tab["#bests time"].count() == 3
        assert {it.split(",")[0] for it in tab["main time"].all_text_contents()} == days
        assert tab["#trend-accuracy .dates time"].count() == len(days)


def answer_with(html, route):
    route.fulfill(body=html, content_type="text/html")


def test_todays_line_follows_results_and_new_games_and_starts_again_at_midnight(open_tab):
    # A zone in which it is now about noon, so that the test never runs across its midnight.
    ahead = 12 - datetime.now(UTC).hour
    tab, asked = open_tab(timezone_id=f"Etc/GMT{-ahead:+}"), []
    tab.page.on("request", lambda it: "/today?" in it.url and asked.append(it.url))
    tab.set(todays_play="on").start(level="expert")
    expect(tab["#today"]).to_have_text("Expert: no games today yet")
    tab.reveal_all(["8,8"])
    [midnight] = (int(url.rpartition("=")[2]) for url in asked)
    assert midnight % 86_400_000 == -ahead % 24 * 3_600_000
    tab.reveal_all(tab.places(mined=True)[:1])
    expect(tab["#today"]).to_contain_text("Expert today: 1 game, 0 won")
    tab["#level-beginner"].click()
    expect(tab["#today"]).to_have_text("Beginner: no games today yet")
    tab["#level-expert"].click()
    expect(tab["#today"]).to_contain_text("Expert today: 1 game")
    tab.page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=1))
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab["#today"]).to_have_text("Expert: no games today yet")
