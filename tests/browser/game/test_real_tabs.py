"""Tabs that are really hidden. Playwright's never are, so this speaks the DevTools protocol."""

import itertools
import json
import os
import subprocess
import time
from contextlib import closing

import pytest
from websockets.sync.client import connect

from minesweeper.store import Database
from tests.support.boards import events_of, stored
from tests.support.chromium import LEAN, find
from tests.support.server import wait_for


class DevTools:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count(1)

    def call(self, method, session=None, **params):
        number = next(self._ids)
        to = {"sessionId": session} if session else {}
        self._socket.send(json.dumps({"id": number, "method": method, "params": params} | to))
        while (answer := json.loads(self._socket.recv(60))).get("id") != number:
            pass
        return answer.get("result", {})

    def targets(self):
        found = self.call("Target.getTargets")["targetInfos"]
        return {it["targetId"] for it in found if it["type"] == "page"}


class RealTab:
    def __init__(self, tools, target):
        self._tools = tools
        self._session = tools.call("Target.attachToTarget", targetId=target, flatten=True)[
            "sessionId"
        ]

    def call(self, method, **params):
        return self._tools.call(method, self._session, **params)

    def run(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return answer.get("result", {}).get("value")

    def wait_for(self, script):
        return wait_for(lambda: self.run(script) is True)

    def wait_for_game(self):
        self.wait_for("document.readyState === 'complete' && !!document.getElementById('game')")

    def click(self, selector, button="left"):
        box = self.run(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        where = {"x": box["x"] + 9, "y": box["y"] + 9, "button": button, "clickCount": 1}
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, **where)


@pytest.fixture
def tools(playwright, browser, tmp_path):
    flags = ["--headless", *LEAN, "--no-first-run", "--disable-background-networking"]
    flags += ["--remote-debugging-port=0", f"--user-data-dir={tmp_path}", "--window-size=1366,900"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    process = subprocess.Popen([find(playwright), *flags, "about:blank"], stderr=subprocess.DEVNULL)
    try:
        announced = tmp_path / "DevToolsActivePort"
        wait_for(lambda: announced.exists() and "/devtools/" in announced.read_text())
        port, path = announced.read_text().split()
        with connect(f"ws://127.0.0.1:{port}{path}", proxy=None) as socket:
            yield DevTools(socket)
    finally:
        process.terminate()
        process.wait()


def test_only_a_tab_in_view_runs_the_clock_and_a_hidden_tab_does_not_pause_another(tools, server):
    [blank] = wait_for(tools.targets)
    first_id = tools.call("Target.createTarget", url=server.url)["targetId"]
    first = RealTab(tools, first_id)
    first.wait_for_game()
    first.click("#level-expert")
    first.wait_for("!!document.getElementById('cell-15-29')")
    first.click("#cell-8-8")
    first.wait_for("board.dataset.status === 'playing'")
    game_id = first.run("game.dataset.url").rpartition("/")[2]
    covered, other = (
        first.run(f"document.querySelectorAll('[data-state=hidden]')[{n}].id") for n in (0, 1)
    )
    with closing(Database(server.database)) as db:

        def in_view():
            return [page.showing for page in stored(db, game_id).seats[0].pages.values()]

        first.click(".brand", "middle")
        [behind_id] = wait_for(lambda: tools.targets() - {blank, first_id})
        behind = RealTab(tools, behind_id)
        behind.wait_for_game()
        assert (first.run("document.hidden"), behind.run("document.hidden")) == (False, True)
        first.click(f"#{covered}", "right")
        first.wait_for("board.dataset.version === '2'")
        assert first.run("grid.checkVisibility({ visibilityProperty: true })")
        assert ([it.kind for it in events_of(db, game_id)], in_view()) == (
            ["reveal", "flag"],
            [True],
        )

        behind.call("Page.bringToFront")
        behind.wait_for(f"document.getElementById('{covered}').dataset.state === 'flag'")
        wait_for(lambda: sorted(in_view()) == [False, True])
        tools.call("Target.activateTarget", targetId=blank)
        wait_for(lambda: in_view() == [False, False])
        stopped = stored(db, game_id).clock
        time.sleep(1.5)
        returned = time.monotonic()
        first.call("Page.bringToFront")
        first.wait_for("!document.hidden")
        first.click(f"#{other}", "right")
        first.wait_for("board.dataset.version === '3'")
        assert 0 <= stored(db, game_id).clock - stopped <= (time.monotonic() - returned) * 1000 + 1
