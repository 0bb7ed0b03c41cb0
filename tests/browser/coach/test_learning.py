import pytest
from playwright.sync_api import expect

from minesweeper.formats.position_code import write_code
from minesweeper.play.coach.course import FIRST_COURSE
from minesweeper.play.coach.lessons import Attempt
from minesweeper.rules.minefield import Move
from tests.browser.game.test_stray_presses import Presses, key
from tests.solver.positions import drawn
from tests.support.learner import right_moves

CODE = write_code(drawn(2, "1.1..."))
# Asks for hints, and opens what they mark as safe, until the game ends. In the page, since the
# hundreds of presses would take a minute as taps.
FOLLOW_HINTS = """async () => {
  const press = async (controls) => {
    for (const control of controls) control.click();
    do await new Promise((done) => setTimeout(done)); while (window.busy);
  };
  for (let presses = 0; presses < 3000 && board.dataset.status === "playing"; presses++) {
    const safe = document.querySelectorAll("#board [data-mark=safe][data-state=hidden]");
    await press(safe.length ? safe : [document.getElementById("hint")]);
  }
}"""


def aim_and_tap(phone, target):
    # No finger is this quick, and only a key between two taps tells them from a double tap.
    phone.keyboard.press("Shift")
    target.tap(force=True)


def tap(phone, target):
    """Tap something on a study page, and wait for the page that it leads to."""
    before = phone.page.url
    aim_and_tap(phone, target)
    phone.page.wait_for_function("before => location.href !== before", arg=before, polling=5)


def take(phone, lesson, side):
    """Returns the side that the switch was left on, where it must stay for the next lesson."""
    for number, task in enumerate(lesson.tasks):
        if number:
            tap(phone, phone["#go-on"])
        attempt = Attempt(task)
        for move, cell in right_moves(attempt):
            attempt.play(move, cell)
            wanted = "flag" if move is Move.FLAG else "reveal"
            if side != wanted and task.goal.takes_flags:
                side = wanted
                aim_and_tap(phone, phone[f"#switch .{side}"])
            tap(phone, phone.cell("{},{}".format(*attempt.view.size.locate(cell))))
    expect(phone["#advice"]).to_contain_text("Lesson done!")
    return side


def test_a_newcomer_goes_through_the_lessons_to_a_win_on_hints_alone(phone):
    phone.page.goto("/")
    phone["#welcome a"].tap()
    phone.page.wait_for_url("**/learn/*")
    side = "reveal"
    for lesson in FIRST_COURSE.lessons:
        side = take(phone, lesson, side)
        tap(phone, phone["#go-on"])
    expect(phone["#caption"]).to_have_text("Beginner · No guessing · Easy logic")
    phone.page.wait_for_selector("html[data-ready]")
    aim_and_tap(phone, phone.cell("8,8"))
    phone.expect_status("playing")
    phone.page.evaluate(FOLLOW_HINTS)
    phone.expect_status("won")


def double(tab, phone, selector, *, brings):
    """Press a control twice, with the second press coming once the page has changed."""
    tab.keyboard.press("Shift")
    box = tab[selector].bounding_box()
    press, point = Presses(tab, phone), (box["x"] + box["width"] - 20, box["y"] + 20)
    press(point)
    expect(tab[brings]).to_be_visible()
    assert tab.page.evaluate("at => document.elementFromPoint(...at).id", point) == brings[1:]
    press(point)
    return press, point


