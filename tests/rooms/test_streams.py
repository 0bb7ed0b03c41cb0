"""What a room's stream sends. The feeds' thread is stopped, and each test makes them tick."""

import json
from contextlib import ExitStack

import pytest
from bs4 import BeautifulSoup

from minesweeper.play.rooms import feeds, rooms
from minesweeper.rules.layout import BoardWithStart
from minesweeper.store import Database
from minesweeper.web import live
from minesweeper.web.rooms import standing_rows
from tests.support.boards import layout_of
from tests.support.room import Party, clear
from tests.support.visitor import Visitor, connect

# The start, 0,0, opens the two top rows and the middle of the next two.
BOARD = layout_of("..... ..... *...* ..... ..*.. ..... *...*")


def parse(html):
    return BeautifulSoup(html, "html.parser")


class Stream:
    """A member's stream, with the standings that a page would make of it."""

    def __init__(self, all_feeds):
        self._feeds, self._pushed = all_feeds, []
        self.rows, self.scene, self.ended = {}, None, False

    def push(self, data):
        assert not self.ended
        self.ended = data is None
        if data:
            assert "\n" not in data
            self._pushed.append(json.loads(data))

    def read(self):
        """Return the events since the last call, once every room has been checked."""
        for _ in range(feeds.RACE_TICKS):
            self._feeds.tick()
        events, self._pushed = self._pushed, []
        for event in events:
            if "parts" in event:
                self.scene = parse(event["parts"]).find(id="room-state")["data-scene"]
            self.rows |= rows_of(parse(event.get("rows", "")))
            for member, progress, score in event.get("scores", []):
                self.rows[member] = (*self.rows[member][:2], progress, score)
            self.rows = {it: self.rows[it] for it in event.get("order", self.rows)}
        return events


def rows_of(soup):
    return {
        int(it["data-member"]): (
            it.select_one(".name").text,
            it["data-status"],
            int(it["data-progress"]),
            it.select_one(".score").text,
        )
        for it in soup.select("li[data-member]")
    }


@pytest.fixture
def party_of(app, time, jobs_done, monkeypatch):
    monkeypatch.setattr(rooms, "board_with_start", lambda *_, **__: BoardWithStart(BOARD, 0))
    size = {"level": "custom", "width": 5, "height": 7, "mines": 5}
    return lambda mode, guests=("Bo", "Cy"): Party(app, *guests, mode=mode, **size)


@pytest.fixture
def follow(app):
    all_feeds = app.extensions["minesweeper"].feeds
    all_feeds.close()
    with ExitStack() as stack:

        def open_stream(party, visitor, **headers):
            sources, stream = [], Stream(all_feeds)
            environ = {live.STREAM: sources.append}
            visitor.get(f"{party.url}/live", environ_overrides=environ, headers=headers)
            stack.enter_context(sources[0](stream.push))
            stream.read()
            return stream

        yield open_stream


@pytest.fixture
def writes(monkeypatch):
    """Gains an item for each write transaction."""
    begun, write = [], Database.write

    def counted(db, **options):
        begun.append(options)
        return write(db, **options)

    monkeypatch.setattr(Database, "write", counted)
    return begun


@pytest.mark.parametrize("mode", ["race", "coop"])
def test_a_stream_gives_the_same_standings_as_a_fresh_page_after_every_change(
    party_of, follow, time, mode
):
    party = party_of(mode)
    stream = follow(party, party.host)

    def check():
        stream.read()
        page = party.look()
        assert list(stream.rows.items()) == list(rows_of(page.soup).items())
        assert stream.scene == page["#room-state"]["data-scene"]

    ann, bo, cy = party.start(time)
    for change in (
        lambda: None,
        lambda: cy.send("reveal:3,0"),
        lambda: bo.send("reveal:3,0", "reveal:3,4", "reveal:4,1"),
        lambda: party.join("<Di>"),
        lambda: party.post("join", cy.visitor, nickname="Cyril"),
        lambda: party.post("role", cy.visitor, role="left"),
        lambda: clear(ann),
        lambda: time.advance(60),
        lambda: time.advance(20),
    ):
        change()
        check()
    assert stream.scene.startswith("1 over")


@pytest.mark.sqlite_suffices
def test_a_race_sends_only_changed_scores_and_renders_them_once_for_each_language(
    party_of, follow, time, monkeypatch
):
    party = party_of("race")
    ann, bo, cy = party.start(time)
    streams = [follow(party, it.visitor) for it in (ann, bo)]
    german = follow(party, cy.visitor, **{"Accept-Language": "de"})
    assert streams[0].read() == []
    rendered, changes = [], standing_rows.changes
    monkeypatch.setattr(standing_rows, "changes", lambda *it: rendered.append(1) or changes(*it))
    cy.send("reveal:3,0")
    events = [it.read() for it in (*streams, german)]
    progress = party.progress()["Cy"]
    assert events == [
        [{"scores": [[2, progress, f"{progress}{sign}"]], "order": [2, 0, 1]}]
        for sign in ("%", "%", "\u00a0%")
    ]
    assert len(rendered) == 2


def test_each_move_of_a_full_team_is_one_write_however_its_teammates_hear_of_it(
    party_of, follow, time, writes
):
    party = party_of("coop", [f"Guest {n}" for n in range(11)])
    games = party.start(time)
    streams = [follow(party, it.visitor) for it in games]
    writes.clear()
    # Longer than a member may be silent, so the moves must also show that everyone is here.
    for game in games * 2:
        time.advance(4)
        game.send("flag:6,0")
        assert ["html" in it.read()[0]["board"] for it in streams[:2]] == [True, True]
        teammate = games[games.index(game) - 1]
        teammate.post_batch([], teammate.next, teammate.version, at=time.now)
    assert len(writes) == 24
    assert party.post("lock", games[1].visitor).code == 403


