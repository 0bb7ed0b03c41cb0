import io

import pytest

from minesweeper.formats import write_mbf, write_tatham
from minesweeper.store import tables
from tests.support.boards import SMALL, layout_of, stored
from tests.support.replay_files import avf
from tests.support.visitor import HTMX

pytestmark = pytest.mark.sqlite_suffices


def test_the_front_page_is_a_playable_board_with_the_levels_beside_it(player):
    page = player.get("/")
    assert (page.status, page.picture) == ("ready", " ".join(["." * 9] * 9))
    assert (page.text("#mines-left"), page.text("#clock"), page.text("#banner")) == ("10", "0", "")
    assert [it["value"] for it in page.all("#levels button")] == [
        "beginner",
        "intermediate",
        "expert",
    ]
    assert page["#new-game [name=flag_win]"].has_attr("checked")
    assert page["#board"]["hx-post"] == page["#board"]["action"]
    assert not page.all("#board [hx-post]")


def test_the_front_page_comes_back_to_the_current_game(player):
    game = player.paste()
    played = game.play("reveal:0,0")
    assert player.get("/").picture == played.picture


@pytest.mark.parametrize(
    ("fields", "last_cell", "mines"),
    [
        ({"level": "intermediate"}, "15,15", "40"),
        ({"level": "expert", "width": "nonsense"}, "15,29", "99"),
        ({"level": "custom", "width": " 7 ", "height": "\t4", "mines": "19 "}, "3,6", "19"),
    ],
)
def test_a_dealt_board_has_the_size_and_mines_asked_for(player, fields, last_cell, mines):
    page = player.deal(**fields).look()
    assert (list(page.cells)[-1], page.text("#mines-left")) == (last_cell, mines)


@pytest.mark.parametrize(
    ("width", "height", "mines", "sentence"),
    [
        ("5", "5", "24", "A board of 5×5 holds 1 to 16 mines."),
        ("5", "5", "", "A board of 5×5 holds 1 to 16 mines."),
        ("5", "5", "2.5", "A board of 5×5 holds 1 to 16 mines."),
        ("3", "3", "1", "A board of 3×3 is too small"),
        ("101", "5", "1", "The width must be a whole number from 1 to 100."),
        ('"><b>', "5", "1", "The width must be"),
        ("5", "²", "1", "The height must be"),
        ("5", "9" * 5000, "1", "The height must be"),
    ],
    ids=lambda value: value[:10],
)
def test_a_bad_size_gets_the_form_back(player, width, height, mines, sentence):
    playing = player.paste().play("reveal:0,0")
    page = player.post(
        "/games", level="custom", width=width, height=height, mines=mines, flag_win="on"
    )
    assert page.code == 422
    assert page.text("#more[open] [role=alert]").startswith(sentence)
    assert [it["value"] for it in page.all("#new-game .fields input")] == [width, height, mines]
    assert [it["name"] for it in page.all("#new-game [checked]")] == ["flag_win"]
    assert page.picture == player.get("/").picture == playing.picture


def test_a_bad_grid_is_handed_back_as_text(player):
    layout = "\n*..\n.</textarea><b>"
    page = player.post("/games", HTMX, layout=layout)
    assert (page.code, page.response.headers["HX-Retarget"]) == (422, "#load")
    assert "ine 3" in page.text("[role=alert]")
    assert page["textarea"].text == "\n" + layout


@pytest.mark.parametrize("content", [write_mbf(layout_of(SMALL)), SMALL.encode("utf-16")])
def test_an_uploaded_file_decides_the_board(player, content):
    game = player.deal("expert", file=(io.BytesIO(content), "board"))
    assert game.play("reveal:2,0").picture == "..... ..... X...* ..... ..*.."


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_started_game_says_what_was_read(player, headers):
    page = player.post("/games", headers, layout="*1 \n11 \n   ")
    page = page if headers else player.get(page.response.location)
    assert page.text("#caption") == "Text grid, 3×3, 1 mine · Your own board"
    player.post("/games", layout="5x4:u20228")
    assert player.deal("beginner").look().text("#caption") == "Beginner"


def test_a_replay_file_gives_its_board_and_points_to_importing(player):
    page = player.deal(file=(io.BytesIO(avf()), "game.avf")).look()
    assert page.text("#caption").startswith("AVF replay, 5×5, 3 mines")
    assert page["#caption a"]["href"] == "/imports"


def test_text_that_comes_with_a_file_is_never_dropped_in_silence(player):
    def both(**fields):
        return player.post("/games", layout="*.", file=(io.BytesIO(b"*.."), "b.txt"), **fields)

    refused = both(loading="on")
    assert (refused.code, refused.text("textarea")) == (422, "*.")
    assert "both text and a file" in refused.text("#load[open] [role=alert]")
    page = player.enter(both()).look()
    assert (page.picture, "text was not used" in page.text("#notice")) == ("...", True)


