import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.play.rooms import rooms
from minesweeper.rules.layout import BoardWithStart
from tests.support.boards import assert_log_gives_snapshot, events_of, layout_of, stored
from tests.support.room import Party, clear
from tests.support.visitor import HTMX

# The start, 0,0, opens the two top rows and the middle of the next two.
BOARD = layout_of("..... ..... *...* ..... ..*.. ..... *...*")


@pytest.fixture
def new_party(app, time, jobs_done, monkeypatch):
    def board_with_start(*_, **__):
        return BoardWithStart(BOARD, 0)

    monkeypatch.setattr(rooms, "board_with_start", board_with_start)
    size = {"level": "custom", "width": 5, "height": 7, "mines": 5}
    return lambda **more: Party(app, "Bo", "Al{0}", mode="coop", **size | more)


@pytest.fixture
def party(new_party):
    return new_party()


def test_three_lives_are_shared_and_the_result_says_who_did_what(party, db, time):
    ann, bo, al = party.start(time)
    ann.send("reveal:3,0", "flag:2,4")
    bo.send("reveal:2,0")
    news = al.send()
    assert (news.status, news.text("#said")) == ("playing", "Bo hit a mine. 2 lives left.")
    assert news.text("#caption") == "Bo hit a mine. 2 lives left."
    al.send("reveal:3,4")
    marks = {
        it["value"]: (it["data-letter"], it["aria-label"]) for it in ann.look().all("[data-letter]")
    }
    assert marks == {
        "2,0": ("B", "Mine that was hit, latest move of Bo, row 3, column 1"),
        "2,4": ("A", "Flag by Ann, row 3, column 5"),
        "3,4": ("L", "1, latest move of Al{0}, row 4, column 5"),
    }
    assert clear(ann).status == "won"
    assert party.results() == ["Ann 93%", "Al{0} 7%", "Bo Hit 1 mine 0%"]
    replay = party.look()["#results a"]["href"]
    page = party.host.get(f"{replay}?step=4")
    assert "·" not in party.host.get(replay)["#mover"].parent.text
    assert (page.text("#mover"), page["#cell-2-4"]["data-letter"]) == ("Bo", "A")
    assert [step[3] for step in json.loads(page["#steps"]["data-steps"])[1:5]] == [0, 0, 1, 2]
    assert_log_gives_snapshot(db, ann.id)


@pytest.mark.parametrize(("options", "lives"), [({}, 3), ({"sudden_death": "on"}, 1)])
def test_the_last_life_ends_the_round(new_party, time, options, lives):
    games = (party := new_party(**options)).start(time)
    mines = zip(games[:lives], ["2,0", "2,4", "4,2"], strict=False)
    answers = [game.send(f"reveal:{place}") for game, place in mines]
    assert [it.status for it in answers] == ["playing"] * (lives - 1) + ["lost"]
    assert answers[-1].text("#said").endswith("hit a mine. Game Over")
    assert party.look().text("#results h2") == "Not cleared this time"


def test_a_latecomer_plays_at_once_and_a_removed_player_no_more(party, time):
    _, bo, _ = party.start(time)
    late = party.board(party.join("Di"))
    assert late.send("flag:2,0", "away", "pause").status == "playing"
    party.post("remove", member=1)
    assert bo.send("flag:2,4").code == 403
    assert party.look()["#game"]["data-home"].startswith(party.url)
    time.advance(5)
    assert (party.look().picture.count("F"), party.look().text("#clock")) == (1, "8")


def test_a_watcher_sees_the_board_and_cannot_play(new_party, time):
    party = new_party(watching="on")
    party.post("rounds")
    game = party.board(party.guests[0])
    game.send("flag:2,0")
    assert party.host.get(f"{party.url}/news")["#watched #cell-2-0"]["data-letter"] == "B"
    assert party.host.post(f"{game.url}/moves", cell="2,4", move="flag").code == 404
    clear(game)
    assert party.host.get(party.look()["#results a"]["href"]).code == 200


def by_script(game, move, place, _page):
    game.send(f"{move}:{place}")


def by_form(game, move, place, page):
    game.visitor.submit(page["form#board"], move=move, cell=place)


def by_program(game, move, place, _page):
    game.visitor.post(f"{game.url}/moves", HTMX, move=move, cell=place)


