"""Fair games, from the form to the result, the replay and the files."""

import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest

from minesweeper.formats import write_grid
from minesweeper.play.game import rulings
from minesweeper.rules.options import BoardKind
from minesweeper.solver import fair_guesses, odds
from minesweeper.store import Database, games
from tests.support.boards import assert_log_gives_snapshot, layout_of, stored
from tests.support.http import Remote
from tests.support.replay_files import bring, imported_games
from tests.support.tallies import assert_tallies_are_right
from tests.support.visitor import HTMX, Visitor

sqlite_suffices = pytest.mark.sqlite_suffices

# Revealing 0,4 leaves a coin flip at each end:
#   * 1 0 0 0 0 0 1 *
#   . 1 0 0 0 0 0 1 .
FLIPS = "*.......*\n........."
# Here it also leaves the two cells of the last column, which the count proves safe.
SPARE = "*.......*.\n.........."


def start(player, layout=FLIPS, **fields):
    """No start cell is promised, so the first reveal is a forced guess too."""
    game = player.paste(layout, fair="on", **fields)
    game.send("reveal:0,4")
    return game


def grid(db, game):
    return write_grid(stored(db, game.id).minefield.layout).split()


def replay_of(page):
    return page["a.button[href*=replays]"]["href"]


@pytest.fixture
def never_quick(monkeypatch, jobs_done):
    """Every ruling goes to a worker. This is the list of their jobs."""
    monkeypatch.setattr(fair_guesses, "QUICK_STEPS", 0)
    return jobs_done


def test_forced_guesses_are_safe_and_the_result_counts_them(player, db):
    game = start(player)
    assert game.send("reveal:0,0").cells == {"0,0": "1"}
    assert grid(db, game) in (["........*", "*........"], [".........", "*.......*"])
    won = game.send("reveal:1,8")
    assert (won.status, won.text("#forced")) == ("won", "3 guesses were forced.")
    assert "3 guesses were forced." in won.text("#said")
    assert game.look().text("#forced") == "3 guesses were forced."
    assert_log_gives_snapshot(db, game.id)


@sqlite_suffices
def test_a_classic_game_has_its_risk_and_fair_beside_no_guess_means_no_guess(player, db):
    game = player.paste(FLIPS)
    assert game.play("reveal:0,4", "reveal:0,0").status == "lost"
    assert player.paste(FLIPS).win().all("#forced") == []
    options = stored(db, player.deal(fair="on", no_guess="on").id).options
    assert (options.kind, options.fair) == (BoardKind.NO_GUESS, False)


@sqlite_suffices
def test_the_answer_is_the_same_whether_or_not_the_mines_moved(player, time):
    answers = []
    for layout in FLIPS, "........*\n*........":
        game = start(player, layout)
        seen = [game.send(it).response for it in ("reveal:0,0", "hint", "show-odds")]
        seen.append(game.look().response)
        text = "".join(f"{sorted(it.headers.keys())}{it.text}" for it in seen)
        answers.append(text.replace(game.id, ""))
    assert answers[0] == answers[1]


@sqlite_suffices
def test_a_needless_guess_loses_and_the_verdict_proves_a_safe_cell(player, db):
    lost = start(player, SPARE).play("reveal:0,0")
    assert lost.text("#verdict").startswith("You did not have to guess")
    assert (lost.status, lost.marks["0,9"]) == ("lost", "safe")
    review = player.get(replay_of(lost))
    assert "A needless guess, with a risk of 50%: there was a safe cell." in review.text("#advice")
    assert "Luck ran out. Forced guesses were safe, and are left out." in review.text("#luck")


@sqlite_suffices
def test_opening_a_certain_mine_loses_and_shows_any_safe_cell_too(player):
    game = player.paste("..*.*.", fair="on")
    lost = game.play("reveal:0,0", "reveal:0,2")
    assert lost.text("#verdict .words").endswith("that this cell was a mine.")
    lost = start(player, ".*.....\n.......\n.*.....").play("reveal:0,1")
    review = player.get(replay_of(lost))
    assert "this was a mine, and that the ticked cell was safe." in lost.text("#verdict")
    assert "That was provably a mine, and there was a safe cell." in review.text("#advice")
    for page in lost, review:
        assert "safe" in [it["data-mark"] for it in page.all("button[data-mark], td[data-mark]")]