@pytest.mark.sqlite_suffices
def test_a_co_op_move_without_javascript_is_one_write_with_the_page_after_it(
    party_of, time, writes
):
    party = party_of("coop")
    party.start(time)
    form = party.look()["form#board"]
    writes.clear()
    party.host.submit(form, move="flag", cell="6,0")
    assert (party.look().cells["6,0"], len(writes)) == ("flag", 1)


@pytest.mark.sqlite_suffices
def test_a_stream_brings_only_changed_cells_and_leaves_a_mine_for_the_page_to_ask_about(
    party_of, follow, time
):
    party = party_of("coop")
    ann, bo, _ = party.start(time)
    stream, since = follow(party, ann.visitor), ann.version
    bo.send("reveal:3,0", "flag:2,0", "flag:6,2")
    board = stream.read()[0]["board"]
    cells = {it["value"]: it["data-state"] for it in parse(board["html"]).select("button")}
    assert cells == {"3,0": "1", "2,0": "flag", "6,2": "flag"}
    assert (board["since"], board["version"]) == (since, since + 3)
    bo.send("reveal:4,2")
    assert stream.read()[0]["board"] == {"version": since + 4}


@pytest.mark.sqlite_suffices
def test_a_race_sends_no_cell_game_or_replay(party_of, follow, time):
    party = party_of("race")
    ann, bo, cy = party.start(time)
    stream = follow(party, cy.visitor)
    clear(ann)
    bo.send("reveal:3,0", "reveal:2,0")
    sent = json.dumps(stream.read())
    assert "won" in sent
    assert not [it for it in ("data-state", "replays", ann.id, bo.id) if it in sent]


@pytest.mark.parametrize("how", ["removed", "left", "deleted", "disconnected"])
def test_a_stream_ends_with_nothing_more_once_its_member_may_not_see_the_room(
    app, party_of, follow, time, how
):
    party = party_of("coop")
    ann, bo, _ = party.start(time)
    connect(phone := Visitor(app), bo.visitor)
    stream, other = follow(party, phone), follow(party, ann.visitor)
    if how == "removed":
        party.post("remove", member=1)
    elif how == "left":
        party.post("role", bo.visitor, role="left")
    elif how == "deleted":
        bo.visitor.post("/data/delete", sure="on")
    else:
        bo.visitor.post("/data/link")
        time.advance(10)
    ann.send("reveal:3,0")
    assert (stream.read(), stream.ended) == ([], True)
    assert ("board" in other.read()[-1], other.ended) == (True, False)


@pytest.mark.sqlite_suffices
def test_a_followed_round_ends_when_due_and_its_rows_keep_the_final_scores(party_of, follow, time):
    party = party_of("race")
    ann, bo, _ = party.start(time)
    stream = follow(party, bo.visitor)
    time.advance(2)
    clear(ann)
    assert "Time left: 1:00" in stream.read()[0]["parts"]
    time.advance(59)
    assert stream.read() == []
    time.advance(1)
    rows = parse(stream.read()[1]["rows"]).select("li")
    assert stream.scene.startswith("1 over")
    assert [it["data-result"] for it in rows] == ["2.00\u00a0s", "0%", "0%"]


@pytest.mark.sqlite_suffices
def test_the_count_of_a_co_op_finisher_includes_the_last_move(party_of, follow, time):
    party = party_of("coop")
    ann = party.start(time)[0]
    stream, left = follow(party, ann.visitor), len(ann.places(mined=False))
    clear(ann)
    for news in parse(stream.read()[1]["rows"]), party.host.get(f"{party.url}/news").soup:
        assert news.li["data-result"] == f"{left} cells"


@pytest.mark.sqlite_suffices
def test_an_open_stream_alone_does_not_keep_a_host_present(party_of, follow, time):
    party = party_of("race")
    bo = party.guests[0]
    streams = [follow(party, it) for it in (party.host, bo)]
    time.advance(70)
    assert party.post("here", bo).code == 204
    time.advance(5)
    streams[1].read()
    assert [it[-1] for it in streams[1].rows.values()] == ["away ", "host ", "away "]
    party.post("here")
    streams[1].read()
    assert [it[-1] for it in streams[1].rows.values()] == ["host ", "", "away "]


@pytest.mark.sqlite_suffices
def test_a_fault_in_one_room_ends_its_streams_and_no_others(party_of, follow, monkeypatch, caplog):
    broken, sound = party_of("race"), party_of("race")
    streams, of = [follow(it, it.host) for it in (broken, sound)], standing_rows.of
    monkeypatch.setattr(
        standing_rows, "of", lambda it: 1 / 0 if it.room.code in broken.url else of(it)
    )
    for party in broken, sound:
        party.join("Di")
    streams[1].read()
    assert ([it.ended for it in streams], len(streams[1].rows)) == ([True, False], 4)
    assert "ZeroDivisionError" in caplog.text


def test_a_bots_progress_is_sent_by_the_clock_with_no_write(app, follow, time, writes):
    party = Party(app, level="expert", ending="all")
    party.post("bots", rating=3000)
    party.start(time)
    stream, seen = follow(party, party.host), []
    writes.clear()
    assert stream.read() == []
    for seconds in 3, 20, 20, 20:
        time.advance(seconds)
        stream.read()
        seen.append(stream.rows[1][2])
    assert (seen == sorted(seen), seen[0] < seen[-1], writes) == (True, True, [])
