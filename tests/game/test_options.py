"""Each option reaches every place that follows from its declaration. A new one is tested too."""

import csv

import pytest

from minesweeper.rules.options import CHOICES, DEFAULTS, SWITCHES
from tests.support.boards import stored
from tests.support.replay_files import bring
from tests.support.visitor import Visitor


def last_row(visitor):
    return next(csv.DictReader(visitor.get("/history.csv").response.text.splitlines()))


@pytest.mark.parametrize("is_on", [True, False])
@pytest.mark.parametrize("name", SWITCHES)
def test_a_switch_is_offered_stored_shown_exported_and_played_again(app, db, player, name, is_on):
    label = str(SWITCHES[name].label)
    control = f"[name=kind][value={name.replace('_', '-')}], [name={name}]"
    assert label in player.get("/")[f"label:has({control})"].text
    game = player.deal("intermediate", **{name: "on"} if is_on else {})
    game.send("reveal:8,8")
    won = game.win()
    assert getattr(stored(db, game.id).options, name) is is_on
    assert won[control].has_attr("checked") is is_on

    replay = player.get(won["a.button[href*=replays]"]["href"])
    shown = won.text("#banner small"), player.get("/history").text("#games"), replay.text("#review")
    assert [label in it for it in shown] == [is_on and SWITCHES[name].is_named] * 3

    restored = Visitor(app)
    bring(restored, player.get("/data.zip").response.data)
    assert [last_row(it)[name] for it in (player, restored)] == [str(int(is_on))] * 2

    for form in "#play-again", "#repeat":
        again = player.enter(player.submit(won[form]))
        assert getattr(stored(db, again.id).options, name) is is_on


@pytest.mark.parametrize("name", CHOICES)
def test_a_choice_is_offered_stored_shown_exported_and_played_again(app, db, player, name):
    choice = CHOICES[name]
    value = next(it for it in choice.names if it != DEFAULTS[name])
    for page in player.get("/"), player.get("/rooms"):
        assert [it["value"] for it in page.all(f"[name={name}] option")] == list(choice.names)
    game = player.deal("intermediate", **{name: value.value, choice.needs: "on"})
    game.send("reveal:8,8")
    won = game.win()
    assert getattr(stored(db, game.id).options, name) is value

    replay = player.get(won["a.button[href*=replays]"]["href"])
    shown = won.text("#banner small"), player.get("/history").text("#games"), replay.text("#review")
    assert all(str(choice.names[value]) in it for it in shown)

    restored = Visitor(app)
    bring(restored, player.get("/data.zip").response.data)
    for visitor in player, restored:
        assert last_row(visitor)[name] == value
        assert visitor.get("/")[f"[name={name}] [selected]"]["value"] == value

    for form in "#play-again", "#repeat":
        again = player.enter(player.submit(won[form]))
        assert getattr(stored(db, again.id).options, name) is value


@pytest.mark.parametrize("name", SWITCHES)
def test_a_given_board_takes_each_switch_that_does_not_need_dealing(db, player, name):
    options = stored(db, player.paste(**{name: "on"}).id).options
    assert getattr(options, name) is not SWITCHES[name].needs_dealing
