"""Every word that a player meets comes through the catalogue."""

import ast
import io
import json
import re
from gettext import NullTranslations

import pytest
from flask import template_rendered

from minesweeper.formats.position_code import write_code
from minesweeper.play.coach.course import LESSONS
from minesweeper.web.guards import limits
from minesweeper.web.words import catalogue, scripts
from scripts.catalogues import TOP, template
from tests.coach.test_rated_puzzles import URLS
from tests.solver.positions import drawn
from tests.support.replay_files import TINY_RAWVF, bring, played_with_path
from tests.support.room import Party, Racer, clear, hit
from tests.support.visitor import HTMX, Visitor, connect

pytestmark = pytest.mark.sqlite_suffices

WRAPPED = re.compile("⟦[^⟦⟧]*⟧")
SPOKEN = "aria-label", "title", "placeholder", "alt", "data-copy"
# What players typed, dates, links, and the names of single keys.
NOT_WORDS = "textarea, bdi, time, script, code, #others [value]:not([value=''])"
# Punctuation that Chinese writes in another way, so that only a translation may hold it.
# A change such as (+12) is a figure.
PUNCTUATION = re.compile(r"[,;:](?= |$)|(?<= )\((?![+−]\d)|(?<=⟧)[.!?]")
OWN_PUNCTUATION = re.compile(r"[,;:.!?](?= |$|<)|(?<= )\(")
NOT_A_WORD = re.compile(r"^(http\S+|[A-Z]|F2)$")


class PseudoLanguage(NullTranslations):
    """Brackets each message and drops its punctuation, provided that Babel can extract it."""

    def __init__(self):
        super().__init__()
        self.known = {it.id for it in template("any")}

    def gettext(self, message):
        assert message in self.known
        return f"⟦{OWN_PUNCTUATION.sub('', message)}⟧"

    def ngettext(self, one, several, count):
        assert (one, several) in self.known
        return f"⟦{OWN_PUNCTUATION.sub('', one if count == 1 else several)}⟧"

    def pgettext(self, _context, message):
        return self.gettext(message)


def unwrapped(page):
    for element in page.all(NOT_WORDS):
        element.extract()
    for key in page.all("kbd, #keys option"):
        key.string = " ".join(NOT_A_WORD.sub("", it) for it in key.text.split(", "))
    texts = [page.soup.get_text(" "), *(it.text for it in page.all("template"))]
    texts += [it[name] for name in SPOKEN for it in page.all(f"[{name}]")]
    texts += [text for it in page.all("body") for text in json.loads(it["data-words"]).values()]
    for text in texts:
        yield from (text[max(it.start() - 30, 0) : it.end()] for it in PUNCTUATION.finditer(text))
        bare, found = NOT_A_WORD.sub("", text), True
        while found:
            bare, found = WRAPPED.subn("", bare)
        yield from re.findall(r"[^\W\d_¼½]+", bare)


def playing_together(app, time):
    party = Party(app, "2", nickname="1")
    stranger, guest = Visitor(app), party.guests[0]
    yield from (stranger.get("/rooms"), stranger.get("/rooms/x"), party.look(stranger))
    yield from (party.post("join", stranger, nickname="1"), party.post("rounds", guest))
    party.post("bots", rating=300)
    yield from (party.post("bots", rating=1), party.look())
    for mode in "race", "coop":
        party.post("rounds", mode=mode, level="intermediate", may_guess="on")
        yield party.look()
        time.advance(3)
        mine, theirs = party.board(party.host), party.board(guest)
        yield from (hit(theirs), mine.send(f"flag:{mine.places(mined=True)[0]}"), party.look(guest))
        watcher = party.join("3" if mode == "race" else "4")
        party.post("role", watcher, role="watcher")
        yield from (party.look(watcher), clear(mine), party.look())
        party.post("end")
        party.post("lock", locked=int(mode == "coop"))
        yield from (party.look(), party.look(guest), party.look(stranger), guest.get("/history"))
        yield guest.get(party.look()["#results a"]["href"] + "?step=2")
        replay = party.look().all('#results a[href^="/replays/"]')[-1]["href"]
        yield guest.enter(guest.post(f"{replay}/race")).look()
    game = stranger.paste()
    game.play("hint", "reveal:0,0", "hint")
    link = stranger.submit(game.win()["#challenge"]).response.location
    yield from (stranger.get(link), guest.get(link))
    yield guest.enter(guest.post(link, nickname="2")).lose()


