"""Rebinding keys, as the server sees it."""

import json

import pytest

from tests.support.archives import download, restore, unzip, zip_up
from tests.support.visitor import HTMX

pytestmark = pytest.mark.sqlite_suffices

CONFLICT = "“Flag or unflag” and “Hint” have the same key. Change one of them."


def bound(player):
    chosen = player.get("/settings").all("#keys [selected]")
    return {it.parent["name"].removeprefix("key_"): it["value"] for it in chosen}


def test_pages_name_the_players_own_keys(player, stranger):
    keys = {"key_flag": "Space", "key_reveal": "", "key_pause": "B", "key_new_game": ""}
    assert player.post("/settings", **keys, key_hint="T", key_up="W").code == 303
    game = player.paste()
    page = game.play("reveal:0,0")
    assert [(it["title"], it["aria-keyshortcuts"]) for it in page.all("#face, #pause, #hint")] == [
        ("New game (F2)", "F2"),
        ("Pause (B)", "B"),
        ("Hint (T)", "T"),
    ]
    for listing in page, player.get("/help"):
        rows = [" ".join(it.text.split()) for it in listing.all(".keys tr")]
        assert {"W Move up", "Space Put a flag on, or take it off", "F2 New game"} <= set(rows)
    assert game.send("pause").text("#said") == "Paused. Press B to resume."
    assert "or press Space." in player.get("/learn/corner").text("#advice")
    assert stranger.paste().look()["#pause"]["title"] == "Pause (P)"


def test_a_conflict_is_named_and_nothing_is_saved_but_a_swap_is(player):
    before = bound(player)
    refused = player.post("/settings", key_flag="H", theme="dark")
    assert (refused.code, refused.text("[role=alert]")) == (422, CONFLICT)
    assert refused["[name=key_flag] [selected]"]["value"] == "H"
    assert player.post("/settings", HTMX, key_hint="F").code == 422
    assert (bound(player), player.get("/")["html"]["data-theme"]) == (before, "classic")
    assert player.post("/settings", HTMX, key_flag="H", key_hint="F").code == 204
    assert bound(player) == before | {"flag": "H", "hint": "F"}


@pytest.mark.parametrize("key", ["", "g", "Tab", "Enter", "?"])
def test_a_key_that_cannot_be_bound_is_refused(player, key):
    refused = player.post("/settings", key_flag=key)
    assert (refused.code, "“Flag or unflag”" in refused.text("[role=alert]")) == (422, True)


def test_the_reset_overrides_a_conflict_and_saves_the_other_settings(player):
    before = bound(player)
    player.post("/settings", key_odds="X")
    assert player.post("/settings", key_flag="H", theme="dark", reset_keys="on").code == 303
    assert (bound(player), player.get("/")["html"]["data-theme"]) == (before, "dark")


@pytest.mark.parametrize(
    ("keys", "flag", "problems"),
    [({}, "G", 0), (None, "F", 0), ({"flag": "H"}, "F", 1), ({"flag": "Tab"}, "F", 1)],
)
def test_keys_travel_in_data_zip_unless_absent_or_wrong(player, stranger, keys, flag, problems):
    player.post("/settings", key_flag="G")
    files = unzip(download(player))
    stated = json.loads(files["player.json"])
    if keys is None:
        del stated["settings"]["keys"], stated["settings"]["auto_flag"]
    else:
        stated["settings"]["keys"] |= keys
    *_, found = restore(stranger, zip_up(files | {"player.json": json.dumps(stated)}))
    assert (bound(stranger)["flag"], len(found)) == (flag, problems)
