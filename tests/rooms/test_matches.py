from concurrent.futures import ThreadPoolExecutor
from ctypes import c_int64
from threading import Barrier

import pytest

from minesweeper.errors import RetryLaterError
from minesweeper.formats import read_board
from minesweeper.model.rating import Rating
from minesweeper.play.rooms import matches, referee
from minesweeper.play.rooms.referee import Referee
from minesweeper.rules.layout import BoardWithStart
from minesweeper.runtime.workers import BUSY
from minesweeper.store import StoreError, ratings, rooms, tables
from minesweeper.web import metered
from minesweeper.web.rooms import match_routes
from tests.support.boards import NO_GUESS
from tests.support.room import Party, Racer, clear, restart_referee
from tests.support.visitor import Visitor, connect, identity


@pytest.fixture(autouse=True)
def checks(app, time):
    """The referee checks only when a test calls this."""
    restart_referee(app)
    return lambda: app.extensions["minesweeper"].referee.check()


@pytest.fixture
def waits(monkeypatch, time):
    """Each wait for nearer opponents runs the next function in this list, if there is one."""
    meanwhile = []

    def sleep(seconds):
        if meanwhile:
            meanwhile.pop(0)()
        time.advance(seconds)

    monkeypatch.setattr(match_routes, "_sleep", sleep)
    return meanwhile


def rated(app, db, points):
    racer = Racer(app)
    racer.get("/")
    with db.write() as tx:
        ratings.change(tx, identity(racer)[0], "beginner", "earlier", Rating(points, 80), 0)
    return racer


def gains(db, racer):
    with db.read() as tx:
        found = ratings.latest(tx, identity(racer)[0], "beginner", 10)
    return [it.gain for it in found if it.event != "earlier"]


def lineup(racer):
    """The nicknames of the people in the racer's match, and the ratings of its bots."""
    page = racer.look()
    people = sorted(it["data-nickname"] for it in page.all("#standings > [data-rating]"))
    return people, sorted(int(it["data-bot"]) for it in page.all("#standings > [data-bot]"))


def test_one_click_races_three_bots_within_five_seconds_and_a_win_is_rated_at_once(app, db, time):
    racer = Racer(app)
    racer.url = racer.submit(racer.get("/")["form#race-now"]).response.location
    time.advance(5)
    [name], bots = lineup(racer)
    assert (name.split()[0], bots, racer.look().status) == ("Guest", [1150, 1500, 1850], "playing")
    assert racer.look().text("#standings [data-rating='1500'] .name").endswith("? provisional")
    clear(racer.board())
    [gain] = gains(db, racer)
    page = racer.look()
    assert (gain > 0, page.text("#outcome")) == (True, "You won!")
    assert page.text("#rating").startswith(f"Your rating: {1500 + gain}? provisional (+{gain})")
    assert page["#standings > :first-child"]["data-rating"] == str(1500 + gain)
    assert len(page.all("#standings a[href^='/replays/']")) == 4
    assert not racer.get("/rooms").all("#find-room a")
    first, racer.url = racer.url, racer.submit(page["#race-now"]).response.location
    assert (racer.url != first, lineup(racer)[0]) == (True, [name])
    assert lineup(racer)[1][1] == round(1500 + gain, -1)


def test_people_take_the_bots_places_until_the_match_is_full_or_about_to_start(app, time):
    first = Racer(app).press(nickname="Ann")
    time.advance(3.5)
    others = [Racer(app).press(nickname=it) for it in ("ann", "Ann", "Bo")]
    assert {it.url for it in others} == {first.url}
    assert lineup(first) == (["Ann", "Ann 3", "Bo", "ann 2"], [])
    fifth, elsewhere = Racer(app).press(), Racer(app).press(level="expert")
    time.advance(1.2)
    pages = [it.look() for it in (first, *others)]
    assert {(it.status, it.picture) for it in pages} == {("playing", pages[0].picture)}
    time.advance(2.6)
    assert len({first.url, fifth.url, elsewhere.url, Racer(app).press().url}) == 4


def test_a_player_joins_the_nearest_match_and_a_far_one_only_if_nobody_nearer_comes(app, db, waits):
    strong, weak, weaker, middling, alone = (
        rated(app, db, it) for it in (2200, 900, 800, 1000, 1700)
    )
    strong.press()
    with matches._may_wait, matches._may_wait:
        # While the last place for waiting is taken, the next player makes a match.
        waits.append(weaker.press)
        weak.press()
    assert weak.url == weaker.url == middling.press().url != strong.url
    assert alone.press().url == strong.url
    assert lineup(strong)[1] == [2200, 2280]


