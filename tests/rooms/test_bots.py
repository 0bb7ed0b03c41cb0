"""Bots in a room: how they are added and labelled, and how their races run and end."""

import pytest
from sqlalchemy import func, select

from minesweeper.play.players.cleanup import Sweeper
from minesweeper.play.rooms import bot_games
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.solver.racer import TimedMove
from minesweeper.store import tables
from tests.support.archives import download, games_in, restore, with_lines
from tests.support.boards import assert_log_gives_snapshot
from tests.support.room import Party, clear

DAY = 24 * 3600


@pytest.fixture
def steady_bots(monkeypatch):
    """Each bot hits a mine after 1 s, and from 11 s on opens a cell at each even step to 41 s."""

    def plan(room, board, solve):
        minefield = Minefield.of(room.options.for_games, board.layout)
        safe = [it for it in range(board.layout.size.cells) if it not in board.layout.mines]
        start, *cells = (it for it in (board.start, *safe) if minefield.play(Move.REVEAL, it))
        times = [(0, start), (1000, board.layout.mines[0])]
        times += [(11_000 + 30_000 * n // len(cells), it) for n, it in enumerate(cells, 1)]
        return {it.number: [TimedMove(at, Move.REVEAL, c) for at, c in times] for it in room.bots}

    monkeypatch.setattr(bot_games, "plan", plan)


def with_bot(app, *guests, rating=1500, **options):
    party = Party(app, *guests, **{"ending": "all"} | options)
    assert party.host.submit(party.look()["form#add-bot"], rating=rating).code == 303
    return party


def bot_row(party):
    return party.look()["#standings [data-bot]"]


def bots_replay(party):
    rows = party.look().all("#results tbody tr")
    return next(it for it in rows if "Bot" in it.text).select_one("a")["href"]


def bots_game(db):
    with db.read() as tx:
        return tx.scalar(select(tables.games.c.id).where(tables.games.c.bot > 0))


def count(db, table):
    with db.read() as tx:
        return tx.scalar(select(func.count()).select_from(table))


def test_a_bot_races_and_has_a_labelled_replay(app, db, time):
    party = with_bot(app, "Bo", rating=3000)
    assert (bot_row(party)["data-bot"], bot_row(party).text.strip()) == ("3000", "Bot 3000")
    assert len(party.look().all("#standings [data-bot]")) == 1
    assert party.look().text("#counts") == "2 players · 1 bot"
    games = party.start(time)
    time.advance(600)
    assert (bot_row(party)["data-status"], bot_row(party)["data-progress"]) == ("won", "100")
    for game in games:
        clear(game)
    assert party.results()[0].startswith("1. Bot 3000 ")
    replay = party.host.get(bots_replay(party))
    assert replay["h1"].text == "Replay: Intermediate, won · Bot 3000"
    assert replay.text(".transport #whose") == "Bot 3000"
    assert_log_gives_snapshot(db, bots_game(db))


@pytest.mark.usefixtures("steady_bots")
class TestARace:
    def test_standings_follow_the_clock_with_nothing_stored(self, app, db, time):
        party = with_bot(app)
        party.post("rounds")
        assert bot_row(party)["data-status"] == "ready"
        time.advance(3)
        party.board(party.host)
        events, seen = count(db, tables.events), []
        for _ in range(5):
            time.advance(10)
            seen.append(party.progress()["Bot 1500"])
        assert 0 == seen[0] < seen[1] < seen[2] < seen[3] <= seen[4] == 100
        assert (count(db, tables.events), count(db, tables.results)) == (events, 0)
        assert "/replays/" not in party.look().response.text

    @pytest.mark.sqlite_suffices
    def test_only_a_persons_finish_starts_the_last_minute(self, app, time):
        party = with_bot(app, "Bo", ending="first")
        ann, _ = party.start(time)
        time.advance(45)
        assert bot_row(party)["data-status"] == "won"
        assert "Time left" not in party.look().text("#room-state")
        clear(ann)
        assert party.look().text("#room-state") == "Time left: 1:00"

    def test_once_every_person_is_done_it_gets_the_result_it_would_have_had(self, app, time):
        party = with_bot(app)
        [game] = party.start(time)
        time.advance(5)
        clear(game)
        assert party.results()[1] == "2. Bot 1500 Hit 1 mine Replay 41.00 s +8"

    def test_ending_the_round_stops_it_where_it_is(self, app, db, time):
        party = with_bot(app)
        party.start(time)
        time.advance(25)
        progress = party.progress()["Bot 1500"]
        party.post("end")
        time.advance(100)
        assert party.results()[0] == f"1. Bot 1500 Hit 1 mine Replay {progress}% +10"
        replay = party.host.get(bots_replay(party) + "?step=100000")
        assert replay["h1"].text == "Replay: Intermediate, stopped · Bot 1500"
        assert len(replay.all('#board [data-state="hidden"]')) > 40  # More than the mines.
        assert_log_gives_snapshot(db, bots_game(db))

    def test_removing_it_stops_it_and_keeps_its_replay_secret(self, app, db, time):
        party = with_bot(app)
        party.start(time)
        time.advance(25)
        progress = party.progress()["Bot 1500"]
        party.post("remove", member=bot_row(party)["data-member"])
        time.advance(25)
        assert party.progress()["Bot 1500"] == progress < 100
        with db.read() as tx:
            token = tx.scalar(select(tables.results.c.replay))
        assert "secret until its round is over" in party.host.get(f"/replays/{token}").response.text

    def test_a_round_ended_in_its_countdown_leaves_no_game(self, app, db):
        party = with_bot(app)
        party.post("rounds")
        party.post("end")
        assert (count(db, tables.games), count(db, tables.recordings)) == (0, 0)

    def test_bots_alone_race_to_the_end_while_the_host_watches(self, app, time):
        party = with_bot(app, watching="on")
        party.post("rounds")
        time.advance(40)
        assert bot_row(party)["data-status"] == "playing"
        time.advance(4)
        party.post("names", everyone=1)
        assert party.results() == ["1. Bot 1500 Hit 1 mine Replay 41.00 s +10"]

    def test_its_replay_is_kept_for_thirty_days(self, app, db, time):
        party = with_bot(app)
        clear(party.start(time)[0])
        replay = bots_replay(party)
        for days, code in (29, 200), (2, 404):
            time.advance(days * DAY)
            Sweeper(db).sweep_if_due()
            assert party.host.get(replay).code == code
        assert count(db, tables.results) == 1


@pytest.mark.sqlite_suffices
class TestTheLobby:
    def test_a_double_click_adds_one_and_a_removed_one_can_come_back(self, app, db):
        party = with_bot(app)
        party.post("bots", rating=1500)
        assert list(party.progress()) == ["Ann", "Bot 1500"]
        party.host.submit(party.look()["#bots .actions form"])
        assert list(party.progress()) == ["Ann"]
        party.post("bots", rating=1500)
        assert (list(party.progress()), count(db, tables.members)) == (["Ann", "Bot 1500"], 2)

    @pytest.mark.parametrize("rating", ["", "fast", "299", "3001", "1500.5", "9" * 30])
    def test_a_bad_rating_is_refused(self, app, rating):
        party = Party(app)
        assert "from 300 to 3" in party.post("bots", rating=rating).response.text
        assert list(party.progress()) == ["Ann"]

    def test_only_the_host_adds_them_and_only_ten(self, app):
        party = Party(app, "Bo")
        assert "Only the host" in party.post("bots", party.guests[0], rating=900).response.text
        answers = [party.post("bots", rating=1000 + n) for n in range(11)]
        assert [it.code for it in answers[:10]] == [303] * 10
        assert "up to 10 bots" in answers[10].response.text

    @pytest.mark.sqlite_suffices
    def test_the_largest_board_takes_two_whether_it_or_they_come_first(self, app):
        largest = {"level": "custom", "width": 100, "height": 100, "mines": 1500}
        refusal = "On a board this large, a room takes up to 2 bots."
        party = Party(app, **largest)
        answers = [party.post("bots", rating=it) for it in (300, 600, 900)]
        assert [it.code for it in answers] == [303, 303, 403]
        assert refusal in answers[2].response.text
        party.post("options", mode="race", level="expert")
        assert party.post("bots", rating=900).code == 303
        assert party.post("rounds", mode="race", **largest).text(".error") == refusal

    def test_co_op_has_none(self, app):
        party = with_bot(app)
        party.post("options", mode="coop", level="beginner")
        assert "only in races" in party.post("bots", rating=900).response.text
        assert (list(party.progress()), party.look().all("#bots")) == (["Ann"], [])

    def test_a_bot_never_hosts_and_keeps_no_room_alive(self, app, db, time):
        party = with_bot(app)
        party.post("role", role="left")
        later = party.join("Bo")
        assert party.look(later).all("#start-round")
        with db.read() as tx:
            assert tx.scalar(select(tables.rooms.c.host)) == 2
        party.post("role", later, role="watcher")
        party.post("rounds", later)
        time.advance(DAY)
        assert party.look().code == 404

    @pytest.mark.parametrize(
        "nickname",
        [
            "Bot 1500",
            "bot1500",
            "[BOT] Al",
            "B0t 900",
            "B\u043et 900",
            "Бот 900",
            "机器人 9",
            "A 🤖",
        ],
    )
    def test_a_person_cannot_take_a_bots_name(self, app, player, nickname):
        party = Party(app)
        for answer in (
            party.post("join", nickname=nickname),
            player.post("/rooms", nickname=nickname),
        ):
            assert (answer.code, "looks like a bot" in answer.response.text) == (422, True)

    def test_a_restored_game_cannot_pass_for_a_bots(self, app, player, time):
        party = Party(app)
        clear(party.start(time)[0])
        [line] = games_in(data := download(party.host))
        line["seats"][0]["nickname"] = "Bot 3000"
        assert restore(player, with_lines(data, [line])) == (1, 0, [])
        replay = player.get("/history")['a[href^="/replays/"]']["href"]
        assert player.get(replay)["h1"].text == "Replay: Intermediate, won"

    def test_names_that_only_begin_alike_are_free(self, app):
        assert len(Party(app, "Botond", "Abbot", "Bo T", "Ботаник").progress()) == 5