def test_a_file_over_1_mb_is_refused_in_its_own_form(player):
    page = player.post("/games", HTMX, file=(io.BytesIO(b"." * 2**21), "b.txt"))
    assert (page.code, page.response.headers["HX-Retarget"]) == (413, "#load")
    assert page.text("[role=alert]").startswith("A board’s file or text can be at most 1 MB")


def test_an_empty_upload_is_refused_but_no_upload_is_fine(player):
    assert player.post("/games", level="expert", file=(io.BytesIO(), "board.mbf")).code == 422
    assert player.post("/games", level="expert", file=(io.BytesIO(), "")).code == 303


def test_a_start_cell_in_the_source_is_marked_until_it_is_open(player):
    game = player.paste(write_tatham(layout_of(SMALL), 2))
    assert game.look().marks == {"0,2": "start"}
    assert game.play("reveal:0,0").marks == {}


def test_play_again_keeps_the_options_and_deals_anew(player):
    game = player.deal("custom", width="12", height="10", mines="30", no_guess="on")
    game.send("reveal:5,5")
    again = player.enter(player.submit(game.lose()["#play-again"]))
    page = again.look()
    assert again.id != game.id
    assert (page.status, page.text("#caption")) == ("ready", "12×10, 30 mines · No guessing")
    assert not page["#new-game [name=flag_win]"].has_attr("checked")


def test_play_again_on_a_pasted_board_is_that_board(player):
    over = player.paste("*.").play("reveal:0,0")
    assert player.enter(player.submit(over["#play-again"])).play("reveal:0,1").status == "won"


def test_htmx_gets_the_new_game_at_once_with_its_options_remembered(player):
    page = player.post("/games", HTMX, level="expert", no_guess="on")
    assert (page.code, page.all("html"), len(page.cells)) == (200, [], 480)
    assert switches(page) == ["no-guess"]


def test_nothing_loads_from_another_host_or_inline(player):
    page = player.get("/")
    addresses = [it.get("src") or it["href"] for it in page.all("[src], [href]")]
    assert all(address.startswith(("/", "#")) and address[:2] != "//" for address in addresses)
    assert not page.all("[style], style, script:not([src])")


def switches(page):
    """The kind of board, and the names of the other switches that are on."""
    checked = page.all("[name=kind][checked], #new-game [type=checkbox][checked]")
    return [it.get("value", it["name"]) for it in checked]


def test_saving_one_switch_leaves_the_others_alone(player):
    player.deal("expert", flag_win="on")
    assert player.post("/options", no_guess="on").code == 204
    assert switches(player.get("/")) == ["no-guess", "flag_win"]
    player.post("/options", flag_win="")
    assert switches(player.get("/")) == ["no-guess"]


@pytest.mark.parametrize("form", ["#play-again", "#restart", "#levels"])
def test_a_page_loaded_before_a_switch_changed_starts_a_game_with_the_new_value(player, db, form):
    game = player.deal("expert", flag_win="on")
    game.send("reveal:8,8")
    over = game.lose()
    player.post("/options", flag_win="")
    again = player.enter(player.submit(over[form], level="expert"))
    assert not stored(db, again.id).minefield.options.flag_win


def test_a_saved_switch_still_holds_after_a_take_back(player):
    game = player.deal("expert")
    game.send("reveal:8,8")
    player.post("/options", no_guess="on")
    practice = player.enter(player.submit(game.lose()["#take-back"]))
    again = player.enter(player.submit(practice.look()["#restart"]))
    assert again.look().text("#caption") == "Expert · No guessing"


@pytest.mark.parametrize(("form", "fields"), [("#restart", {}), ("#load-board", {"layout": SMALL})])
def test_flag_win_holds_for_a_board_of_the_players_own(player, db, form, fields):
    page = player.paste(flag_win="on").look()
    player.post("/options", flag_win="")
    again = player.enter(player.submit(page[form], **fields))
    assert not stored(db, again.id).minefield.options.flag_win


def test_without_javascript_an_unticked_box_turns_its_switch_off(player):
    page = player.deal("expert", no_guess="on", flag_win="on").look()
    again = player.enter(player.submit(page["#new-game"], level="beginner"))
    assert switches(again.look()) == ["no-guess"]


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
def test_a_levels_size_in_the_custom_form_starts_that_level(db, player, level):
    form = player.deal(level, kind="no-guess", logic="hard").look()["#new-game"]
    size = {it["name"]: it["value"] for it in form.select(".fields input")}
    assert stored(db, player.enter(player.submit(form, **size)).id).size.level == level


def test_no_guessing_refuses_a_dense_size_and_the_front_page_falls_back_to_beginner(player, db):
    page = player.deal("custom", width="10", height="10", mines="80").look()
    player.post("/options", no_guess="on")
    refused = player.submit(page["#restart"])
    assert "no-guess board of 10×10 holds 1 to" in refused.text("#more[open] [role=alert]")
    with db.write() as tx:
        tx.execute(tables.players.update().values(current_game=None))
    assert player.get("/").text("#caption") == "Beginner · No guessing"