def racing_now(app, time):
    racer, quitter = Racer(app).press(), Racer(app).press()
    yield racer.get("/challenges")
    yield from (racer.get("/matches"), racer.post("/matches", level="x"), racer.look())
    quitter.post(f"{racer.url}/role", role="left")
    yield from (quitter.look(), Visitor(app).get(racer.url), racer.post(f"{racer.url}/end"))
    time.advance(5)
    yield from (racer.press().look(), clear(racer.board()), racer.look(), quitter.look())


def importing(app, time):
    player = Visitor(app)
    game = played_with_path(player, time)
    evf = player.get(f"{game.url}/replay.evf").response.data
    yield from (player.get("/imports"), player.post("/imports"), player.post("/imports/remove"))
    yield (report := bring(player, evf, evf, evf[:-5], b"", TINY_RAWVF))
    yield player.get(report["#taken a"]["href"])


def learning(app):
    player = Visitor(app)
    yield from map(player.get, ["/learn", "/puzzles?pattern=corner", "/analyse", "/puzzles/x"])
    yield from (player.get(f"/learn/{name}?why=1") for name in LESSONS)
    for query in "corner?tried=r12", "corner?made=f12", "numbers?task=2&tried=r0", "guess?made=r0":
        yield player.get(f"/learn/{query}")
    for view in drawn(2, "1.1..."), drawn(1, "8.."), drawn(1, ".1."):
        code = write_code(view)
        yield from map(player.get, [f"/analyse?position={code}", f"/analyse?position={code}&why=1"])
    missed = player.post(f"/puzzles/{write_code(drawn(2, '1.1...'))}", cell="0,1")
    yield from (player.get(missed.response.location), player.post("/analyse", text="?"))
    yield from map(player.get, ["/puzzles", "/rush", *URLS.values()])
    for url, cell in zip(URLS.values(), ["0,3", "0,2"], strict=True):
        yield player.get(player.post(url, cell=cell).response.location)
    for fields in {}, {"stop": "on"}:
        yield player.get(player.post("/rush", **fields).response.location)


