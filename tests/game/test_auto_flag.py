"""Auto-flag, from the rule to the result, the replay and the files."""

import itertools
from random import Random

import pytest

from minesweeper.rules.auto_flag import flags_due
from minesweeper.rules.layout import random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS
from minesweeper.rules.view import FLAG, is_open
from minesweeper.solver import fair_guesses
from tests.support.archives import download, restore
from tests.support.boards import assert_log_gives_snapshot, stored
from tests.support.replay_files import bring, imported_games
from tests.support.visitor import HTMX, Visitor

pytestmark = pytest.mark.sqlite_suffices

OPENED = "00000 11011 F101F .212. ....."


@pytest.fixture
def helped(player):
    assert player.post("/settings", HTMX, auto_flag="on").code == 204
    return player


@pytest.mark.parametrize("seed", range(5))
def test_the_flags_are_always_those_that_single_numbers_prove(seed):
    size, random = LEVELS["intermediate"], Random(seed)
    layout = random_layout(size, 0, random)
    minefield = Minefield.new(size, layout)
    cells, safe = minefield.cells, sorted(set(range(size.cells)) - set(layout.mines))
    for cell in random.sample(safe, len(safe)):
        for due in flags_due(minefield, minefield.play(Move.REVEAL, cell)):
            minefield.play(Move.AUTO_FLAG, due)
        if minefield.over:
            break
        unopened = [[n for n in size.neighbours(it) if not is_open(cells[n])] for it in safe]
        proved = [
            around for it, around in zip(safe, unopened, strict=True) if len(around) == cells[it]
        ]
        flagged = {it for it, state in enumerate(cells) if state == FLAG}
        assert flagged == set(itertools.chain(*proved))
    assert minefield.status == "won"


def test_a_reveal_places_flags_says_so_and_makes_the_game_assisted(helped, stranger):
    answer = helped.paste().send("reveal:0,0")
    assert (answer.cells["2,0"], answer.cells["2,4"]) == ("flag", "flag")
    assert answer.text("#said") == "Opened 16 cells. Auto-flag placed 2 flags. 1 mine left."
    assert "Assisted" in answer.text("#caption")
    plain = stranger.paste().play("reveal:0,0")
    assert (plain.picture, "Assisted" in plain.text("#caption")) == (
        OPENED.replace("F", "."),
        False,
    )


def test_it_works_without_a_script_and_cannot_be_asked_for_as_a_move(helped):
    game = helped.paste()
    assert helped.post(f"{game.url}/moves", move="auto-flag", cell="4,2").code == 400
    helped.post(f"{game.url}/moves", move="reveal", cell="0,0")
    assert game.look().picture == OPENED


def test_the_players_flags_prove_nothing_and_a_question_mark_becomes_a_flag(helped):
    helped.post("/settings", HTMX, question_marks="on")
    page = helped.paste().play("flag:2,0", "flag:2,0", "flag:4,1", "reveal:0,0")
    assert page.picture == "00000 11011 F101F .212. .F..."


def test_a_flag_that_is_taken_off_stays_off_until_another_number_proves_it(helped):
    game = helped.paste()
    game.send("reveal:0,0")
    assert game.play("flag:2,0", "reveal:3,4").cells["2,0"] == "hidden"
    assert game.play("reveal:3,0").cells["2,0"] == "flag"


def test_a_flag_made_before_auto_flags_was_seen_does_not_take_it_off(helped):
    assert helped.paste().play("reveal:0,0", "flag:2,0").picture == OPENED
    game = helped.paste()
    game.post_batch(["reveal:0,0"], 1, 0)
    game.post_batch(["reveal:0,0", "flag:2,0"], 1, 0)
    assert game.look().picture == OPENED


def test_its_flags_can_win_are_not_clicks_and_travel_in_every_file(helped, stranger, db):
    game = helped.paste(flag_win="on")
    won = game.play("reveal:0,0", "reveal:3,0", "reveal:4,0")
    assert (won.status, stored(db, game.id).clicks) == ("won", 3)
    assert_log_gives_snapshot(db, game.id)
    assert helped.get(won["a.button[href*=replays]"]["href"]).code == 200
    assert restore(stranger, download(helped)) == (1, 0, [])
    assert stranger.get("/settings")["[name=auto_flag]"].has_attr("checked")
    for link in won.all("#export a[href$=vf]"):
        bring(Visitor(helped.app), ("game", helped.get(link["href"]).response.data))
    assert [(it.status, it.assisted) for it in imported_games(helped)] == [("won", True)] * 2


def test_a_dealt_win_sets_no_best_time(helped, db, time):
    game = helped.deal("expert")
    game.send("reveal:8,8")
    time.advance(2)
    assert game.win().all("#best") == []
    assert stored(db, game.id).assisted


def test_a_take_back_keeps_the_flags(helped):
    game = helped.paste()
    assert game.play("reveal:0,0", "reveal:4,2").status == "lost"
    assert helped.enter(helped.post(f"{game.url}/take-back")).look().picture == OPENED


def test_the_daily_and_a_challenge_get_none(helped, stranger, db, time):
    original = stranger.paste()
    original.win()
    link = stranger.post(f"{original.url}/challenge", nickname="Bo").response.location
    for started in helped.post("/daily/2027-01-15/expert"), helped.post(link, nickname="Al"):
        game = helped.enter(started)
        game.look()
        game.play(*(f"reveal:{it}" for it in game.places(mined=False)[:-1]))
        saved = stored(db, game.id)
        assert (saved.mode.may_auto_flag, saved.assisted) == (False, False)
        assert FLAG not in saved.minefield.cells


def test_one_worker_job_rules_on_a_fair_batch_with_flags_between(helped, monkeypatch, jobs_done):
    monkeypatch.setattr(fair_guesses, "QUICK_STEPS", 0)
    game = helped.paste(fair="on", flag_win="off")
    game.send("reveal:0,0")
    jobs_done.clear()
    assert game.send("reveal:3,0", "reveal:4,1", "reveal:4,3", "reveal:3,4").cells["4,2"] == "flag"
    assert len(jobs_done) <= 1