@sqlite_suffices
def test_a_chord_on_a_wrong_flag_is_safe_if_it_was_forced_and_else_shows_the_safe_cell(player, db):
    game = start(player)
    assert game.play("flag:1,0", "chord:0,1").picture.startswith("110")
    assert stored(db, game.id).forced_guesses[1:] == (0,)
    lost = start(player, SPARE).play("flag:1,0", "chord:0,1")
    assert lost.text("#verdict").startswith("Your chord trusted a wrong flag, and the ticked cell")
    assert (lost.marks["0,9"], lost.cells["1,0"]) == ("safe", "wrong-flag")


@sqlite_suffices
def test_hints_and_odds_say_that_a_forced_guess_is_safe(player):
    game = start(player)
    assert "No cell is certainly safe. So a guess is safe" in game.send("show-odds").text("#said")
    assert "So a guess is safe: open any cell" in game.send("hint").text("#said")
    answer = game.play("hint")
    assert "the marked cell will do" in answer.text("#advice")
    assert "risk" not in answer.text("#advice")
    game = start(player, SPARE)
    assert "a guess is safe" not in game.play("show-odds", "hint", "answer").text("#advice")


@sqlite_suffices
def test_the_review_takes_forced_guesses_as_accurate_and_without_risk(player):
    won = start(player).play("reveal:0,0", "flag:1,8", "chord:0,7")
    review = player.get(replay_of(won) + "?step=1")
    assert review.text("#accuracy").startswith("Accuracy 100%.")
    assert review.text("#luck") == "Luck played no part: every guess was forced, and so safe."
    assert [it.text for it in review.all("#marks .muted")] == ["0% risk"] * 3
    assert "A forced guess, and so a safe one" in review.response.text
    assert "So a guess is safe" in player.get(replay_of(won) + "?step=1&hint=0").response.text


@sqlite_suffices
def test_flags_win_unless_a_full_set_has_been_wrong_so_the_last_layout_gives_the_same_game(
    app, player, db
):
    game = start(player, flag_win="on")
    game.send("reveal:0,0")
    assert game.play(*(f"flag:{it}" for it in game.places(mined=True))).status == "won"

    game = start(player, flag_win="on")
    # These flags are wrong now, and right once the mines have moved.
    assert game.play("flag:1,0", "flag:1,8", "reveal:0,0").status == "playing"
    won = game.play("reveal:0,8")
    assert (won.status, grid(db, game)) == ("won", [".........", "*.......*"])
    assert_log_gives_snapshot(db, game.id)
    assert len(json.loads(player.get(replay_of(won))["#steps"]["data-steps"])) == 5
    resumed = player.enter(player.post(f"{replay_of(won)}/play", step=4))
    assert resumed.play("reveal:0,8").text("#forced") == "3 guesses were forced."
    again = player.enter(player.post(f"{game.url}/repeat"))
    assert again.play("reveal:0,4", "flag:1,0", "flag:1,8").status == "won"

    other = Visitor(app)
    bring(other, player.get("/data.zip").response.data)
    assert other.get("/history.csv").response.text == player.get("/history.csv").response.text
    bring(Visitor(app), player.get(f"{game.url}/replay.evf").response.data)
    assert imported_games(player)[0].minefield.cells == stored(db, game.id).minefield.cells


@sqlite_suffices
def test_a_take_back_goes_on_from_the_last_layout_and_keeps_the_count(player, db):
    game = start(player)
    lost = game.play("reveal:0,0", "reveal:1,0")
    last, again = grid(db, game), player.enter(player.submit(lost["#take-back"]))
    assert (again.look().picture, grid(db, again)) == ("11000001. .1000001.", last)
    assert again.play("reveal:0,8").text("#forced") == "3 guesses were forced."
    assert grid(db, game) == last


@sqlite_suffices
def test_a_challenge_starts_on_the_last_layout_and_its_marked_start_is_never_mined(
    player, stranger, db
):
    game = start(player)
    game.play("reveal:0,0", "reveal:0,8")
    link = player.post(f"{game.url}/challenge").response.location
    assert "may move the hidden mines" in stranger.get(link).text("main")
    tried = stranger.enter(stranger.post(link, nickname="Bo"))
    assert grid(db, tried) == grid(db, game)
    # While the marked cell is covered, a guess is needless.
    assert tried.play("reveal:0,1", "hint").marks == {"0,4": "start"}
    lost = tried.play("reveal:1,0")
    assert (lost.status, "not have to guess" in lost.text("#verdict")) == ("lost", True)


