"""Lost and left games in the averages of speed and efficiency, and the line on today's play."""

from contextlib import closing

import pytest
from sqlalchemy import MetaData, select

from minesweeper.play.game import games
from minesweeper.rules.layout import Layout
from minesweeper.store import Database, tables
from tests.history.test_progress import replay_file, table
from tests.support.archives import download, games_in, restore, with_lines
from tests.support.replay_files import bring
from tests.support.tallies import assert_tallies_are_right
from tests.support.visitor import Visitor, connect

pytestmark = pytest.mark.usefixtures("jobs_done")

# A beginner board. Row 0 is mines, and so is 2,8. Row 1 is numbers, of which 1,0 to 1,7 touch the
# zeros below them. Row 3 and those below it are one opening.
LAYOUT = Layout.of(9, 9, [*range(9), 26])


@pytest.fixture
def play(time, monkeypatch):
    """Deals `LAYOUT`, and opens some cells of row 1, each of which looks like one 3BV."""
    new_game = games.new_game

    def with_layout(player, mode, minefield):
        minefield.layout = LAYOUT if minefield.size == LAYOUT.size else minefield.layout
        return new_game(player, mode, minefield)

    monkeypatch.setattr(games, "new_game", with_layout)

    def start(visitor, cells, seconds, *moves):
        game = visitor.deal("beginner")
        game.send("reveal:1,0", *moves)
        time.advance(seconds)
        game.send(*(f"reveal:1,{col}" for col in range(1, cells)))
        return game

    return start


def paces(visitor):
    page = visitor.get("/progress?span=games")
    pairs = zip(table(page, "rate"), table(page, "efficiency"), strict=True)
    return [(rate, efficiency) for (rate, _), (efficiency, _) in pairs]


def test_a_left_game_counts_by_what_its_player_can_see_until_it_ends(player, play, db):
    play(player, 5, 10)
    left = play(player, 6, 4, "flag:0,0", "flag:0,1")
    player.deal()
    assert paces(player) == [("0.50", "100%"), ("1.50", "75%")]
    assert_tallies_are_right(db)
    # In truth none of those cells was a 3BV, so once it is lost it is too short to count.
    assert left.send("reveal:0,5").status == "lost"
    assert player.get("/progress").text("#trend-rate p") == "Average: 0.50."
    assert_tallies_are_right(db)


def test_short_and_assisted_games_do_not_count(player, play):
    play(player, 4, 10)
    play(player, 8, 2.9)
    play(player, 8, 10, "hint")
    play(player, 5, 3)
    play(player, 8, 8)
    player.deal()
    assert paces(player) == [("1.67", "100%"), ("1.00", "100%")]


def test_going_back_to_an_older_game_counts_the_one_that_is_left(player, play):
    older = play(player, 5, 5)
    play(player, 5, 10)
    older.look()
    assert paces(player) == [("1.00", "100%"), ("0.50", "100%")]


def lost_file(day, seconds):
    """An 8×8 game that opens all but the last safe cell, which is 6 of its 7 3BV, and is lost."""
    return replay_file(day, seconds).replace(b"(88 120)", b"(8 104)")


def test_imported_losses_count_if_they_lasted(player, db):
    bring(
        player, lost_file(0, 2), lost_file(1, 4), replay_file(2, 7), replay_file(3, 9, until=(6, 0))
    )
    assert paces(player) == [("1.50", "86%"), ("1.00", "100%")]
    assert player.get("/progress?span=all").text("#trend-rate strong") == "1.25"
    assert_tallies_are_right(db)


def test_pace_survives_linking_and_travels_in_the_archive(app, player, stranger, play, db):
    phone = Visitor(app)
    play(player, 5, 5)
    player.deal()
    play(phone, 5, 10)
    connect(phone, player)
    data = download(player)
    assert restore(stranger, data) == (2, 0, [])
    assert paces(stranger) == paces(player) == [("1.00", "100%"), ("0.50", "100%")]
    assert_tallies_are_right(db)
    absurd = games_in(data)[0] | {"pace": {"rate": 10**9, "efficiency": 1}}
    added, _, [problem] = restore(Visitor(app), with_lines(data, [absurd]))
    assert (added, "rate" in problem) == (0, True)


def test_an_upgrade_counts_the_games_that_were_already_stored(player, play, db, new_location):
    bring(player, lost_file(0, 2), lost_file(1, 4), replay_file(1, 7))
    for cells, seconds, *moves in (4, 9), (8, 2), (8, 9, "hint"), (8, 9), (8, 9, "reveal:8,0"):
        play(player, cells, seconds, *moves)
    player.deal("expert").send("reveal:8,8")
    with closing(Database(new_location())) as old:
        old.migrate("0009")
        with db.read() as source, old.write() as tx:
            (schema := MetaData()).reflect(tx)
            for name in "players", "games", "game_states", "results", "history", "tallies":
                kept = tables.metadata.tables[name].c[*schema.tables[name].c.keys()]
                rows = [row._asdict() for row in source.execute(select(*kept))]
                tx.execute(schema.tables[name].insert(), rows)
            tx.execute(schema.tables["tallies"].update().values(rate=1, efficiency=1))
        old.migrate()
        with db.read() as source, old.read() as tx:
            for each in tables.history, tables.tallies:
                assert set(tx.execute(select(each))) == set(source.execute(select(each)))
            assert sum(tx.scalars(select(tables.tallies.c.paced))) == 3


def test_today_sums_up_one_track_or_every_game_since_the_players_midnight(player, play, time):
    def today(**query):
        return player.get("/progress/today", query_string={"since": midnight, **query}).text("p")

    play(player, 8, 5).win()
    time.advance(60)
    midnight = time.now
    assert today(track="beginner/dealt") == "Beginner: no games today yet"
    play(player, 5, 10)
    play(player, 2, 4).play("reveal:8,0", "reveal:1,8")
    player.paste().send("reveal:2,0")
    bring(player, replay_file(2600, 5))
    assert today(track="beginner/dealt") == (
        "Beginner today: 2 games, 1 won · best 4.00 s · 0.50 3BV/s · efficiency 75%"
    )
    assert today() == "Today: 3 games, 1 won"
    assert "milliseconds" in player.get("/progress/today?since=noon").response.text
    assert player.get("/progress/today?since=1&track=huge").code == 400


def test_the_line_is_off_until_it_is_chosen(player):
    assert player.deal().look().all("#today, script[src*=today]") == []
    player.post("/settings", todays_play="on")
    assert len(player.deal().look().all("#today, script[src*=today]")) == 2