def tour(app, time, monkeypatch):
    """Pages and answers in every state, with their refusals."""
    player, phone = Visitor(app), Visitor(app)
    yield from map(player.get, ["/history", "/", "/help", "/settings", "/data", "/daily"])
    game = player.deal("expert", no_guess="on", flag_win="on")
    yield from map(game.send, ["hint", "pause", "show-odds", "reveal:8,8", "hint", "hint"])
    yield from map(game.send, ["show-odds", "pause", "resume", "hide-odds"])
    time.advance(5)
    yield from (game.win(), player.enter(player.post(f"{game.url}/repeat")).look())
    for _ in range(2):
        game = player.deal("expert")
        game.send("reveal:8,8")
        time.advance(5)
        yield game.win()
    for layout, moves in [
        (".*....*.", "reveal:0,0 flag:0,1 reveal:0,2 reveal:0,2 reveal:0,5 flag:0,1 reveal:0,1"),
        ("..*\n...", "reveal:0,0 chord:0,1 hint hint reveal:0,2"),
        ("*..\n...\n..*", "reveal:0,1 flag:1,1 reveal:1,1 chord:0,1"),
    ]:
        game = player.paste(layout)
        for move in moves.split():
            time.advance(1)
            yield game.send(move)
        replay = game.look()["a.button[href*=replays]"]["href"]
        yield from map(player.get, [game.url, replay, f"{replay}?step=1", f"{replay}/solution"])
    for layout in "*.......*\n.........", "*.......*.\n..........":
        game = player.paste(layout, fair="on")
        moves = "reveal:0,4 show-odds hint hint flag:1,0 chord:0,1 reveal:1,8"
        yield from map(game.send, moves.split())
        yield player.get(game.look()["a.button[href*=replays]"]["href"] + "?step=2")
    for device in player, phone:
        device.post("/settings", theme="dark" if device is player else "light")
        device.post("/data/link")
        yield device.enter(device.post("/daily/2027-01-15/beginner")).win()
        yield device.post("/daily/2027-01-15/beginner/ranking", nickname="")
        device.post("/daily/2027-01-15/beginner/ranking", nickname="Ada")
        yield device.enter(device.post("/daily/2027-01-15/intermediate")).lose()
        device.post("/daily/2027-01-15/expert")
        yield from map(device.get, ["/daily", "/history", "/history?level=custom", "/data"])
        time.advance(1)
    for _ in range(2):
        game = player.deal("expert", flag_win="on")
        game.send("reveal:8,8")
        yield game.lose()
    tracks = "", "expert/dealt", "8x8/dealt"
    yield from map(player.get, [f"/progress/today?since=0&track={it}" for it in tracks])
    asked = "", "level=expert&span=all&bests=plain", "level=8x8", "games=imported", "span=x"
    yield from (player.get(f"/progress?{query}") for query in asked)
    yield player.get("/history?sort=time&before=1.a")
    yield from playing_together(app, time)
    yield from racing_now(app, time)
    yield from importing(app, time)
    yield from learning(app)
    yield from (connect(phone, player), phone.get("/history"))
    yield player.get(player.get("/data")["input[readonly]"]["value"])
    for hours in 16, 2:
        time.advance(hours * 3600)
        yield player.get("/daily/2027-01-15")
    yield from map(player.get, ["/nowhere", "/games", "/games/x", "/link/x", "/replays/x"])
    yield from map(player.get, ["/history?level=x", "/history?before=x", "/daily/2020-01-01"])
    yield player.post("/games", level="custom", width="5", height="5", mines="99")
    yield player.post("/games", HTMX, layout="*.\n.?")
    yield player.post("/games", file=(io.BytesIO(b"%PDF-1.7"), "board.pdf"))
    yield player.post("/games", layout="." * 2**20)
    yield player.post("/games", {"Origin": "null"})
    yield player.post(f"{game.url}/moves", HTMX, move="dance")
    yield from (player.post("/settings", hold_time="1"), player.post("/data/delete"))
    monkeypatch.setattr(limits.GAMES_PER_PLAYER, "amount", 1)
    player.post("/games", level="beginner")  # If a new minute has begun, this one is allowed.
    yield player.post("/games", level="expert")
    player.post("/data/delete", sure="on")
    yield player.get("/data")


def test_no_page_has_text_that_is_not_wrapped(app, time, monkeypatch):
    monkeypatch.setattr(catalogue, "ENGLISH", PseudoLanguage())
    templates = set()
    with (
        template_rendered.connected_to(lambda _, template, **__: templates.add(template.name)),
    ):
        assert {word for page in tour(app, time, monkeypatch) for word in unwrapped(page)} == set()
    pages = {path.name for path in (TOP / "templates").glob("*.html")} - {
        "base.html",
        "page.html",
        "coach/study.html",
    }
    assert pages <= templates, "The tour must visit each new page."


@pytest.mark.parametrize("package", ["formats", "solver", "rules", "play", "web"])
def test_no_refusal_is_given_as_bare_text(package):
    def is_bare(call):
        name = getattr(call.func, "id", "")
        refuses = name in ("abort", "flash") or re.match(r"(?!Value)\w+Error", name)
        texts = ast.JoinedStr, ast.Constant
        return refuses and any(
            isinstance(it, texts) and not isinstance(getattr(it, "value", ""), int)
            for it in call.args
        )

    assert [
        f"{path.name}:{node.lineno}"
        for path in (TOP / "minesweeper" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and is_bare(node)
    ] == []


def test_scripts_hold_no_sentence_and_ask_only_for_words_that_they_are_given():
    paths = (TOP / "static/js").rglob("*.js")
    code = re.sub(r"//.*", "", "\n".join(path.read_text(encoding="utf-8") for path in paths))
    assert re.findall(r"""["`][A-Z][a-z]+(?: \w|[.…])""", code) == []
    given = {key for words in (scripts.EVERY_PAGE, *scripts.BY_PAGE.values()) for key in words}
    assert set(re.findall(r'\bsay\("([\w ]+)"', code)) <= given
