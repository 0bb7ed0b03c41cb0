from playwright.sync_api import expect


def test_a_replays_hint_goes_on_by_steps_and_is_fetched_again_after_a_failure(tab):
    tab.start(layout=".*....*.")
    for place in "0,0", "0,2", "0,6":
        tab.click(place)
    tab["#banner a[href*=replays]"].first.click()
    expect(tab["#scrubber"]).to_have_attribute("aria-valuetext", "Move 2 of 3")
    tab["#step-back"].click()

    tab.page.route("**/study?*", lambda route: route.abort())
    tab["#hint"].click()
    expect(tab["#advice"]).to_contain_text("server")

    tab.page.unroute("**/study?*")
    tab["#hint"].click()
    expect(tab["#next-step"]).to_be_visible()
    tab["#hint"].click()
    tab.page.wait_for_url("**/*?*hint=1*")
    expect(tab["#board [data-mark]"].first).to_be_visible()

    tab["#to-first"].click()
    expect(tab["#at"]).to_have_text("0")
    expect(tab["#advice"]).to_contain_text("Next, move 1. A forced guess")