def test_pressing_again_leads_to_the_same_match_until_the_player_is_done(app, time):
    racer, other = Racer(app).press(), Racer(app).press()
    url = racer.url
    assert (racer.press().url, racer.look().text("#notice")) == (url, "")
    time.advance(10)
    assert racer.press(level="expert").url == url
    assert racer.look().text("#notice").startswith("You are still in this race.")
    clear(racer.board())
    assert racer.look()["#banner + #race-now button"].text == "Race again"
    assert racer.press().url != url
    clear(other.board())
    assert racer.get(url).text("#outcome") == "You won!"


def test_players_who_press_together_and_twice_are_each_in_one_full_match(app, db):
    racers, together = [Racer(app) for _ in range(8)], Barrier(16)
    for racer in racers:
        racer.get("/")

    def press(racer):
        together.wait()
        return racer.another_tab().press().url

    with ThreadPoolExecutor(16) as pool:
        urls = list(pool.map(press, racers * 2))
    assert (urls[:8] == urls[8:], sorted(map(urls.count, set(urls)))) == (True, [8, 8])
    with db.read() as tx:
        assert [len(rooms.codes_of(tx, identity(it)[0])) for it in racers] == [1] * 8


def test_requests_that_find_a_match_over_together_rate_it_once(app, db, time):
    racers, together = [Racer(app).press() for _ in range(2)], Barrier(6)
    second_process = Referee(db, app.extensions["minesweeper"].rooms)
    time.advance(120)

    def run(work):
        together.wait()
        work()

    with ThreadPoolExecutor(6) as pool:
        looks = [it.another_tab().look for it in racers * 2]
        list(pool.map(run, [*looks, second_process.check, second_process.check]))
    [one], [other] = (gains(db, it) for it in racers)
    assert one == other < 0


@pytest.mark.parametrize("seconds", [0, 5], ids=["in the countdown", "in the race"])
def test_leaving_is_a_loss_to_everyone_at_once(app, db, time, seconds):
    racer = Racer(app).press()
    time.advance(seconds)
    form = racer.look()["#room-controls form"]
    assert form["data-question"].endswith("counts as a loss.")
    assert racer.submit(form).response.location == racer.url
    page = racer.look()
    assert (page.text("#outcome"), gains(db, racer)[0] < 0) == ("Your place: 4 of 4", True)
    assert "has left" in page.text("#standings [aria-current]")
    assert racer.url != racer.press().url


@pytest.mark.usefixtures("jobs_done")
def test_one_who_leaves_after_more_progress_comes_last_but_a_finisher_may_go(
    app, db, time, monkeypatch
):
    board = BoardWithStart(read_board(NO_GUESS["beginner"]).layout, 40)
    monkeypatch.setattr(matches, "board_with_start", lambda _: board)
    quitter, finisher, idle = (Racer(app).press(nickname=it) for it in "QFI")
    time.advance(5)
    game = quitter.board()
    cells = game.look().cells
    covered = next(it for it in game.places(mined=False) if cells[it] == "hidden")
    assert game.send(f"reveal:{covered}").status == "playing"
    clear(finisher.board())
    for racer in quitter, finisher:
        racer.post(f"{racer.url}/role", role="left")
    assert quitter.look().text("#rating").startswith("That counts as a loss.")
    assert (gains(db, quitter), quitter.post(f"{quitter.url}/join", nickname="Q").code) == ([], 403)
    time.advance(60)
    order = [it["data-nickname"] for it in idle.look().all("#standings > *")]
    assert order == ["F", "Bot 1850", "I", "Q"]
    assert gains(db, quitter)[0] < gains(db, idle)[0] < gains(db, finisher)[0]


def test_a_beginners_match_is_over_and_rated_in_two_minutes_with_no_page_open(
    app, db, time, checks
):
    racer = rated(app, db, 300).press()
    assert (checks(), gains(db, racer)) == (True, [])
    time.advance(110)
    assert (checks(), checks(), gains(db, racer)[0] < 0) == (True, False, True)


@pytest.mark.parametrize("wins", [True, False], ids=["played on", "given up"])
def test_a_race_during_which_the_server_stopped_counts_for_nothing(app, db, time, wins):
    racer = Racer(app).press()
    time.advance(6)
    restart_referee(app)
    time.advance(1 if wins else 120)
    if wins:
        clear(racer.board())
    assert racer.look().text("#rating").startswith("The server stopped")
    assert gains(db, racer) == []


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize("others_ran", [True, False])
def test_a_new_worker_rates_a_race_only_if_others_carried_it_on(app, db, time, others_ran):
    services, up_since = app.extensions["minesweeper"], c_int64(0)
    services.referee.share_uptime(up_since)
    racer = Racer(app).press()
    time.advance(6)
    restart_referee(app)
    services.referee.share_uptime(up_since if others_ran else c_int64(0))
    time.advance(1)
    clear(racer.board())
    assert len(gains(db, racer)) == others_ran


