import pytest
from playwright.sync_api import expect


def tap(tab, place):
    tab.page.touchscreen.tap(*tab.middle_of(place))
    tab.settle()


def hold(tab, place, during=(), after=()):
    tab.touch("Start", tab.middle_of(place))
    expect(tab.cell(place)).not_to_have_attribute("data-state", "hidden")
    for event in during:
        tab.cell(place).dispatch_event(event)
    if after:
        echo = """(cell, types) => addEventListener("touchend", () => types.map((type) =>
          cell.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true }))),
          { once: true })"""
        tab.cell(place).evaluate(echo, after)
    tab.touch("End")
    tab.settle()


@pytest.fixture
def opened(phone):
    # A long hold time, so that a busy machine cannot turn a tap into a hold.
    phone.set(hold_time="1000", click_chords="on").start()
    tap(phone, "0,0")
    return phone


@pytest.mark.parametrize(
    ("during", "after"),
    [([], []), (["contextmenu"], []), (["contextmenu"], ["mousedown", "mouseup", "click"])],
    ids=["ios", "android", "android-with-click"],
)
def test_one_hold_is_one_flag_with_a_vibration(opened, during, after):
    opened.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++; }")
    hold(opened, "2,0", during, after)
    tap(opened, "2,1")
    assert (opened.log[1:], opened.page.evaluate("buzzes")) == (["flag:2,0", "chord:2,1"], 1)


@pytest.mark.parametrize("takes_the_touch", [False, True])
def test_androids_long_press_does_not_cut_a_longer_hold_short(opened, takes_the_touch):
    opened.page.clock.install(time=0)
    opened.page.clock.pause_at(1)
    opened.touch("Start", opened.middle_of("2,0"))
    opened.page.clock.run_for(400)
    opened.cell("2,0").dispatch_event("contextmenu")
    if takes_the_touch:
        opened.touch("Cancel")
    opened.page.clock.run_for(500)
    assert (opened.with_class("pending-flag"), opened.log[1:]) == ([], [])
    opened.page.clock.resume()
    expect(opened.cell("2,0")).to_have_attribute("data-state", "flag")


def test_the_switch_swaps_tap_and_hold_and_is_remembered(opened):
    opened["#switch [value=flag]"].tap()
    opened.reload()
    expect(opened["#switch [value=flag]"]).to_be_checked()
    tap(opened, "2,0")
    tap(opened, "2,1")
    hold(opened, "3,4")
    assert [move for move in opened.log if ":" in move][1:] == [
        "flag:2,0",
        "chord:2,1",
        "reveal:3,4",
    ]


def test_a_slide_or_a_second_finger_cancels(opened):
    x, y = opened.middle_of("4,4")
    opened.touch("Start", (x, y))
    opened.touch("Move", (x - 20, y))
    expect(opened["#board .pressed"]).to_have_count(0)
    opened.touch("End")
    opened.touch("Start", (x, y))
    opened.touch("Start", (x, y), opened.middle_of("4,0"))
    opened.touch("End")
    opened.page.wait_for_timeout(1200)
    assert opened.log[1:] == []


def test_a_pinch_zooms_the_board_alone_and_is_remembered_and_a_double_tap_does_not(phone):
    phone.start(level="expert")
    x, y = phone.middle_of("8,15")
    face = phone["#face"].bounding_box()

    def side():
        return phone.cell("8,15").bounding_box()["width"]

    def pinch(*spreads):
        phone.touch("Start", (x - spreads[0], y), (x + spreads[0], y))
        for spread in spreads[1:]:
            phone.touch("Move", (x - spread, y), (x + spread, y))
        phone.touch("End")

    assert side() == 23
    pinch(40, 60, 70, 80)
    assert side() == 46
    assert phone.middle_of("8,15") == pytest.approx((x, y), abs=2)
    assert (phone["#face"].bounding_box(), phone.log) == (face, [])
    phone.start(level="expert")
    assert side() == 46
    pinch(150, 100, 50, 10)
    expect(phone[".well"]).to_have_attribute("data-continues", "")
    phone.cdp.send(
        "Input.synthesizeTapGesture", {"x": x, "y": y, "tapCount": 2, "gestureSourceType": "touch"}
    )
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_expert_stands_upright_and_the_arrows_follow(phone):
    phone.start(level="expert").cell("0,0").focus()
    assert phone.middle_of("0,29")[0] == phone.middle_of("0,0")[0]
    phone.press("ArrowDown", "ArrowDown", "ArrowRight")
    assert phone.focused == "1,2"


