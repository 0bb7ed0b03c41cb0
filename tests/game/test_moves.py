import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.play.game import game_clock, update
from tests.support.boards import SMALL, WALL, assert_log_gives_snapshot, events_of, stored
from tests.support.needs import sample
from tests.support.real_games import real_games
from tests.support.visitor import HTMX, OpenGame, Visitor

OPENED = "00000 11011 .101. .212. ....."


def test_the_plain_form_posts_and_is_redirected_to_the_same_cell_and_move(player):
    game = player.paste()
    answer = player.post(f"{game.url}/moves", cell="2,0", move="flag")
    assert (answer.code, answer.response.location) == (303, game.url)
    page = game.look()
    assert page["[autofocus]"]["data-state"] == page["[name=move][checked]"]["value"] == "flag"


def test_without_javascript_a_hint_takes_the_focus(player):
    game = player.paste()
    player.post(f"{game.url}/moves", cell="0,0", move="reveal")
    player.post(f"{game.url}/moves", move="hint")
    assert game.look()["[autofocus]"]["data-mark"] == "clue"


def test_a_request_that_names_no_version_gets_every_cell(player):
    answer = player.post(f"{player.paste().url}/moves", HTMX, cell="0,0", move="reveal")
    assert (answer.status, answer.picture, answer.all("html")) == ("playing", OPENED, [])


def test_many_cells_share_a_button_for_each_state_but_marked_ones_keep_their_own(player):
    game = player.paste(WALL)
    opened = game.send("reveal:0,0").response.text
    assert re.findall(r'data-state="(\w+)" data-runs', opened) == ["0", "2", "3"]
    assert 'data-state="0" data-runs="[[0,0,8],[1,0,8],' in opened
    assert 'data-state="2" data-runs="[[0,9,9],[7,9,9]]"' in opened
    assert (opened.count("<button"), len(game.send("pause").cells)) == (3, 96)
    hinted = game.send("resume", "hint")
    assert hinted.response.text.count('name="cell"') == len(hinted.marks) > 0
    assert {*map(str, hinted.all("[name=cell]"))} == {*map(str, game.look().all("[name=cell]"))}


def test_the_answer_holds_only_what_the_page_lacks(player):
    game = player.paste()
    game.send("reveal:0,0")
    answer = game.send("flag:2,0")
    assert (answer.cells, answer.text("#mines-left")) == ({"2,0": "flag"}, "2")
    assert len(answer.response.data) + len(str(answer.response.headers)) < 1000
    game.another_tab().send("flag:2,4")
    assert game.send("reveal:3,0").cells == {"2,4": "flag", "3,0": "1"}
    assert game.send().cells == {}
    assert len(game.post_batch([], 1, version=999).cells) == 25


def test_the_first_reveal_lays_the_mines_around_it(player, db):
    game = player.deal("custom", width="5", height="5", mines="16")
    game.send("flag:2,2", "reveal:2,2", "flag:2,2", "chord:0,0")
    assert stored(db, game.id).minefield.layout is None
    assert game.play("reveal:2,2").picture == "FFFFF F535F F303F F535F FFFFF"


@pytest.mark.parametrize(
    ("move", "status", "words"),
    [("reveal:0,1", "lost", "Game Over"), ("reveal:0,2", "won", "You won!")],
)
def test_the_last_move_sends_the_banner_and_one_event_and_later_moves_are_ignored(
    player, db, move, status, words
):
    game = player.paste(".*.")
    assert "HX-Trigger" not in game.send("reveal:0,0").response.headers
    answer = game.send(move)
    assert (answer.status, answer.text("#banner h2")) == (status, words)
    assert answer.response.headers["HX-Trigger"] == f"game-{status}"
    assert answer.all("form#play-again")
    after = game.send("flag:0,2", "reveal:0,2", "hint", "pause")
    assert "HX-Trigger" not in after.response.headers
    assert (after.status, len(events_of(db, game.id))) == (status, 2)


