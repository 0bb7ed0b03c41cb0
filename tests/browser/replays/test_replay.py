import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def replay(tab):
    """The replay of a lost game, and the board as it stood after each move."""
    pictures = [tab.start(layout=".*....*.").picture]
    for act, place in (tab.click, "0,0"), (tab.flag, "0,1"), (tab.click, "0,2"), (tab.click, "0,6"):
        act(place)
        pictures.append(tab.picture)
    tab["#banner a[href*=replays]"].first.click()
    expect(tab["#scrubber"]).to_have_attribute("aria-valuetext", "Move 3 of 4")
    tab.press("Home")
    return pictures


def test_stepping_and_scrubbing_show_what_the_player_saw(tab, replay):
    for key, step in (
        ("ArrowRight", 1),
        ("ArrowRight", 2),
        ("End", 4),
        ("ArrowLeft", 3),
        ("Home", 0),
    ):
        tab.press(key)
        assert (tab.picture, tab["#at"].inner_text()) == (replay[step], str(step))
    tab["#scrubber"].fill("3")
    tab["#step-back"].click()
    tab.click("0,4")
    assert (tab.picture, tab["#mines-left"].inner_text()) == (replay[2], "1")


def test_a_link_into_the_middle_can_be_stepped_back_from(tab, replay):
    tab.page.goto(tab.page.url.partition("?")[0] + "?step=2")
    assert tab.picture == replay[2]
    tab.press("Home")
    assert (tab.picture, tab["#board [data-mark]"].count()) == (replay[0], 1)


def test_the_play_button_runs_a_replay_to_its_end(tab, replay):
    tab["#speed"].select_option("4")
    tab["#play"].click()
    tab.expect_status("lost")
    expect(tab["#play"]).to_have_attribute("aria-pressed", "false")
    assert tab.picture == replay[-1]


@pytest.mark.parametrize("mark", ["#marks .needless", ".timeline .needless circle"])
def test_one_click_on_a_mark_explains_it(tab, replay, mark):
    tab[mark].click(force=True)
    expect(tab["#advice"]).to_contain_text("Next, move 4. A needless guess")
    assert (tab.picture, tab.cell("0,3").get_attribute("data-mark")) == (replay[3], "safe")


def test_the_link_can_be_copied(tab, replay):
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab["text=Copy link"].click()
    expect(tab["#announcer"]).to_have_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == tab.page.url.partition("?")[0]


def test_the_address_keeps_the_move_and_any_move_can_be_studied_and_played_on(tab, replay):
    tab.press("ArrowRight")
    tab["#odds"].click()
    expect(tab.cell("0,1")).to_have_text("100")
    tab.page.wait_for_url("**/*?*step=1*")
    tab["#play-from"].click()
    expect(tab["#caption"]).to_contain_text("Assisted")
    assert tab.picture == replay[1]


def test_a_raced_replay_moves_by_itself_and_is_announced_at_its_end(tab):
    tab.start(layout=".*..*.")
    url, now = f"/games/{tab.game_id}/moves", int(tab["#game"].get_attribute("data-now"))
    moves = f"back@{now} reveal:0,0@{now} reveal:0,2@{now + 1500} reveal:0,1@{now + 1600}"
    tab.page.request.post(url, form={"page": "earlier", "first": 1, "version": 0, "moves": moves})
    tab.page.goto(f"/replays/{tab.stored.result.replay}")
    tab["#race button"].click()
    expect(tab["#ghost-bar progress"]).to_have_attribute("value", "0")
    tab["html[data-ready]"].wait_for()
    tab.reveal_all(["0,0"])
    # From here on, no answer can move the bar.
    tab.page.route("**/moves", lambda _: None)
    expect(tab["#announcer"]).to_contain_text("Replay is out.")
    expect(tab["#ghost-bar progress"]).to_have_attribute("value", "50")
    expect(tab["#own-bar progress"]).to_have_attribute("value", "25")


def test_a_map_shows_on_the_final_board_and_gives_way_to_a_remarks_moment(tab, replay):
    expect(tab["#time-map"]).to_be_hidden()
    tab["[name=map][value=time]"].check()
    expect(tab["#time-map"]).to_be_visible()
    assert tab.picture == replay[-1]
    tab["#practise li a"].first.click()
    expect(tab["#time-map"]).to_be_hidden()
    expect(tab["#advice"]).to_contain_text("Next, move 4.")
    expect(tab["#analyse"]).to_have_attribute("href", re.compile(r"/analyse\?step=3$"))


def test_a_wins_solution_plays_to_a_cleared_board(tab):
    tab.start(layout=".*....*.").reveal_all(["0,0"])
    tab.win()
    tab["#banner a[href*=replays]"].first.click()
    tab["#fewest a"].click()
    expect(tab["#scrubber"]).to_have_attribute("aria-valuetext", "Move 0 of 3")
    tab.press("h", "ArrowRight")
    assert tab.picture == "..1001.."
    tab["#speed"].select_option("16")
    tab["#play"].click()
    tab.expect_status("won")
    assert tab.picture == "1F1001F1"
