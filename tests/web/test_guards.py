import logging
import re
import time

import pytest

from minesweeper.config import Config
from minesweeper.web import create_app
from minesweeper.web.guards import limits
from tests.support.visitor import HTMX, Visitor

pytestmark = pytest.mark.sqlite_suffices

FORWARDED = {
    "X-Forwarded-For": "203.0.113.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "games.example",
    "X-Forwarded-Prefix": "/mines",
}


def test_the_cookie_is_guarded_and_lasts_a_year_from_each_visit(app, player):
    for url in "/", "/", "/history":
        cookie = player.get(url).response.headers["Set-Cookie"]
        assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie, "Secure" in cookie) == (
            True,
            True,
            False,
        )
    assert player.client.get_cookie(app.config["SESSION_COOKIE_NAME"]).max_age == 365 * 86400


@pytest.mark.parametrize("seconds", [-5, -3600, 800 * 86400])
def test_the_cookie_holds_whatever_the_servers_clock_does(player, monkeypatch, seconds):
    game, later = player.paste(), time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: later)
    assert player.get("/")["#game"]["data-url"] == game.url
    assert game.send("reveal:0,0").code == 200


def test_a_tampered_cookie_is_a_stranger(app, player):
    game = player.paste()
    cookie = player.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    player.client.set_cookie(cookie.key, cookie.value[:-8] + "A" * 8)
    assert (game.look().code, player.get("/").code) == (404, 200)


def test_each_database_has_its_own_lasting_secret_and_cookie_name(new_location):
    one, other = new_location(), new_location()
    apps = [create_app(Config(database=location)) for location in (one, one, other)]
    for key in "SECRET_KEY", "SESSION_COOKIE_NAME":
        assert apps[0].config[key] == apps[1].config[key] != apps[2].config[key]


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"}, 403),
        ({"Origin": "http://localhost:9999"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://["}, 403),
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
    ],
    ids=str,
)
def test_cross_site_posts_are_refused(player, headers, code):
    game = player.paste()
    assert player.post(f"{game.url}/moves", headers, cell="0,0", move="flag").code == code
    assert game.look().cells["0,0"] == ("flag" if code == 303 else "hidden")


@pytest.mark.parametrize(
    ("host", "code"),
    [("127.0.0.1:8000", 200), ("[::1]:80", 200), ("LocalHost", 200), ("localhost.example", 400)],
)
def test_on_loopback_only_loopback_names_are_answered(player, host, code):
    assert player.get("/", headers={"Host": host}).code == code


@pytest.fixture(scope="module")
def open_app(new_location):
    return create_app(Config(host="0.0.0.0", database=new_location()))


@pytest.mark.parametrize("host", ["attic.example:8000", "room_12.school:8000", "PC_7"])
def test_on_every_address_any_name_is_answered(open_app, host):
    visitor, headers = Visitor(open_app), {"Host": host, "Origin": f"http://{host.lower()}"}
    assert visitor.post("/data/link", headers).code == 303
    link = visitor.get("/data", headers=headers)["input[readonly]"]["value"]
    assert link.startswith(f"http://{host.lower()}/link/")
    assert visitor.post("/data/link", headers | {"Origin": "http://room_13.school"}).code == 403


@pytest.mark.parametrize("host", ["", "a..b", "x" * 300, "[::", "a:b:c", "é", "a b", "localhost:x"])
def test_a_malformed_host_is_no_500(open_app, player, host):
    for visitor in player, Visitor(open_app):
        for url in "/", "/nowhere", "/data":
            answer = visitor.app.test_client(use_cookies=False).get(
                url, environ_overrides={"HTTP_HOST": host}
            )
            assert answer.status_code < 500
        for fields in {}, {"move": "reveal", "cell": "0,0"}:
            answer = visitor.app.test_client(use_cookies=False).post(
                "/games/any/moves", data=fields, environ_overrides={"HTTP_HOST": host}
            )
            assert 400 <= answer.status_code < 500


def test_moves_keep_to_flasks_setting_of_trusted_hosts(open_app):
    game = Visitor(open_app).paste()
    open_app.config["TRUSTED_HOSTS"] = ["localhost"]
    assert game.send("flag:0,0").code == 200
    open_app.config["TRUSTED_HOSTS"] = ["mines.example"]
    assert game.send("flag:0,1").code == 400