@sqlite_suffices
@pytest.mark.parametrize("extension", ["evf", "rawvf"])
def test_a_replay_file_has_the_mode_and_the_last_layout(player, stranger, db, extension):
    game = start(player)
    game.play("reveal:0,0", "reveal:0,8")
    data = player.get(f"{game.url}/replay.{extension}").response.data
    assert data[8:10] == bytes([0, 8]) if extension == "evf" else b"Mode: Lucky" in data
    bring(stranger, data)
    [imported] = imported_games(stranger)
    assert imported.options.fair
    assert imported.minefield.layout == layout_of(".........\n*.......*")
    assert "every guess was forced" in stranger.get(f"/replays/{imported.result.replay}").text(
        "#luck"
    )
    assert stranger.get(f"/games/{imported.id}").all("#forced") == []


@sqlite_suffices
@pytest.mark.parametrize("stated", [None, [[0, 9]], [[0]], [[1, 0]], [[0, 0], [0, 0]]])
def test_data_zip_keeps_the_forced_guesses_and_refuses_impossible_ones(player, stranger, stated):
    start(player).play("reveal:0,0", "reveal:0,8")
    source, changed = zipfile.ZipFile(BytesIO(player.get("/data.zip").response.data)), BytesIO()
    with zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            text, field = source.read(name).decode(), f'"forced_guesses":{json.dumps(stated)}'
            target.writestr(
                name, re.sub(r'"forced_guesses":.*?\]\]', field, text) if stated else text
            )
    report = bring(stranger, changed.getvalue())
    if stated:
        assert "forced_guesses" in report.text("main")
        assert stranger.get("/history").all("#games a") == []
    else:
        restored = stranger.get(stranger.get("/history")["#games a[href*=games]"]["href"])
        assert restored.text("#forced") == "3 guesses were forced."


def play_riskiest(game, db):
    while not (minefield := stored(db, game.id).minefield).over:
        chances = odds(minefield.view).chances
        cells = [cell for cell, chance in chances.items() if chance == 0]
        cells = cells or [max(chances, key=lambda it: chances[it] % 1)]
        game.send(*("reveal:{},{}".format(*minefield.size.locate(it)) for it in cells))
    return game.look()


def test_each_kind_of_board_has_its_own_best_times_and_streaks(app, player, db, time):
    for seconds, kind in enumerate(BoardKind, 3):
        game = player.deal("intermediate", **{it: "on" for it, on in kind.switches.items() if on})
        game.send("reveal:8,8")
        time.advance(seconds)
        assert game.win().text("#best") == "Personal best Your first at this level."
    assert_tallies_are_right(db)
    restored = Visitor(app)
    bring(restored, player.get("/data.zip").response.data)
    for visitor in player, restored:
        card = visitor.get("/history?boards=fair")["[data-level=intermediate-fair]"]
        assert [it.text for it in card.select("dd")] == ["100%", "1/1", "1", "1"]
        assert card.select_one(".links a").text.startswith("4.00")
        assert len(visitor.get("/history?boards=fair").all("#games th[scope=row]")) == 1
        assert visitor.get("/progress?games=fair").text("#counted").startswith("1 game, 1 won.")


@sqlite_suffices
@pytest.mark.parametrize("size", [(30, 16, 99), (8, 8, 30), (40, 30, 260)], ids=str)
def test_the_riskiest_bot_wins_and_the_review_agrees_on_what_was_forced(player, db, size):
    fields = dict(zip(["width", "height", "mines"], size, strict=True))
    game = player.deal("custom", fair="on", **fields)
    game.send("reveal:0,0")
    won = play_riskiest(game, db)
    review = player.get(replay_of(won))
    assert (won.status, review.text("#accuracy")[:14]) == ("won", "Accuracy 100%.")
    assert len(review.all("#marks li")) == len(stored(db, game.id).forced_guesses)
    assert_log_gives_snapshot(db, game.id)


def test_a_batch_of_guesses_takes_one_job_and_applies_once(player, db, never_quick):
    game = player.paste(FLIPS, fair="on")
    batch = ["reveal:0,4", "flag:1,0", "reveal:0,0", "pause", "resume", "reveal:0,8"]
    answers = [game.post_batch(batch, 1, 0) for _ in range(2)]
    assert [it.text("#forced") for it in answers] == ["3 guesses were forced."] * 2
    assert (never_quick, stored(db, game.id).version) == (["_rule_on_all"], 6)


@sqlite_suffices
def test_a_guess_that_a_pause_drops_moves_no_mine(player, db, never_quick):
    game = player.paste(FLIPS, fair="on")
    game.play("reveal:0,4", "pause", "reveal:0,0", "resume", "reveal:1,8")
    assert (grid(db, game), stored(db, game.id).forced_guesses) == (FLIPS.split(), (4, 17))


