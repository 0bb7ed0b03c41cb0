"""How a board is sized and turned, which part of it is in view, and its overview."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import NO_GUESS

# Expert's size. Revealing 0,0 opens five rows, and a hint then names two numbers by letter.
STRIPES = "\n".join(["." * 30] * 5 + [".*" * 15] * 11)
# Revealing 10,10 opens the six rows and columns from 10,10 on, and the numbers around them.
POCKET = "\n".join(
    "".join("." if min(row, col) >= 9 and max(row, col) <= 16 else "*" for col in range(30))
    if 8 <= row <= 17
    else "." * 30
    for row in range(30)
)
# How far the letter of each named number reaches into that number, in pixels.
OVERLAPS = """cells => cells.map((cell) => {
  const [badge, number] = [getComputedStyle(cell, "::after"), new Range()];
  number.selectNodeContents(cell);
  const left = cell.getBoundingClientRect().left + cell.clientLeft + parseFloat(badge.left);
  return left + parseFloat(badge.width) - number.getBoundingClientRect().left;
})"""


def side(tab):
    return tab.cell("0,0").bounding_box()["width"]


def resize(tab, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})


def test_a_phone_sees_all_of_intermediate_if_its_cells_stay_at_22_px(phone):
    phone.start(layout=NO_GUESS["intermediate"])
    for width, pixels in (390, 23), (320, 32), (360, 22):
        resize(phone, width, 720)
        assert side(phone) == pixels
        expect(phone[".overview"]).to_be_visible(visible=width == 320)
    phone.reveal_all(["4,4"])
    phone.reveal_all(phone.places(mined=True)[:1])
    phone.page.goto(phone["a[href*=replays]"].first.get_attribute("href"))
    assert side(phone) == 22
    assert phone["#board"].evaluate("it => it.scrollWidth == it.clientWidth")


def test_a_wide_board_and_its_replays_maps_turn_only_where_it_would_not_fit_across(tab):
    tab.start(layout=NO_GUESS["expert"]).reveal_all(["4,4"])
    tab.reveal_all(tab.places(mined=True)[:1])
    for address in tab.page.url, tab["a[href*=replays]"].first.get_attribute("href"):
        tab.page.goto(address)
        for width, is_upright in (800, False), (706, False), (705, True):
            resize(tab, width, 900)
            assert (tab.middle_of("0,29")[0] == tab.middle_of("0,0")[0]) == is_upright
            turns = tab[".overlay"].evaluate_all(
                "all => all.map((it) => it.computedStyleMap().get('transform') != 'none')"
            )
            assert set(turns) == ({is_upright} if "replays" in address else set())


def test_the_overview_follows_the_board_leads_about_it_and_hides_in_a_pause(phone):
    phone.start(layout=POCKET)
    overview, board = phone[".overview"].bounding_box(), phone["#board"].bounding_box()
    assert overview["y"] + overview["height"] <= board["y"]
    phone.reveal_all(["10,10"])
    expect(phone[".overview .open"]).to_have_attribute(
        "d", "".join(f"M9 {row}h8v1h-8z" for row in range(9, 17))
    )
    phone.page.touchscreen.tap(overview["x"] + overview["width"] - 2, overview["y"] + 44)
    expect(phone.cell("29,29")).to_be_in_viewport(ratio=0.9)
    phone.page.wait_for_function(
        """() => {
          const { x, y, width, height } = document.querySelector(".in-view").getBBox();
          return Math.round(x + width) === 30 && Math.round(y + height) === 30;
        }"""
    )
    phone.press("p")
    expect(phone[".overview"]).to_be_hidden()


def test_the_first_opening_comes_into_view_and_so_it_does_in_a_new_tab(phone):
    phone.start(layout=POCKET)["#board"].evaluate("it => it.scrollTo(0, 0)")
    phone.reveal_all(["10,10"])
    for tab in phone, phone.twin():
        for corner in "9,9", "16,16":
            expect(tab.cell(corner)).to_be_in_viewport(ratio=1)


@pytest.fixture
def small_phone(open_tab):
    tab = open_tab(phone=True, viewport={"width": 320, "height": 568})
    return tab.set(hold_time="1000")


def test_a_hints_letters_leave_their_numbers_clear_at_every_size(small_phone):
    tab = small_phone.start(layout=STRIPES)
    tab.reveal_all(["0,0"])
    tab.press("h", "h")
    for pixels in 12, 15, 18, 22, 32:
        tab[".frame"].evaluate(
            "(it, size) => it.style.setProperty('--framed', size)", f"{pixels}px"
        )
        overlaps = tab["#board [data-mark=clue][data-clue]"].evaluate_all(OVERLAPS)
        assert len(overlaps) == 2
        # A digit has about a pixel of blank space at its side.
        assert max(overlaps) <= 1, pixels


def test_a_hinted_cell_stays_in_view_when_a_tap_lets_the_board_grow_back(small_phone):
    tab = small_phone.start(layout=NO_GUESS["expert"])
    tab.reveal_all(["4,4"])
    # A hint whose cells lie far apart, which the viewport shows when the phone's width changes.
    safe = tab.places(mined=False)[0]
    row, col = map(int, safe.split(","))
    for place in safe, f"{row + 13},{col + 13}":
        tab.cell(place).evaluate("it => { it.dataset.mark = 'safe'; }")
    resize(tab, 321, 568)
    tab.page.wait_for_function("() => document.getElementById('cell-0-0').offsetWidth < 24")
    tab.cell(f"{row + 13},{col + 13}").evaluate("it => it.removeAttribute('data-mark')")
    tab.cell(safe).tap()
    tab.settle()
    assert side(tab) == 32
    expect(tab.cell(safe)).to_be_in_viewport(ratio=1)