def test_repeated_and_overtaken_requests_apply_each_move_once(player, db):
    game, flags = player.paste(), ["flag:0,0", "flag:0,1", "flag:0,2"]
    for batch, first in (flags[:2], 1), (flags[:1], 1), (flags, 1), (flags[1:], 2), (flags, 1):
        assert game.post_batch(batch, first, 0).code == 200
    assert [event.cell for event in events_of(db, game.id)] == [0, 1, 2]


def test_a_second_tab_has_its_own_numbers_and_old_pages_are_forgotten(player, db):
    game = player.paste()
    for _ in range(game_clock.PAGES_PER_SEAT + 5):
        game.another_tab().send("flag:0,0")
    saved = stored(db, game.id)
    assert (saved.clicks, len(saved.seats[0].pages)) == (
        game_clock.PAGES_PER_SEAT + 5,
        game_clock.PAGES_PER_SEAT,
    )


def test_concurrent_first_reveals_and_flags_are_applied_one_after_another(app, player, db):
    game = player.deal("expert")
    cookie = player.client.get_cookie(app.config["SESSION_COOKIE_NAME"])

    def play_row(row):
        visitor = Visitor(app)
        visitor.client.set_cookie(cookie.key, cookie.value)
        tab = OpenGame(visitor, game.url)
        return [
            tab.send(move).code for move in ["reveal:8,8", *(f"flag:{row},{c}" for c in range(9))]
        ]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(play_row, range(6))) == [[200] * 10] * 6
    assert len(events_of(db, game.id)) == 60
    assert_log_gives_snapshot(db, game.id)


CELL_MOVES = st.builds(
    "{}:{},{}".format,
    st.sampled_from(["reveal", "flag", "flag", "chord"]),
    st.integers(0, 4),
    st.integers(0, 4),
)
CONTROLS = st.sampled_from(["pause", "resume", "away", "back", "hint", "show-odds", "hide-odds"])


@pytest.mark.sqlite_suffices
@settings(max_examples=sample(15, thorough=40))
@given(st.lists(st.tuples(st.integers(0, 1), CELL_MOVES | CONTROLS), min_size=4, max_size=14))
def test_patched_tabs_always_match_a_fresh_rendering(player, db, turns):
    game = player.paste(flag_win="on")
    game.look()  # Only the first page says what the board was read from.
    tabs = [game, game.another_tab()]
    parts = "[name=cell], #mines-left, #face, #pause, #hint, #odds, #advice, #caption"
    shown = [{it["id"]: str(it) for it in game.look().all(parts)} for _ in tabs]
    for tab, move in [(0, "reveal:0,0"), *turns]:
        shown[tab] |= {it["id"]: str(it) for it in tabs[tab].send(move).all(parts)}
        fresh = {it["id"]: str(it) for it in game.post_batch([], 1, version=10**6).all(parts)}
        # The face looks the same before the first reveal as after it.
        assert {
            id: html.replace('"ready"', '"playing"') for id, html in shown[tab].items()
        } == fresh
    assert_log_gives_snapshot(db, game.id)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"cell": "0,0"},
        {"move": "reveal"},
        {"move": "mark", "cell": "0,0"},
        {"move": "take-back"},
        *(
            {"move": "flag", "cell": cell}
            for cell in ["5,0", "0,5", "-1,0", "1", "a,b", "1,1,1", "٣,1"]
        ),
        {"move": "flag", "cell": "0,0", "version": "x"},
        {"moves": "flag:0,0", "first": "1"},
        {"moves": "flag:0,0", "page": "p", "first": "0"},
        {"moves": "flag:0,0", "page": "p", "first": "9" * 30},
        {"moves": "flag:0,0@x", "page": "p", "first": "1"},
        {"moves": "pause@" + "9" * 30, "page": "p", "first": "1"},
        {"moves": "", "page": "p", "first": "1", "at": "-1"},
        {"moves": "flag:0,0 flag:9,9", "page": "p", "first": "1"},
    ],
    ids=str,
)
def test_a_malformed_move_is_refused_whole(player, db, fields):
    game = player.paste()
    answer = player.post(f"{game.url}/moves", HTMX, **fields)
    assert (answer.code, answer.response.mimetype) == (400, "text/plain")
    assert events_of(db, game.id) == []


