"""A player's ratings: changed once by each event, and kept through linking and data.zip."""

import json

import pytest
from sqlalchemy import func, select

from minesweeper.formats.archive import RATINGS
from minesweeper.model.rating import Rating, rate
from minesweeper.play.players import merge_and_delete
from minesweeper.store import ratings, tables
from tests.support.archives import download, restore, unzip, with_lines
from tests.support.ratings import rated
from tests.support.visitor import Visitor, connect, identity

pytestmark = pytest.mark.usefixtures("time", "jobs_done")


def changes(visitor, db, subject="beginner"):
    with db.read() as tx:
        return ratings.latest(tx, identity(visitor)[0], subject, 100)


def test_an_event_changes_a_rating_once(player, db):
    rated(player, 1600, 1550)
    with db.write() as tx:
        again = ratings.change(tx, identity(player)[0], "beginner", "round-0", Rating(2000), 5)
    assert (again.gain, again.rating.points) == (100, 1600)
    assert [(it.number, it.gain) for it in changes(player, db)] == [(2, -50), (1, 100)]


def test_a_draw_draws_ratings_together_and_a_fixed_one_stays():
    low, high, bot = rate([Rating(1200), Rating(1800), Rating.fixed(1500)], [1, 1, 1])
    assert 1200 < low.mean < 1500 == bot.mean < high.mean < 1800
    assert bot == Rating.fixed(1500)


def test_no_loss_takes_a_rating_below_100():
    assert rate([Rating(110), Rating.fixed(100)], [2, 1])[0].points == 100


@pytest.mark.parametrize("newcomer_links", [True, False])
def test_linking_keeps_the_rating_that_rests_on_more_results(
    app, db, time, monkeypatch, newcomer_links
):
    monkeypatch.setattr(merge_and_delete, "RATINGS_PER_STEP", 2)
    old, new = Visitor(app), Visitor(app)
    rated(old, 1600, 1700, 1800)
    time.advance(60)
    rated(new, 1300, 1200, prefix="later")
    rated(new, 1400, subject="puzzles")
    connect(*((new, old) if newcomer_links else (old, new)))
    assert [it.rating.points for it in changes(new, db)] == [1800, 1200, 1700, 1300, 1600]
    assert changes(old, db, "puzzles")[0].rating.points == 1400


def test_a_race_between_two_devices_that_are_then_linked_counts_once(app, player, db):
    rated(player, 1400)
    rated(phone := Visitor(app), 1550, prefix="earlier")
    rated(phone, 1650)
    connect(phone, player)
    assert [it.rating.points for it in changes(player, db)] == [1650, 1550]


def test_deleting_a_player_deletes_their_ratings(player, db):
    rated(player, 1600)
    player.post("/data/delete", sure="on")
    with db.read() as tx:
        assert tx.scalar(select(func.count()).select_from(tables.ratings)) == 0


def test_data_zip_carries_every_change_and_adds_it_once(app, player, db, monkeypatch):
    monkeypatch.setattr("minesweeper.play.history.archive.download.ROWS_AT_ONCE", 2)
    rated(player, 1600.25, 1700, 1650)
    rated(player, 1400, subject="puzzles")
    data, other = download(player), Visitor(app)
    for _ in range(2):
        assert restore(other, data)[2] == []
        for subject in "beginner", "puzzles":
            assert changes(other, db, subject) == changes(player, db, subject) != []


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize(
    ("name", "value"),
    [("deviation", 0), ("mean", float("nan")), ("mean", True), ("subject", "x"), ("event", "\0")],
)
def test_a_wrong_change_in_data_zip_is_named_and_the_rest_is_kept(app, player, db, name, value):
    rated(player, 1600, 1700)
    first, second = map(json.loads, unzip(data := download(player))[RATINGS].splitlines())
    *_, problems = restore(
        other := Visitor(app), with_lines(data, [first, second | {name: value}], RATINGS)
    )
    assert problems == [f"ratings.jsonl, line 2: The field “{name}” is missing or wrong."]
    assert [it.rating.points for it in changes(other, db)] == [1600]


@pytest.mark.sqlite_suffices
def test_progress_charts_the_changes_that_led_to_each_rating(app, player, time):
    assert not player.get("/progress").all("#ratings")
    rated(player, 1600, 1450, 1800)
    time.advance(60)
    rated(phone := Visitor(app), 1300, 1200, prefix="later")
    rated(phone, 1400, subject="puzzles", deviation=300)
    connect(phone, player)
    page = player.get("/progress")
    assert [it.text for it in page.all("#ratings h2")] == ["Races: Beginner", "Puzzles"]
    assert page.text("#rating-beginner p") == "Rating: 1800."
    assert page.text("#rating-puzzles p") == "Provisional rating: 1400."
    assert [it.text for it in page.all("#rating-beginner td")] == ["1800", "1450", "1600"]
    first, second, third = (float(it["cy"][:-1]) for it in page.all("#rating-beginner circle"))
    assert 100 >= second > first > third >= 0
