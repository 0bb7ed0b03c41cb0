"""A game's page reloads once the settings or the static files have changed, and loses no move."""

from playwright.sync_api import expect

MOVES_URL = "**/moves"
NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error('Refused.'); }"


def test_a_page_reloads_after_an_upgrade_even_if_it_cannot_show_the_answer(tab):
    def upgraded(route):
        answer = route.fetch()
        version = answer.headers["page-version"].replace(static_version, "newer")
        headers = answer.headers | {"page-version": version}
        route.fulfill(headers=headers, body='<p id="only-on-newer-pages"></p>')

    tab.page.route(MOVES_URL, upgraded, times=1)
    script = tab.start()["script[src$='js/game/page.js']"].get_attribute("src")
    static_version = script.split("/")[2]
    with tab.page.expect_event("load"):
        tab.mouse.click(*tab.middle_of("2,0"), button="right")
    expect(tab.cell("2,0")).to_have_attribute("data-state", "flag")
    assert tab.log == ["flag:2,0"]


def test_a_stale_page_without_storage_sends_all_its_moves_before_it_reloads(tab):
    tab.page.add_init_script(NO_STORAGE)
    tab.start().page.context.set_offline(True)
    # These take four requests.
    tab.cell("2,0").evaluate(
        """cell => {
          for (let n = 0; n < 601; n++)
            cell.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true }));
        }"""
    )
    expect(tab["#notice"]).to_contain_text("Your moves are kept")
    tab.set(theme="space")
    tab.page.context.set_offline(False)
    expect(tab["html"]).to_have_attribute("data-theme", "space")
    assert tab.log == ["flag:2,0"] * 601


def test_a_stale_page_does_not_reload_under_a_press(tab):
    tab.start().page.clock.install()
    tab.point_at("0,0")
    tab.mouse.down()
    tab.set(theme="space")
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.settle()
    tab.page.clock.run_for(2000)
    tab.mouse.up()
    expect(tab["html"]).to_have_attribute("data-theme", "space")
    assert [move for move in tab.log if ":" in move] == ["reveal:0,0"]
