import re

import pytest

from tests.support.boards import assert_log_gives_snapshot
from tests.support.visitor import HTMX

pytestmark = pytest.mark.sqlite_suffices


def test_settings_are_kept_per_player_and_leave_the_game_alone(player, stranger):
    before = player.paste().play("reveal:0,0")
    assert player.post("/settings", theme="dark", cell_size="large", hold_time=" 450 ").code == 303
    page = player.get("/")
    assert (page.picture, page["html"]["data-theme"]) == (before.picture, "dark")
    assert (page["html"]["data-cell-size"], page["#game"]["data-hold-time"]) == ("large", "450")
    assert not page["#game"].has_attr("data-click-chords")
    defaults = stranger.get("/settings").all("[checked]")
    assert [it.get("value", it["name"]) for it in defaults] == [
        "",
        "classic",
        "fit",
        "click_chords",
    ]


@pytest.mark.parametrize(
    "bad",
    [
        {"theme": "pink"},
        {"cell_size": ""},
        {"hold_time": "5"},
        {"hold_time": "x"},
        {"language": "tlh"},
    ],
)
def test_a_bad_setting_is_refused_with_the_others_kept(player, bad):
    page = player.post("/settings", question_marks="on", **bad)
    assert (page.code, len(page.all("[role=alert]"))) == (422, 1)
    assert page["[name=question_marks]"].has_attr("checked")
    assert not player.get("/settings")["[name=question_marks]"].has_attr("checked")


def save(player, page, **edits):
    """Post the page's form as a browser without JavaScript does. `None` unticks a box."""
    inputs = page.all("#settings :is([checked], [type=number], [type=hidden])")
    fields = {it["name"]: it.get("value", "on") for it in inputs} | edits
    return player.post("/settings", **{name: it for name, it in fields.items() if it is not None})


def chosen(player):
    inputs = player.get("/settings").all("#settings :is([checked], [type=number])")
    return {it["name"]: it.get("value", "on") for it in inputs}


@pytest.mark.parametrize("refused_first", [False, True])
def test_a_page_left_open_saves_only_what_was_changed_on_it(player, refused_first):
    stale = player.get("/settings")
    newer = {"theme": "dark", "language": "de", "hold_time": "500", "question_marks": "on"}
    save(player, player.get("/settings"), **newer)
    edits = {"cell_size": "large", "click_chords": None}
    if refused_first:
        stale, edits = save(player, stale, hold_time="5", **edits), {"hold_time": "300"}
        assert stale.code == 422
    assert save(player, stale, **edits).code == 303
    assert chosen(player) == newer | {"cell_size": "large"}


def test_the_script_changes_only_the_settings_that_it_names(player):
    before = chosen(player)
    player.post("/settings", HTMX, live_pace="on")
    player.post("/settings", HTMX, theme="dark")
    assert chosen(player) == before | {"live_pace": "on", "theme": "dark"}
    player.post("/settings", HTMX, live_pace="off")
    assert chosen(player) == before | {"theme": "dark"}


def test_saving_by_script_gets_a_bare_answer_and_leaves_no_message_for_a_later_page(player):
    assert player.post("/settings", HTMX, theme="dark").code == 204
    refusal = player.post("/settings", HTMX, theme="space", hold_time="5")
    assert refusal.code == 422
    assert refusal.soup.get_text() == "The hold time is a whole number from 100 to 1000 ms."
    page = player.get("/settings")
    assert (page["html"]["data-theme"], page.all(".success")) == ("dark", [])


def test_the_log_still_gives_the_board_after_question_marks_are_switched_off(player, db):
    game = player.paste()
    player.post("/settings", question_marks="on")
    assert game.send("flag:0,0", "flag:0,0").cells == {"0,0": "question"}
    player.post("/settings")
    assert game.send("flag:0,0").cells == {"0,0": "flag"}
    assert_log_gives_snapshot(db, game.id)


def test_no_page_says_mine_in_the_space_theme(player):
    player.post("/settings", theme="space")
    game = player.paste()
    pages = [
        game.send("reveal:0,0", "flag:4,4"),
        game.send("hint", "hint"),
        game.send("reveal:2,0"),
    ]
    replay = pages[-1]["a.button[href*=replays]"]["href"]
    pages += [
        player.get(url) for url in ("/", "/help", "/history", "/settings", f"{replay}?step=2")
    ]
    pages.append(player.post("/games", level="custom", width="5", height="5", mines="99"))
    for page in pages:
        words = " ".join(
            [page.soup.get_text(" "), *(it["aria-label"] for it in page.all("[aria-label]"))]
        )
        assert not re.search(r"\bmines?\b", words, re.IGNORECASE)
    assert pages[2]["#cell-2-4"]["aria-label"] == "Black hole, row 3, column 5"
    assert pages[-1].text("[role=alert]") == "A board of 5×5 holds 1 to 16 black holes."
