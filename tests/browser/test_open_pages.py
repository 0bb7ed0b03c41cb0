"""Pages that are left open while what they show changes."""

from playwright.sync_api import expect

from minesweeper.runtime import clock
from minesweeper.store import Database, tables
from tests.browser.test_pages import play, stored

SILENT_STREAM = "window.EventSource = class { constructor() { window.stream = this; } close() {} }"


def test_settings_follow_another_tab_and_keep_what_is_being_typed(tab):
    tab.set(click_chords="on").page.goto("/settings")
    other = tab.twin()
    tab["[name=hold_time]"].fill("5")
    other["[value=dark]"].check()
    other["[name=click_chords]"].uncheck()
    expect(tab["[name=click_chords]"]).not_to_be_checked()
    expect(tab["[value=dark]"]).to_be_checked()
    expect(tab["html"]).to_have_attribute("data-theme", "dark")
    expect(tab["[name=hold_time]"]).to_have_value("5")
    other["[name=language][value=de]"].check()
    expect(tab["html"]).to_have_attribute("lang", "de")


def test_settings_from_another_device_are_not_undone_and_come_to_show(tab):
    tab.set(click_chords="on").page.goto("/settings")
    tab.set(theme="dark", hold_time="500", live_pace="on")
    tab["[value=large]"].check()
    expect(tab["#saved"]).to_have_text("Saved")
    expected = {"theme": "dark", "hold_time": "500", "live_pace": "on", "cell_size": "large"}
    assert expected.items() <= stored(tab).items()
    expect(tab["[name=hold_time]"]).to_have_value("500")
    tab.set(theme="space")
    tab.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab["[value=space]"]).to_be_checked()


def daily_url(tab):
    tab.page.goto("/daily")
    return "/daily/" + tab[".days time"].get_attribute("datetime")


def test_the_daily_follows_a_ranking_and_keeps_a_nickname_being_typed(open_tab, serve):
    server = serve()
    slow, quick = open_tab(server), open_tab(server)
    day = daily_url(slow)
    # The slow player's clock starts first and stops last.
    slow.page.request.post(f"{day}/beginner")
    play(quick.page.request, server, f"{day}/beginner")
    for level in "beginner", "intermediate":
        play(slow.page.request, server, f"{day}/{level}")
    slow.page.request.post(f"{day}/beginner/ranking", form={"nickname": "Slow"})
    expect(slow["#beginner .result"]).to_contain_text("You are ranked 1.")
    expect(slow["#streak"]).to_have_text("Streak: 1 day")
    expect(slow["#beginner .start"]).to_have_count(0)

    slow["#intermediate [name=nickname]"].fill("Half typ")
    slow["#beginner .result a"].focus()
    slow.page.request.post(f"{day}/beginner/ranking", form={"nickname": "Slower"})
    quick.page.request.post(f"{day}/beginner/ranking", form={"nickname": "Quick"})
    expect(slow["#beginner .result"]).to_contain_text("You are ranked 2.")
    expect(slow["#beginner .nickname"]).to_have_text(["Quick", "Slower"])
    expect(slow["#intermediate [name=nickname]"]).to_have_value("Half typ")
    expect(slow["#beginner .result a"]).to_be_focused()


def test_waking_after_midnight_brings_the_new_day_unless_a_nickname_is_being_typed(open_tab, serve):
    server = serve()
    idle, typing = open_tab(server), open_tab(server)
    day = daily_url(typing)
    play(typing.page.request, server, f"{day}/beginner")
    typing["#beginner [name=nickname]"].fill("Half typ")
    # A stream that has spoken once and died, as over a night's sleep, brings no news.
    idle.page.add_init_script(SILENT_STREAM)
    idle.page.goto("/daily")
    with idle.page.expect_response(day):
        idle.page.evaluate("stream.onmessage({})")
    db = Database(server.database)
    with db.write() as tx:
        tx.execute(tables.days.update().values(ends_at=clock.now()))
    db.close()
    for tab in idle, typing:
        tab.page.evaluate("() => { const { now } = Date; Date.now = () => now() + 864e5; }")

    expect(idle[".days [rel=prev]"]).to_have_attribute("href", day)
    expect(idle["form.start"]).to_have_count(3)
    expect(idle[f"form[action^='{day}']"]).to_have_count(0)
    expect(typing["#about"]).to_contain_text("This day is over")
    expect(typing["form.start"]).to_have_count(0)
    expect(typing["#beginner [name=nickname]"]).to_have_value("Half typ")
