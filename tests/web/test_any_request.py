"""Arbitrary fields on every route: no 500, and nothing of another player's."""

from urllib.parse import quote

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from minesweeper.formats.position_code import write_code
from minesweeper.play.players import players
from minesweeper.store import tables
from minesweeper.web.guards import limits
from tests.solver.positions import drawn
from tests.support.needs import sample
from tests.support.visitor import Visitor

PUZZLE, IMPOSSIBLE = write_code(drawn(2, "1.1...")), write_code(drawn(1, "8.."))
PLAUSIBLE = {
    "level": ["beginner", "expert", "custom"],
    "width": ["4", "9"],
    "height": ["1", "9"],
    "mines": ["1", "20"],
    "layout": ["*.\n..", "3x3:u800"],
    "move": ["reveal", "flag", "chord", "hint", "pause", "resume", "show-odds"],
    "cell": ["0,0", "2,0"],
    "moves": [
        "reveal:0,0 hint hint",
        "flag:1,1 away",
        "chord:1,1 back",
        "reveal:0,0@1 pause@999999999999999",
    ],
    "at": ["0", "999999999999999"],
    "shown": ["0", "999999999999999"],
    "page": ["p"],
    "first": ["1", "999999999"],
    "version": ["0", "999999999"],
    "theme": ["space"],
    "language": ["ru", "zh"],
    "cell_size": ["small"],
    "hold_time": ["300"],
    "nickname": ["Ada"],
    "mode": ["race", "coop"],
    "role": ["player", "watcher", "left", "removed"],
    "member": ["0", "1"],
    "seen": ["0", "999999999"],
    "code": ["ABC 123"],
    "result": ["won"],
    "boards": ["no-guess"],
    "before": ["1.a", "999999999999999.z", "u1.a", "999999999999999.5.a"],
    "sort": ["time", "3bv", "rate"],
    "span": ["games", "month"],
    "games": ["dealt", "imported"],
    "path": ["1800000000000,1,1 20,9999,0"],
    "zone": ["Asia/Tokyo"],
    "step": ["1", "-1"],
    **{name: ["1", "-1", "0", "2"] for name in ("why", "hint", "task", "answer", "puzzle")},
    **{name: ["f12r13", "c0r9999"] for name in ("made", "tried", "flags")},
    "position": [PUZZLE, IMPOSSIBLE],
    "pattern": ["corner", "clicks", "rated"],
    "brush": ["8", "flag"],
    "text": ["3x1x1\n1HH"],
    **{box: ["on"] for box in ("flag_win", "no_guess", "fair", "question_marks", "click_chords")},
}
ODD = st.text(max_size=12) | st.sampled_from(["\0", "-1", "9" * 25, "9" * 5000, "²", "1e3", "'--"])
FIELDS = st.fixed_dictionaries(
    {},
    optional={
        name: st.one_of(*[st.sampled_from(values)] * 3, ODD) for name, values in PLAUSIBLE.items()
    },
)


def rows_of(db, player_id):
    with db.read() as tx:
        seated = select(tables.seats.c.game_id).filter_by(player_id=player_id)
        games = select(tables.whole_games).order_by(tables.games.c.id)
        games = games.where(tables.games.c.id.in_(seated))
        tries = tables.daily_tries.select().filter_by(player_id=player_id)
        player = tables.players.select().filter_by(id=player_id)
        return [tx.execute(query).all() for query in (games, tries, player)]


def test_any_request(app, db, time, monkeypatch):
    for limit in limits.CODES_PER_BROWSER, limits.ROUNDS_PER_PLAYER, limits.GAMES_PER_PLAYER:
        monkeypatch.setattr(limit, "amount", 10**6)
    victim = Visitor(app)
    finished, playing = victim.paste(), victim.paste()
    replay = finished.play("reveal:2,0")["a.button[href*=replays]"]["href"].rpartition("/")[2]
    victim.get(f"/replays/{replay}")  # Whoever opens it first has its review stored.
    playing.send("reveal:0,0")
    victim.post("/daily/2027-01-15/beginner")
    victim.post("/data/link")
    with victim.client.session_transaction() as session:
        key = session["player"]
    victim_id = players.find(db, key).id
    challenge = victim.post(f"{finished.url}/challenge").response.location.rpartition("/")[2]
    their_room = victim.post("/rooms", nickname="Vic").response.location.rpartition("/")[2]
    before = rows_of(db, victim_id)
    private = [victim_id, key, before[2][0].link, *(game.id for game in before[0])]
    visitor = Visitor(app)

    # Shrinking a failure would ask every route for many minutes.
    @settings(max_examples=sample(20, thorough=40), phases=[Phase.explicit, Phase.generate])
    @given(FIELDS, ODD, st.integers(0, 3), st.booleans())
    @example({"move": "flag", "cell": "0,0", "sure": "on"}, "", 1, False)
    def ask_every_route(fields, odd, pick, htmx):
        own = visitor.paste()
        made = visitor.post("/rooms", nickname="Ann", mode=["race", "coop"][htmx])
        choices = {
            "code": [made.response.location.rpartition("/")[2], their_room, PUZZLE],
            "name": ["corner", "guess", "chord"],
            "_form": ["join", "rounds", "options"],
            "game_id": [own.id, playing.id, finished.id],
            "token": [replay, challenge, victim_id],
            "link": [victim_id, replay, playing.id],
            "day": ["2027-01-15", "9999-12-31", "0001-01-01"],
            "level": ["beginner", "expert", "custom"],
            "kind": ["txt", "mbf", "tatham"],
            "extension": ["evf", "rawvf", "evf"],
            "asked": ["0123456789", "js", ".."],
            "filename": ["js/site.js", "../pyproject.toml", "a/b"],
        }
        for rule in app.url_map.iter_rules():
            values = {name: [*choices[name], odd][pick] for name in rule.arguments}
            pattern = rule.rule
            for name, value in values.items():
                start = pattern.rindex("<", 0, pattern.index(f"{name}>") + 1)
                pattern = (
                    pattern[:start] + quote(value, "") + pattern[pattern.index(">", start) + 1 :]
                )
            for method in rule.methods & {"GET", "POST"}:
                answer = visitor.client.open(
                    pattern,
                    method=method,
                    headers={"HX-Request": "true"} if htmx else {},
                    **{"data" if method == "POST" else "query_string": fields},
                )
                assert answer.status_code < 500, pattern
                seen = answer.data + str(answer.headers).encode()
                assert not [secret for secret in private if secret.encode() in seen], pattern
                if values.get("game_id") in private:
                    assert answer.status_code in (400, 404), pattern
        assert rows_of(db, victim_id) == before

    ask_every_route()