def test_a_huge_board_scrolls_and_shows_that_it_continues(phone):
    phone.start(level="custom", width="100", height="100", mines="1500")
    expect(phone[".well"]).to_have_attribute("data-continues", "top left bottom right")
    before = phone["#board"].evaluate("it => it.scrollTop")
    phone.touch("Start", (200, 500))
    for y in range(460, 200, -40):
        phone.touch("Move", (200, y))
    phone.touch("End")
    phone.page.wait_for_function("top => board.scrollTop > top", arg=before)
    for part in phone["#mines-left"], phone["#switch"]:
        expect(part).to_be_in_viewport(ratio=1)
    assert not [move for move in phone.log if "reveal" in move]


def test_a_pinch_outlasts_a_new_game_but_never_overrides_the_cell_size(tab):
    def side():
        return tab.cell("0,0").bounding_box()["width"]

    for name, pixels in ("fit", None), ("medium", 34), ("medium", 34), ("small", 24):
        tab.set(cell_size=name).start()
        assert pixels in (None, side())
        before = side()
        tab.cell("0,0").dispatch_event("wheel", {"ctrlKey": True, "deltaY": 15, "bubbles": True})
        assert side() < before
    zoomed = side()
    tab.click("0,0")
    tab.press("n")
    tab.expect_status("ready")
    assert side() == zoomed


# A slide, then two steps of scrolling and a tap, 16 ms apart by the events' own stamps.
SLIDE_AND_TAP = """(cell, [step, glides]) => {
  let timeStamp = performance.now();
  const send = (target, type, screenY) => {
    const touches = screenY === undefined ? [] : [{ screenX: 0, screenY, target }];
    const event = Object.assign(new Event(type, { bubbles: true }), { touches });
    target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: (timeStamp += 16) }));
  };
  send(cell, "touchstart", 100);
  send(cell, "touchmove", 50);
  if (glides) send(cell, "touchend");
  for (const _ of [1, 2]) {
    board.scrollTop += step;
    send(board, "scroll");
  }
  if (!glides) send(cell, "touchend");
  send(cell, "touchstart", 50);
  send(cell, "touchend");
}"""


def test_a_tap_after_a_scroll_counts_unless_it_stops_a_fast_glide(phone):
    phone.set(hold_time="1000").start(level="custom", width="40", height="40", mines="300")
    phone["#switch [value=flag]"].tap()
    for place, step, glides in ("20,20", 20, True), ("20,21", 1, True), ("20,22", 20, False):
        phone.cell(place).evaluate(SLIDE_AND_TAP, [step, glides])
        phone.settle()
    assert phone.log == ["flag:20,21", "flag:20,22"]


def test_a_tap_where_a_scroll_began_is_not_taken_for_half_a_double_tap(phone):
    phone.set(hold_time="1000").start(level="custom", width="40", height="40", mines="300")
    phone.cell("20,20").evaluate(
        """cell => {
          const { x, y } = cell.getBoundingClientRect();
          const at = { clientX: x + 9, clientY: y + 9, bubbles: true };
          for (const type of ["pointerdown", "pointercancel"])
            cell.dispatchEvent(new PointerEvent(type, at));
          board.scrollTop += 2 * cell.offsetHeight;
          const other = document.elementFromPoint(at.clientX, at.clientY);
          for (const type of ["pointerdown", "pointerup", "contextmenu"])
            other.dispatchEvent(new PointerEvent(type, at));
        }"""
    )
    phone.settle()
    assert phone.log == ["flag:22,20"]
