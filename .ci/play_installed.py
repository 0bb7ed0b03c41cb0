"""Win a game against an installed `minesweeper` command, and fetch every file that it names."""

import re
import sys
from pathlib import Path

from tests.support.http import Remote
from tests.support.server import Server

command = [sys.argv[1], "--no-browser", "--port", "0", "--database", "games.db"]
# Without the checkout on its path, the server has only what was installed.
server = Server("games.db", command=command, environment={"PYTHONPATH": ""})
try:
    player = Remote()
    game = player.start(server.port, layout="*..")
    assert player.send(server.port, game, 1, ["reveal:0,2"]) == 200
    page = player.ask(server.port, "GET", "/").text
    assert "You won!" in page
    german = player.ask(server.port, "GET", "/", headers={"Accept-Language": "de"}).text
    assert "Gewonnen!" in german
    static = Path(__file__).parents[1] / "static"
    files = [f"/static/any/{it.relative_to(static)}" for it in static.rglob("*") if it.is_file()]
    for url in [*files, *re.findall(r'(?:src|href)="(/[^"]*)"', page)]:
        assert player.ask(server.port, "HEAD", url).status == 200, url
finally:
    server.kill()