def test_moves_per_request_and_per_game_are_limited(player, monkeypatch):
    game = player.paste()
    refused = game.send(*["flag:0,0"] * 501)
    assert (refused.code, refused.response.text) == (413, "Send at most 500 moves in one request.")
    monkeypatch.setattr(update, "MOVES_PER_GAME", 500)
    assert game.send(*["flag:0,0"] * 500).code == 200
    refused = game.send("flag:0,0")
    assert (refused.code, "Start a new one" in refused.response.text) == (413, True)


def test_no_answer_differs_between_two_layouts_that_show_the_same_cells(app, time):
    def everything_seen(layout):
        visitor = Visitor(app)
        game = visitor.paste(layout)
        answers = [game.send(move) for move in ["reveal:0,0", "flag:4,4", "hint", "show-odds"]]
        urls = ["/", "/history", "/history.csv", f"{game.url}/layout.txt", f"{game.url}/layout.mbf"]
        answers += map(visitor.get, urls)
        with visitor.client.session_transaction() as session:
            assert set(session) == {"player"}
        return [
            (
                it.code,
                [h for h in it.response.headers if h[0] != "Set-Cookie"],
                it.response.text.replace(game.id, ""),
            )
            for it in answers
        ]

    assert everything_seen(SMALL + "\n*....") == everything_seen(SMALL + "\n...*.")


def test_another_players_game_is_not_found(app, player, stranger):
    game = player.paste()
    game.play("reveal:2,0")
    for visitor in stranger, Visitor(app):
        answers = [visitor.get(game.url), visitor.get(f"{game.url}/layout.txt")]
        for path in "moves", "repeat", "take-back":
            answers.append(visitor.post(f"{game.url}/{path}", cell="0,0", move="flag"))
        assert [answer.code for answer in answers] == [404] * 5


def test_a_chord_that_opens_nothing_says_why_as_the_board_then_was(player):
    game = player.paste()
    game.send("reveal:0,0")
    assert game.send("chord:0,1").text("#said").endswith("and so is all that it can open.")
    said = game.send("flag:2,0 flag:3,0 chord:2,1 flag:3,0").text("#said")
    assert "Nothing opened. This 1 has 2 flags beside it." in said


def test_moves_are_announced(player):
    game = player.paste()
    said = [
        game.send(move).text("#said")
        for move in ["reveal:0,0", "chord:2,1", "flag:2,0", "reveal:2,0", "chord:2,1", "flag:2,0"]
    ]
    assert said == [
        "Opened 16 cells.",
        "Nothing opened. This 1 has 0 flags beside it. It opens its neighbours only when it has "
        "exactly 1.",
        "Flagged. 2 mines left.",
        "Flagged, so not opened.",
        "Opened 1 cell: 1.",
        "Mark removed. 3 mines left.",
    ]
    assert game.look()["#cell-3-1"]["aria-label"] == "2, row 4, column 2"


def test_moves_that_arrive_together_are_each_announced(player):
    game = player.paste()
    assert game.send("reveal:0,0", "flag:2,0", "flag:2,0", "reveal:3,0").text("#said") == (
        "Opened 16 cells. Flagged. Mark removed. Opened 1 cell: 1. 3 mines left."
    )
    assert game.send(*["flag:2,0"] * 25).text("#said").startswith("5 earlier moves were made.")


@pytest.mark.parametrize("real", real_games("toollib-002", "flop-007", "sweepingview-002"))
def test_a_real_game_over_the_wire(player, real):
    game = player.paste("\n".join(real["layout"]))
    page = game.play(*(f"{kind}:{row},{col}" for _, kind, row, col in real["moves"]))
    assert (page.status, page.stats["3bv"]) == (real["status"], str(real["bbbv"]))
    assert len(re.findall(r"\d", page.picture)) == real["opened"]
