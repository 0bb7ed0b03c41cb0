from playwright.sync_api import expect

NOTE_LAST_SCORES = """addEventListener("pagehide", () => {
  const scores = [...document.querySelectorAll("#standings .score")];
  sessionStorage.scores = JSON.stringify(scores.map((it) => it.textContent));
})"""


def test_a_newcomer_on_a_small_phone_taps_from_the_first_page_to_a_result_and_again(open_tab):
    tab = open_tab(phone=True, viewport={"width": 320, "height": 568})
    tab.page.goto("/")
    expect(tab.cell("8,8")).to_be_in_viewport(ratio=1)
    tab["#race-now button"].tap()
    expect(tab["#standings > *"]).to_have_count(4)
    for racer in tab["#standings > *"].all():
        expect(racer).to_be_in_viewport(ratio=1)
    expect(tab["#race-now"]).to_be_hidden()
    expect(tab["#board"]).to_have_attribute("data-status", "playing", timeout=30_000)
    expect(tab["#board button:focus"]).to_have_count(1)
    finished = tab.page.url
    tab.page.evaluate(NOTE_LAST_SCORES)
    tab.reveal_all(tab.places(mined=False))
    expect(tab["#rating[data-gain]"]).to_be_in_viewport(timeout=30_000)
    scores = tab.page.evaluate("JSON.parse(sessionStorage.scores)")
    times = [float(it.split()[0]) for it in scores if it.endswith("s")]
    assert len(times) > 1
    assert times == sorted(times), "the standings were in order before the results came"
    tab["#race-now button"].tap()
    expect(tab["#board"]).to_be_visible()
    assert tab.page.url != finished
