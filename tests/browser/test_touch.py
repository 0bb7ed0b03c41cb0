import pytest
from playwright.sync_api import expect


def touch(tab, kind, *points):
    fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
    tab.cdp.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})


def tap(tab, place):
    tab.page.touchscreen.tap(*tab.middle_of(place))
    tab.settle()


def hold(tab, place, during=(), after=()):
    touch(tab, "Start", tab.middle_of(place))
    expect(tab.cell(place)).not_to_have_attribute("data-state", "hidden")
    for event in during:
        tab.cell(place).dispatch_event(event)
    if after:
        echo = """(cell, types) => addEventListener("touchend", () => types.map((type) =>
          cell.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true }))),
          { once: true })"""
        tab.cell(place).evaluate(echo, after)
    touch(tab, "End")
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


def test_an_early_contextmenu_ends_the_hold_early(opened):
    touch(opened, "Start", opened.middle_of("2,0"))
    opened.cell("2,0").dispatch_event("contextmenu")
    touch(opened, "Cancel")
    opened.settle()
    assert opened.log[1:] == ["flag:2,0"]


def test_the_switch_swaps_tap_and_hold_and_is_remembered(opened):
    opened["#switch [value=flag]"].tap()
    opened.page.reload()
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
    touch(opened, "Start", (x, y))
    touch(opened, "Move", (x - 20, y))
    expect(opened["#board .pressed"]).to_have_count(0)
    touch(opened, "End")
    touch(opened, "Start", (x, y))
    touch(opened, "Start", (x, y), opened.middle_of("4,0"))
    touch(opened, "End")
    opened.page.wait_for_timeout(1200)
    assert opened.log[1:] == []


def test_a_double_tap_does_not_zoom_but_a_pinch_does(opened):
    x, y = opened.middle_of("0,2")
    opened.cdp.send(
        "Input.synthesizeTapGesture", {"x": x, "y": y, "tapCount": 2, "gestureSourceType": "touch"}
    )
    assert opened.page.evaluate("visualViewport.scale") == 1
    touch(opened, "Start", (x - 20, y), (x + 20, y))
    for spread in range(30, 130, 10):
        touch(opened, "Move", (x - spread, y), (x + spread, y))
    touch(opened, "End")
    opened.page.wait_for_function("() => visualViewport.scale > 1")


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
def test_a_level_fits_the_screen_with_cells_of_24px_or_more(phone, level):
    phone.start(level=level)
    last = phone["#board button"].last
    for part in last, phone["#mines-left"], phone["#switch"]:
        expect(part).to_be_in_viewport(ratio=1)
    assert last.bounding_box()["width"] >= 24
    assert phone[".well"].get_attribute("data-continues") == ""


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640), (640, 360), (844, 390)])
def test_small_phones_keep_the_controls_in_view(open_tab, width, height):
    tab = open_tab(phone=True, viewport={"width": width, "height": height}).start(level="expert")
    for part in "#mines-left", "#switch", "#odds", ".to-menu":
        expect(tab[part]).to_be_in_viewport(ratio=1)
    tab["#more summary"].tap()
    expect(tab["#new-game [name=width]"]).to_be_in_viewport()


def test_expert_stands_upright_and_the_arrows_follow(phone):
    phone.start(level="expert").cell("0,0").focus()
    assert phone.middle_of("0,29")[0] == phone.middle_of("0,0")[0]
    phone.press("ArrowDown", "ArrowDown", "ArrowRight")
    assert phone.focused == "1,2"


def test_a_huge_board_scrolls_and_shows_that_it_continues(phone):
    phone.start(level="custom", width="100", height="100", mines="1500")
    expect(phone[".well"]).to_have_attribute("data-continues", "top left bottom right")
    before = phone["#board"].evaluate("it => it.scrollTop")
    touch(phone, "Start", (200, 500))
    for y in range(460, 200, -40):
        touch(phone, "Move", (200, y))
    touch(phone, "End")
    phone.page.wait_for_function("top => board.scrollTop > top", arg=before)
    for part in phone["#mines-left"], phone["#switch"]:
        expect(part).to_be_in_viewport(ratio=1)
    assert not [move for move in phone.log if "reveal" in move]