def test_forwarded_headers_count_only_when_a_setting_says_so(player, new_location):
    ignored = player.post("/games", FORWARDED, level="expert").response
    assert ignored.location.startswith("/games/")
    assert "Secure" not in ignored.headers["Set-Cookie"]
    proxied = Visitor(create_app(Config(database=new_location(), proxies=1)))
    believed = proxied.post("/games", FORWARDED, level="expert").response
    assert believed.location.startswith("/mines/games/")
    assert re.search("Secure;.* Path=/mines;", believed.headers["Set-Cookie"])


@pytest.mark.parametrize("url", ["/", "/history", "/nowhere", "/healthz", "/static/nothing"])
def test_every_answer_has_the_security_headers_and_is_not_cached(player, url):
    headers = player.get(url).response.headers
    policy = headers["Content-Security-Policy"]
    assert ("default-src 'self'" in policy, "frame-ancestors 'none'" in policy) == (True, True)
    assert "unsafe" not in policy
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == (
        "nosniff",
        "same-origin",
    )
    assert headers["Cache-Control"] == "no-store"


def test_an_answer_to_htmx_is_neither_sniffed_nor_cached(player):
    headers = player.paste().send("flag:0,0").response.headers
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")


def test_the_manifest_names_icons_that_exist(player):
    manifest = player.client.get(player.get("/")["[rel=manifest]"]["href"]).json
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    for url in [icon["src"] for icon in manifest["icons"]] + ["/favicon.ico"]:
        assert player.client.get(url, follow_redirects=True).data.startswith(b"\x89PNG")


def test_a_body_over_1_mb_is_refused(player):
    answer = player.post("/games", layout="." * (1024 * 1024))
    assert (answer.code, "Retry-After" in answer.response.headers) == (413, True)
    assert "at most 1 MB" in answer.text("[role=alert]")
    assert player.post("/games", layout="." * 900_000).code == 422


def assert_told_to_wait(answer):
    assert answer.code == 429
    assert f"Wait {answer.response.headers['Retry-After']} s" in answer.response.text


def test_new_games_are_limited_per_player(player, stranger, monkeypatch):
    assert limits.GAMES_PER_PLAYER.amount == 300
    monkeypatch.setattr(limits.GAMES_PER_PLAYER, "amount", 3)
    game = [player.paste() for _ in range(3)][-1]
    assert_told_to_wait(player.post("/games", HTMX, level="expert"))
    assert game.send("reveal:0,0").code == 200
    assert stranger.post("/games", level="expert").code == 303


def test_a_clock_that_is_set_back_does_not_lengthen_a_wait(player, monkeypatch):
    monkeypatch.setattr(limits.GAMES_PER_PLAYER, "amount", 1)
    player.paste()
    assert_told_to_wait(player.post("/games", HTMX, level="expert"))
    earlier = time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    answers = [player.post("/games", HTMX, level="expert") for _ in range(3)]
    assert (answers[0].code, answers[-1].code) == (200, 429)
    assert int(answers[-1].response.headers["Retry-After"]) <= 60


def test_new_players_are_limited_per_address(app, monkeypatch):
    monkeypatch.setattr(limits.PLAYERS_PER_ADDRESS, "amount", 2)

    def visit(address, visitor=None):
        return (visitor or Visitor(app)).get("/", environ_base={"REMOTE_ADDR": address})

    known = Visitor(app)
    assert [visit("2001:db8::1", known).code, visit("2001:db8::2").code] == [200, 200]
    assert_told_to_wait(visit("2001:db8::3"))
    assert [visit("2001:db8::1", known).code, visit("2001:db8:1::1").code] == [200, 200]


def test_a_request_is_one_log_line_with_no_secret(player, caplog):
    player.post("/data/link")
    link = player.get("/data")["input[readonly]"]["value"]
    with caplog.at_level(logging.INFO, "minesweeper"):
        for url in link, link + "/", "/replays/token?step=1", "/new%0Aline":
            player.get(url)
    assert [line.rsplit(" ", 2)[0] for line in caplog.messages] == [
        "127.0.0.1 GET /link/- 200",
        "127.0.0.1 GET /link/-/ 404",
        "127.0.0.1 GET /replays/- 404",
        "127.0.0.1 GET /new%0Aline 404",
    ]