def requests_of(tab):
    """Returns a function that counts what the page's script has fetched since now."""
    tab.page.evaluate(
        """() => {
          const { fetch } = window;
          window.asked = 0;
          window.fetch = (...given) => ++window.asked && fetch(...given);
        }"""
    )
    return lambda: tab.page.evaluate("asked")


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_a_double_press_does_not_press_the_control_that_replaces_the_first(open_tab, phone):
    tab = open_tab(phone=phone)
    # The next puzzle is this one again, so that the controls are in the same place.
    tab.page.route("/puzzles", lambda it: it.continue_(url=f"{it.request.url}/{CODE}"))
    for url, first, second in [
        (f"/puzzles/{CODE}", "#give-up", "#go-on"),
        (f"/puzzles/{CODE}?answer=-1", "#go-on", "#give-up"),
        ("/learn/1-1", "#hint", "#task"),
        (f"/analyse?position={CODE}", "#hint", "#odds"),
    ]:
        tab.page.goto(url)
        asked = requests_of(tab)
        press, point = double(tab, phone, first, brings=second)
        assert asked() == 1, url
        press(point, after=0.6)
        tab.page.wait_for_function("() => asked === 2")
        expect(tab[first]).to_be_visible()


def test_enter_twice_on_show_me_keeps_the_answer_in_view(tab):
    tab.page.goto(f"/puzzles/{CODE}")
    tab["#give-up"].focus()
    asked, at = requests_of(tab), tab.page.evaluate("Date.now()") / 1000
    key(tab, "Enter", at)
    expect(tab["#go-on, #next-step"].and_(tab[":focus"])).to_have_count(1)
    key(tab, "Enter", at + 0.2)
    assert asked() == 1
    key(tab, "Enter", at + 0.8)
    tab.page.wait_for_function("() => asked === 2")


def test_enter_on_an_answered_puzzle_goes_on_unless_it_was_pressed_twice(tab):
    tab.page.goto(f"/puzzles/{CODE}")
    tab["#board [data-state=hidden]"].first.focus()
    asked, at = requests_of(tab), tab.page.evaluate("Date.now()") / 1000
    key(tab, "Enter", at)
    expect(tab["#go-on"]).to_be_visible()
    key(tab, "Enter", at + 0.2)
    assert asked() == 1
    key(tab, "Enter", tab.page.evaluate("Date.now()") / 1000 + 0.8)
    tab.page.wait_for_function("() => asked === 2")


def test_a_refused_paste_keeps_what_was_just_drawn(tab):
    tab.page.goto("/analyse")
    tab.cell("0,0").click()
    expect(tab.cell("0,0")).to_have_attribute("data-state", "1")
    tab["#paste textarea"].fill("not a position")
    tab["#paste button"].click()
    expect(tab["#paste [role=alert]"]).to_be_visible()
    expect(tab.cell("0,0")).to_have_attribute("data-state", "1")


def test_drawing_keeps_a_typed_mine_count_and_applying_it_keeps_the_brush(tab):
    tab.page.goto("/analyse")
    tab["[name=mines]"].fill("7")
    tab.cell("0,0").click()
    expect(tab.cell("0,0")).to_have_attribute("data-state", "1")
    tab["#brushes [value='3']"].check()
    tab["#resize .primary"].click()
    expect(tab["#mines-left"]).to_have_text("7")
    expect(tab["#brushes :checked"]).to_have_value("3")
    expect(tab.cell("0,0")).to_have_attribute("data-state", "1")


def test_the_one_and_a_half_click_is_really_made_with_a_mouse(tab):
    tab.page.goto("/learn/one-and-a-half-click")
    mine, advice = tab.cell("1,1"), tab["#advice"]
    tab.flag("1,1")
    expect(mine).to_have_attribute("data-state", "flag")
    tab.click("1,2")
    expect(advice).to_contain_text("You let go")
    expect(mine).to_have_attribute("data-state", "hidden")
    tab.point_at("1,1")
    tab.mouse.down(button="right")
    expect(mine).to_have_attribute("data-state", "flag")
    tab.point_at("1,2")
    tab.mouse.down()
    tab.mouse.up()
    tab.mouse.up(button="right")
    expect(advice).to_contain_text("Right!")
    # Keys need no button, whatever the mouse did last.
    tab["#go-on"].press("Enter")
    expect(advice).to_contain_text("three in a row")
    for column in 1, 4, 7:
        tab.cell(f"1,{column}").press("f")
        tab.keyboard.press("ArrowDown")
        tab.keyboard.press("Enter")
    expect(advice).to_contain_text("Right!")
