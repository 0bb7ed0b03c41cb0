import pytest

from minesweeper.formats import read_board
from minesweeper.play.replays.review import FORMAT
from minesweeper.store import reviews
from tests.support.boards import SMALL, layout_of
from tests.support.room import Party, clear
from tests.support.visitor import Visitor


def replay_url(game):
    return game.look()["#banner a.button[href*=replays]"]["href"]


@pytest.fixture
def lost(player, time):
    """A forced guess, a flag, a second forced guess, a waste, a needless guess, a blunder."""
    game = player.paste(".*....*.")
    for seconds, move in enumerate(
        ["reveal:0,0", "flag:0,1", "reveal:0,2", "reveal:0,2", "reveal:0,5"]
    ):
        time.advance(seconds)
        game.send(move)
    game.send("pause")
    time.advance(100)
    game.send("resume", "flag:0,1", "reveal:0,1")
    return game


def test_the_review_grades_each_move_by_what_the_player_could_see(player, lost):
    page = player.get(replay_url(lost))
    assert [(it["data-grade"], it.span.text) for it in page.all("#marks li")] == [
        ("forced", "25% risk"),
        ("forced", "17% risk"),
        ("needless", "25% risk"),
        ("blunder", "100% risk"),
    ]
    assert "Accuracy 50%" in page.text("#accuracy")
    assert "3 guesses. The chance of surviving them all was 47%" in page.text("#luck")
    spent = {it["data-activity"]: it.select("td")[1].text[:4] for it in page.all("[data-activity]")}
    assert spent == {
        "forced": "2.00",
        "needless": "4.00",
        "blunder": "0.00",
        "flag": "1.00",
        "wasted": "3.00",
    }


def test_a_mark_links_to_its_position_and_explanation(player, lost):
    page = player.get(player.get(replay_url(lost))["[data-grade=needless] a"]["href"])
    assert (page.picture, page.marks) == (
        "1F1.....",
        {"0,1": "known-mine", "0,2": "clue", "0,3": "safe", "0,5": "played"},
    )
    assert page.text("#advice").startswith("Next, move 5. A needless guess")


def test_the_last_step_has_the_markup_of_the_live_board(player, lost):
    def cells(page):
        return [
            (it["id"], it["data-state"], it.text)
            for it in page.all("#board [role=gridcell] button")
        ]

    assert cells(player.get(replay_url(lost) + "?step=999")) == cells(lost.look())


def test_a_safe_first_reveal_is_not_graded_as_a_guess(player):
    game = player.deal("expert")
    game.send("reveal:8,8")
    game.lose()
    assert len(player.get(replay_url(game)).all("#marks li")) == 1


def test_anyone_can_open_a_replay_and_it_does_not_give_away_the_games_id(app, lost):
    visitor = Visitor(app)
    page = visitor.get(replay_url(lost))
    assert (page.code, lost.id in page.response.text) == (200, False)
    with visitor.client.session_transaction() as session:
        assert "player" not in session
    token = replay_url(lost).rpartition("/")[2]
    assert [visitor.get(url).code for url in (f"/games/{token}", f"/replays/{lost.id}")] == [
        404,
        404,
    ]


def test_play_this_board_marks_the_start_and_shows_the_time_to_beat(player, stranger, time):
    game = player.paste()
    game.send("reveal:0,3")
    time.advance(9)
    won = game.win()
    again = stranger.enter(stranger.submit(stranger.get(replay_url(game))["#repeat"]))
    assert again.look().marks == {"0,3": "start"}
    assert "Time to beat: 9.00 s" in again.look().text("#caption")
    assert (again.win().picture, again.look().text(".badge")) == (won.picture, "Time beaten")


