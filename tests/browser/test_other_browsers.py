"""The main jobs in Firefox and WebKit. Only a thorough run takes more than a game in Firefox."""

import json
import time

import pytest

from tests.support import webdriver
from tests.support.needs import THOROUGH, sample
from tests.support.replay_files import avf
from tests.support.server import wait_for
from tests.support.webdriver import LEFT, MIDDLE, RIGHT, click


@pytest.fixture(params=sample(["firefox"], thorough=["firefox", "webkit"]))
def other(request, tmp_path, server):
    with getattr(webdriver, request.param)(tmp_path) as browser:
        browser.go(server.url)
        yield browser


def see(browser, selector, text=""):
    script = f"document.querySelector({json.dumps(selector)})?.textContent.includes('{text}')"
    wait_for(lambda: browser.run(f"document.readyState === 'complete' && {script}"), seconds=20)


def press(browser, selector):
    see(browser, selector)
    time.sleep(0.6)  # Any sooner, it could be half of a double click.
    browser.mouse(selector, *click())


def test_a_game_can_be_played_by_mouse_and_keyboard(other):
    other.mouse("#more > summary", *click())
    other.mouse("#new-game [name=flag_win]", *click(), "#load summary", *click())
    other.mouse("textarea", *click())
    other.keys(*".....", "Enter", *".....", "Enter", *"*...*", "Enter", *".....", "Enter", *"..*..")
    other.run("document.querySelector('#load-board .primary').click()")
    other.wait_for_picture(" ".join(["....."] * 5))

    other.mouse("#cell-2-0", ("Down", LEFT), "#cell-0-0", ("Up", LEFT))
    other.wait_for_picture("00000 11011 .101. .212. .....")
    other.mouse("#cell-4-2", ("Down", LEFT), ".brand", ("Up", LEFT))
    other.mouse("#cell-2-0", ("Down", RIGHT), "#cell-2-1", *click(), ("Up", RIGHT))
    other.mouse("#cell-2-4", *click(RIGHT), "#cell-2-3", *click(MIDDLE))
    other.wait_for_picture("00000 11011 F101F 12121 .....")

    other.mouse("#cell-3-2", *click())
    other.keys("Down", "f", "Home", " ", "End", "Enter")
    other.wait_for_picture("00000 11011 F101F 12121 01F10")
    assert other.run("announcer.textContent").startswith("You won in")
    # One move for each gesture: none was doubled.
    assert other.run("document.querySelector('[data-stat=clicks]').textContent") == "9"
    other.keys("n")
    other.wait_for_picture(" ".join(["....."] * 5))


@pytest.mark.skipif(not THOROUGH, reason="only in a thorough run")
def test_learning_studying_importing_and_playing_together_work(other, server, tmp_path):
    press(other, "#welcome a")
    press(other, "[data-mark=start]")
    see(other, "#advice", "Right!")
    other.go(f"{server.url}/puzzles?pattern=1-1")
    press(other, "#give-up")
    see(other, "#go-on", "Next puzzle")
    other.go(f"{server.url}/analyse")
    press(other, "#cell-0-0")
    see(other, "#cell-0-1", "33")

    other.go(server.url)
    press(other, "#level-expert")
    see(other, "#mines-left", "99")
    press(other, "#cell-8-8")
    press(other, "#hint")
    see(other, "#advice .words")
    press(other, "#odds")
    press(other, "[data-odds='6']")
    press(other, "#verdict a")
    press(other, "#replay #odds")
    see(other, "[data-odds='6']", "100")

    (path := tmp_path / "game.avf").write_bytes(avf())
    other.go(f"{server.url}/imports")
    other.choose_file("#files", path)
    see(other, "[data-outcome=added]")
    for page, part in ("history", "#games"), ("progress?level=expert", "#trends"):
        other.go(f"{server.url}/{page}")
        see(other, part)

    other.go(f"{server.url}/daily")
    press(other, "#beginner .start button")
    see(other, "#board[data-status=playing]")
    other.go(f"{server.url}/rooms")
    press(other, "form[action$='/rooms'] [name=nickname]")
    other.keys(*"Ann", "Enter")
    press(other, "#start-round > button")
    see(other, "#board[data-status=playing] [data-state='0']")

    other.go(f"{server.url}/settings")
    press(other, "[name=theme][value=space]")
    press(other, "[name=language][value=en]")
    see(other, "[name=language][value=en][checked]")