def test_a_win_whose_rating_a_kill_prevented_is_rated_after_the_restart(
    app, db, time, checks, monkeypatch
):
    racer = Racer(app).press()
    time.advance(5)
    monkeypatch.setattr(Referee, "note_finish", lambda *_: None)
    clear(racer.board())
    time.advance(600)
    restart_referee(app)
    assert (gains(db, racer), checks(), checks(), len(gains(db, racer))) == ([], True, False, 1)


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize("outage", ["sleep", "database"])
def test_a_sleeping_machine_or_a_lost_database_is_a_stop(app, db, time, monkeypatch, outage):
    racer, watching = Racer(app).press(), app.extensions["minesweeper"].referee
    monkeypatch.setattr(referee, "CHECK_SECONDS", 0)
    watching._wait_and_check()
    time.advance(120)
    if outage == "sleep":
        monkeypatch.setattr(referee, "STALLED_SECONDS", -1)
    else:

        def fail():
            raise StoreError

        monkeypatch.setattr(watching, "check", fail)
        watching._wait_and_check()
    assert racer.look().text("#rating").startswith("The server stopped")


@pytest.mark.sqlite_suffices
def test_a_match_whose_maker_could_not_start_it_starts_at_a_visit_or_is_deleted(
    app, time, checks, monkeypatch
):
    def busy(_job):
        raise RetryLaterError(BUSY)

    with monkeypatch.context() as patch:
        patch.setattr(metered, "solve", busy)
        racer, gone = Racer(app).press(), Racer(app).press(level="expert")
        assert racer.look().code == 503
    time.advance(61)
    assert racer.look()["#advice"]["data-later"] == "3.0"
    checks()
    assert (racer.look().code, gone.look().code) == (200, 404)


@pytest.mark.sqlite_suffices
def test_nobody_joins_watches_or_steers_a_match(app, time):
    racer, stranger = Racer(app).press(nickname="Ann"), Visitor(app)
    page = stranger.get(racer.url)
    assert ("Ann" in page.response.text, page.all("#join")) == (False, [])
    assert "rated race" in page.text("[role=alert]")
    fields = {"nickname": "Bo", "role": "watcher", "member": 1, "rating": 300, "mode": "coop"}
    for path in "role", "end", "rounds", "options", "lock", "remove", "bots":
        codes = [it.post(f"{racer.url}/{path}", **fields).code for it in (racer, stranger)]
        assert codes == [403, 403], path
    assert stranger.post(f"{racer.url}/join", **fields).code == 403
    assert [stranger.get(f"{racer.url}/{it}").code for it in ("news", "live")] == [403, 403]
    assert lineup(racer) == (["Ann"], [1150, 1500, 1850])


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"level": "custom"}, "beginner, intermediate, expert"),
        ({"nickname": "x" * 25}, "1 to 24 characters"),
        ({"nickname": "Bot 1500"}, "looks like a bot"),
    ],
)
def test_a_bad_level_or_nickname_is_refused_with_its_cause(player, fields, cause):
    page = player.post("/matches", **fields)
    assert (page.code, cause in page.text("#new-match [role=alert]")) == (422, True)


def test_a_deleted_racer_is_still_beaten_and_linked_devices_are_rated_once(app, db, time):
    phone, laptop, deleted = (Racer(app).press() for _ in range(3))
    time.advance(5)
    connect(phone, laptop)
    assert deleted.post("/data/delete", sure="on").code == 303
    clear(laptop.board())
    names = [it["data-nickname"] for it in phone.look().all("#standings > *")]
    assert (len(names), names[-1], len(gains(db, phone))) == (3, "Removed player", 1)


@pytest.mark.sqlite_suffices
def test_a_private_room_is_not_rated(app, db, time):
    party = Party(app, "Bo", level="beginner")
    for game in party.start(time):
        clear(game)
    assert (gains(db, party.host), party.look().all("[data-rating]")) == ([], [])


@pytest.mark.sqlite_suffices
def test_the_rooms_of_old_matches_are_cleared_as_fast_as_games_are_started(app, db, time):
    for _ in range(7):
        Racer(app).post("/matches")
        time.advance(10)
    time.advance(days=1)
    left = []
    for _ in range(2):
        Visitor(app).deal()
        with db.read() as tx:
            left.append(len(tx.execute(tables.rooms.select()).all()))
    assert left == [2, 0]