def test_a_layout_is_exported_only_after_the_end(player):
    game = player.paste()
    game.send("reveal:0,3")
    assert player.get(f"{game.url}/layout.txt").code == 403
    links = game.lose().all(".exports a[href*=layout]")
    answers = [player.client.get(link["href"]) for link in links]
    assert all(it.headers["Content-Disposition"].startswith("attachment") for it in answers)
    text, mbf, tatham = (it.data for it in answers)
    assert text.decode() == SMALL + "\n"
    assert mbf == bytes([5, 5, 0, 3, 0, 2, 4, 2, 2, 4])
    assert (read_board(tatham).layout, read_board(tatham).start) == (layout_of(SMALL), 3)


def test_a_dealt_board_cannot_be_copied_in_play(player):
    game = player.deal("expert")
    game.send("reveal:8,8")
    assert [player.post(f"{game.url}/{path}").code for path in ("repeat", "take-back")] == [
        403,
        403,
    ]


def test_the_review_opens_with_tips_that_lead_to_their_moments(player, lost):
    page = player.get(replay_url(lost))
    assert page["#review section"]["id"] == "practise"
    assert page["#practise li"]["data-topic"] == "blunder"
    moment = player.get(page["#practise li a"]["href"])
    assert moment.text("#advice").startswith("Next, move 7. That was provably a mine")


def ticked_at_tip(player, time, picture, cells, topic):
    """Reveal cells slowly, follow a tip to its moment, and return the cells proved safe there."""
    game = player.paste(picture.replace(" ", "\n"))
    for cell in cells.split():
        time.advance(2)
        game.send(f"reveal:{cell}")
    link = player.get(replay_url(game))[f"#practise [data-topic={topic}] a"]["href"]
    return {cell for cell, mark in player.get(link).marks.items() if mark == "safe"}


def test_a_tip_on_a_safe_cell_close_by_proves_that_one_and_not_an_easier_one(player, time):
    board, cells = ".....*..* ...*..*.. .........", "0,0 0,3 0,4 1,4 0,7 0,5"
    assert ticked_at_tip(player, time, board, cells, "needless-guesses") >= {"2,4", "2,5"}


def test_a_pause_for_deeper_logic_leads_to_the_proof_of_the_move_that_was_made(player, time):
    board = "......... .*....... .*..*...."
    assert "0,0" in ticked_at_tip(player, time, board, "0,3 0,0 1,1", "pattern-pauses")


def test_a_remark_is_on_the_timeline_the_map_and_the_board(player, lost):
    page = player.get(replay_url(lost))
    link = page["[data-remarks=wasted] a"]["href"]
    assert page[f".timeline a[href='{link}'] .sign"].text == "×"
    assert page["#remark-map > g[transform='translate(40 8)']"].text == "×"
    moment = player.get(link)
    assert "A wasted click: the highlighted cell is already open." in moment.text("#advice")
    assert moment.marks == {"0,2": "clue"}


def test_a_review_stored_in_an_older_format_is_made_again(player, lost, db):
    with db.write() as tx:
        reviews.keep(tx, lost.id, FORMAT - 1, b"not readable now")
    assert player.get(replay_url(lost)).all("#practise li")


def test_a_slow_chord_is_explained_at_its_moment(player, time):
    game = player.paste(".*.." * 4)
    game.send("reveal:0,0")
    for mine in 1, 5, 9:
        for move in f"reveal:0,{mine + 1}", f"flag:0,{mine}", f"chord:0,{mine + 1}":
            time.advance(1)
            game.send(move)
    game.send("reveal:0,13")
    page = player.get(f"{replay_url(game)}?step=3")
    assert "comes 1.00 s after its flag" in page.text("#advice")
    assert page.marks["0,2"] == "clue"


def test_a_teams_remarks_name_their_player(app, time):
    party = Party(app, mode="coop")
    party.post("rounds")
    time.advance(3)
    game = party.board(party.host)
    opened = game.look()["#board [data-state='0']"]["value"]
    time.advance(2)
    game.send(f"reveal:{opened}")
    clear(game)
    page = party.host.get(party.look()["#results a"]["href"] + "?step=2")
    assert page["[data-remarks=wasted] a bdi"].text == page.text("#mover") != ""