@pytest.mark.parametrize("make", [by_script, by_form, by_program])
def test_simultaneous_flags_do_not_cancel_and_a_chord_needs_the_flags_that_its_player_saw(
    party, time, make
):
    def together(*moves):
        games = [party.board(it) for it in (party.host, *party.guests)]
        for game, move, page in zip(games, moves, [it.look() for it in games], strict=False):
            make(game, *move.split(":"), page)
        return party.look().cells

    party.start(time)
    assert together("flag:2,0", "flag:2,0", "flag:2,0")["2,0"] == "flag"
    assert together("flag:2,0", "flag:2,0")["2,0"] == "hidden"
    assert together("flag:3,0", "chord:2,1")["2,0"] == "hidden"
    assert together("flag:3,0", "flag:2,0", "chord:2,1")["3,0"] == "hidden"
    assert together("chord:2,1")["3,0"] == "1"


def test_a_move_is_judged_by_the_version_that_it_names_though_the_page_has_a_newer_one(party, time):
    ann, bo, _ = party.start(time)
    ann.send("flag:2,0", "reveal:3,0")
    bo.send()
    assert bo.send("flag:2,0@1/1", "chord:3,0@1/1").cells["2,0"] == "flag"
    ann.send("flag:2,4")
    # Having flagged it too, the player may chord on it at once.
    assert bo.send("flag:2,4@1/1", "chord:2,3@1/1").cells["3,4"] == "1"
    assert bo.look().cells["4,0"] == "hidden"


def test_players_who_move_at_the_same_moment_lose_nothing(party, db, time):
    games = party.start(time)

    def play(n):
        return {games[n].send(f"flag:{4 + n},{col}").code for col in range(5)}

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, range(3))) == [{200}] * 3
    assert party.look().picture.endswith("FFFFF FFFFF FFFFF")
    assert_log_gives_snapshot(db, games[0].id)


MOVES = st.builds(
    "{}:{},{}".format,
    st.sampled_from(["reveal", "flag", "flag", "chord"]),
    st.integers(2, 5),
    st.integers(0, 2),
)
STEPS = st.tuples(
    st.sampled_from(["click", "click", "deliver", "deliver", "repeat", "answer", "lose", "reload"]),
    st.integers(0, 2),
    st.integers(0, 9),
    MOVES,
)


class Screen:
    """A page and the network, which may hold, reorder, repeat and lose requests and answers."""

    def __init__(self, game):
        self.game, self.owed, self.requests, self.answers = game, [], [], []
        self.cells = self.cells_of(game.look())

    @staticmethod
    def cells_of(page):
        return {it["value"]: it.attrs for it in page.all("[name=cell]")}

    def ask(self, *moves):
        self.owed += [f"{move}@1/{self.game.version}" for move in moves]
        self.requests.append((self.owed.copy(), self.game.next, self.game.version))

    def deliver(self, request):
        answer = self.game.post_batch(*request)
        assert answer.code == 200
        self.answers.append((answer, request[1] + len(request[0])))

    def receive(self, answer, next_number):
        del self.owed[: max(next_number - self.game.next, 0)]
        self.game.next = max(self.game.next, next_number)
        if (version := int(answer["#board"]["data-version"])) >= self.game.version:
            self.game.version, self.cells = version, self.cells | self.cells_of(answer)

    def catch_up(self):
        self.ask()
        self.deliver(self.requests.pop())
        self.receive(*self.answers.pop())


@pytest.mark.sqlite_suffices
@settings(max_examples=200)
@given(st.lists(STEPS, min_size=15, max_size=40))
def test_all_pages_end_with_the_same_board_however_requests_are_reordered_repeated_or_lost(
    new_party, db, time, steps
):
    party = new_party()
    screens, reveals = [Screen(game) for game in party.start(time)], 1
    for what, who, which, move in steps:
        it = screens[who]
        if what == "click":
            it.ask(move)
            reveals += move.startswith("reveal")
        elif what in ("deliver", "repeat") and it.requests:
            at = which % len(it.requests)
            it.deliver(it.requests.pop(at) if what == "deliver" else it.requests[at])
        elif what in ("answer", "lose") and it.answers:
            answer = it.answers.pop(which % len(it.answers))
            if what == "answer":
                it.receive(*answer)
        elif what == "reload":
            # The seat's other page leaves this one stale.
            party.look(it.game.visitor)
    for it in screens * 2:
        it.catch_up()
    game = screens[0].game
    fresh = Screen.cells_of(game.post_batch([], 1, version=10**6))
    assert [it.cells for it in screens] == [fresh] * 3
    logged = sum(event.kind == "reveal" for event in events_of(db, game.id))
    assert logged == reveals or stored(db, game.id).over
    assert_log_gives_snapshot(db, game.id)