@sqlite_suffices
def test_a_first_reveal_and_a_move_for_a_worker_can_share_a_batch(player, db, never_quick):
    game = player.deal("custom", fair="on", width=5, height=5, mines=15)
    game.play("reveal:2,2", "reveal:0,0")
    assert (stored(db, game.id).clicks, never_quick[0]) == (2, "_rule_on_all")
    assert_log_gives_snapshot(db, game.id)


def test_a_ruling_is_not_used_once_another_tab_has_moved(player, db, never_quick, monkeypatch):
    game, job = start(player), rulings.job

    def after_the_other_tab(*arguments, **options):
        monkeypatch.setattr(rulings, "job", job)
        with ThreadPoolExecutor(1) as thread:
            thread.submit(game.another_tab().send, "reveal:1,0").result()
        return job(*arguments, **options)

    monkeypatch.setattr(rulings, "job", after_the_other_tab)
    assert game.play("reveal:0,0").picture == "X1000001* 11000001."
    assert_log_gives_snapshot(db, game.id)


def test_a_request_that_fails_after_moving_the_mines_leaves_them_where_they_were(
    player, db, monkeypatch
):
    game = start(player)
    before = stored(db, game.id)
    with monkeypatch.context() as patch:
        patch.setattr(games, "save", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            game.send("reveal:0,0")
    assert stored(db, game.id) == before
    assert game.play("reveal:0,0").cells["0,0"] == "1"


def test_retries_two_tabs_and_a_killed_server_all_show_one_board(serve):
    server, remote = serve(), Remote()
    # So large that a worker makes the draw. With no start promised, any first reveal is forced.
    game_id = remote.start(server.port, layout="\n".join(["*..." * 17] * 60), fair="on")

    def guess(page):
        fields = {"page": page, "first": 1, "version": 0, "moves": "reveal:30,32"}
        path, answer = f"/games/{game_id}/moves", None
        while not answer or answer.status == 503:
            answer = remote.ask(server.port, "POST", path, fields, HTMX)
        return tuple(re.findall(r'value="([\d,]+)" data-state="(\d)"', answer.text))

    def layout():
        with closing(Database(server.database)) as db:
            return stored(db, game_id).minefield.layout

    with ThreadPoolExecutor(4) as threads:
        [shown] = set(threads.map(guess, "aabb"))
    moved = layout()
    server.kill()
    server = serve(server.database)
    assert ("30,32" in dict(shown), guess("a"), guess("c"), layout()) == (True, shown, shown, moved)


@sqlite_suffices
def test_the_odds_give_a_forced_guess_no_risk_in_the_game_and_in_its_replay(player):
    def risks(page):
        return [it.text for it in page.all("[data-odds]")]

    game = player.paste("*.\n..\n..\n..", fair="on")
    page = game.play("reveal:3,0", "show-odds")
    assert page["#cell-0-0"]["aria-label"] == "Covered, 0% risk, row 1, column 1"
    assert (risks(page), "one guess only" in page.text("#advice")) == (["0", "0"], True)
    replay = replay_of(game.play("reveal:0,0"))
    assert risks(player.get(replay + "?step=1&odds=1")) == ["0", "0"]
    # A certain mine keeps its risk, and so does a needless guess.
    page = player.paste("..*..*", fair="on").play("reveal:0,0", "show-odds")
    assert risks(page) == ["100", "0", "0", "0"]
    assert risks(start(player, SPARE).play("show-odds")).count("50") == 4


@sqlite_suffices
def test_the_first_hint_on_a_loaded_board_says_to_start_anywhere(player):
    page = player.paste(FLIPS, fair="on").play("hint")
    assert page.text("#advice") == "Start anywhere: the first reveal is always safe."


@sqlite_suffices
def test_a_lapsed_flag_win_is_told_alike_for_right_and_wrong_flags(player):
    game = player.paste("*.\n..\n..\n..", fair="on", flag_win="on")
    game.send("reveal:3,0")
    told = []
    for place in "0,1", "0,0", "0,1":
        answer = game.send(f"flag:{place}")
        told.append((answer.text("#advice"), answer.text("#said"), game.look().text("#advice")))
        assert game.send(f"flag:{place}").text("#advice") == ""
    assert len(set(told)) == 1
    assert all("Flag win is off for the rest of this game" in it for it in told[0])
    classic = player.paste("*.\n..\n..\n..", flag_win="on")
    assert classic.play("reveal:3,0", "flag:0,1").text("#advice") == ""
