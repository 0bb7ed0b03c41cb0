"""The cursor's path of a game that is played here, and its replay files."""

import pytest

from minesweeper.formats.replays import read_recording
from minesweeper.formats.replays.recording import Act
from minesweeper.model.cursor import MOST_POINTS
from minesweeper.play.replays import cursor
from tests.support.boards import events_of, stored
from tests.support.replay_files import bring, imported_games, played_with_path, toollib_reads
from tests.support.room import Party, clear, hit
from tests.support.visitor import Visitor


def download(game, extension="evf"):
    answer = game.visitor.get(f"{game.url}/replay.{extension}").response
    assert answer.status_code == 200, answer.text
    return answer.data


def path_of(db, game):
    return list(zip(*cursor.path_of(db, stored(db, game.id)), strict=True))


@pytest.mark.parametrize("extension", ["evf", "rawvf"])
def test_importing_an_export_finds_the_same_game_but_adds_another_game_on_its_board(
    app, player, time, extension
):
    game, other = played_with_path(player, time), played_with_path(Visitor(app), time)
    by_flags = player.deal("intermediate", flag_win="on")
    by_flags.send("reveal:8,8")
    time.advance(4)
    by_flags.play(*(f"flag:{it}" for it in by_flags.places(mined=True)))
    for own in game, by_flags:
        report = bring(player, download(own, extension))
        assert outcome(report) == "known"
        assert report["#taken a"]["href"] == own.look()["a.button[href*=replays]"]["href"]
    assert outcome(bring(player, download(other, extension))) == "added"
    assert len(imported_games(player)) == 1


def test_a_game_is_unchanged_by_export_and_import_as_evf_or_rawvf(app, player, db, time):
    def by_flags(game):
        return [f"flag:{it}" for it in game.places(mined=True)]

    def by_reveals(game):
        return [f"reveal:{it}" for it in game.places(mined=False)]

    def by_a_mine(game):
        return [
            "hint",
            f"flag:{game.places(mined=False)[0]}",
            f"reveal:{game.places(mined=True)[0]}",
        ]

    def facts(game):
        moves = [(it.clock, it.kind, it.cell) for it in events_of(db, game.id)]
        moves = [it for it in moves if it[1] in ("reveal", "flag", "chord")]
        kind = game.options.no_guess, game.assisted, game.result.solved, game.clicks
        return game.minefield.view, game.started_at, game.clock, moves, kind

    played = []
    for ending, options in (by_flags, {}), (by_reveals, {"no_guess": "on"}), (by_a_mine, {}):
        game = player.deal("intermediate", flag_win="on", **options).in_browser(time)
        for actions in (
            ["back", "flag:0,0", "flag:0,0", "reveal:8,8"],
            ["chord:8,8", "pause", "away"],
        ):
            game.send(*actions)
            time.advance(1.234)
        game.send("resume", "back")
        time.advance(0.3)
        game.send(*ending(game))
        played.append((game, original := stored(db, game.id)))
        assert original.clock == 1534
        for extension in "evf", "rawvf":
            bring(other := Visitor(app), download(game, extension))
            assert facts(imported_games(other)[0]) == facts(original)
            other.post("/data/delete", sure="on")
    readings = toollib_reads(download(game) for game, _ in played)
    assert [(it["mines"], it["status"], it["milliseconds"], it["official"]) for it in readings] == [
        (it.minefield.layout.mines, it.status, 1534, False) for _, it in played
    ]


def test_exported_presses_lie_on_the_cursors_path_or_else_on_cell_centres(player, time):
    game = played_with_path(player, time)
    for extension in "evf", "rawvf":
        assert list(zip(*read_recording(download(game, extension)).events, strict=True)) == [
            *((act, 0, 8, 8) for act in (Act.LEFT_DOWN, Act.LEFT_UP)),
            *((Act.MOVE, at, 3, y) for at, y in ((500, 4), (1000, 20), (1500, 36))),
            *((act, 2000, 3, 36) for act in (Act.LEFT_DOWN, Act.LEFT_UP)),
        ]
    assert b"\nOfficial: No\n" in download(game, "rawvf")
    saved = player.get(f"{game.url}/replay.evf").response.headers["Content-Disposition"]
    assert saved == "attachment; filename=custom-lost-2.00s-20270115-080000.evf"


def test_a_replay_shows_the_path_to_all_and_offers_files_to_its_player(player, stranger, time):
    game = played_with_path(player, time)
    files = [f"{game.url}/replay.evf", f"{game.url}/replay.rawvf"]
    result = game.look()
    assert [it["href"] for it in result.all("#export a")][-2:] == files
    own, other = (
        it.get(result["a.button[href*=replays]"]["href"] + "?step=2") for it in (player, stranger)
    )
    assert [it["href"] for it in own.all("#recording a")] == files
    assert game.id not in other.response.text
    assert other["#cursor .whole"]["points"] == "3,4 3,20 3,36"
    assert other["#cursor .tip"]["points"] == "3,36 3,36"
    assert other.text("#recording legend") == "The cursor travelled 2 cells."
    assert stranger.get(files[0]).code == stranger.post(f"{game.url}/path").code == 404


def test_a_path_is_timed_by_the_games_clock_and_only_the_first_is_stored(player, db, time):
    game = player.paste().in_browser(time)
    began = game.now
    for actions in ["back", "reveal:0,0"], ["pause", "away"], ["resume", "back"]:
        game.send(*actions)
        assert player.post(f"{game.url}/path", path=f"{began},1,1").code == 204
        assert path_of(db, game) == []
        time.advance(1)
    game.send("reveal:2,0")
    # Before the start, twice in a step, off the board, in the pause, after it, after the end.
    points = f"{began - 5},1,1 505,2,2 5,3,3 100,80,0 900,4,4 895,5,5 900,6,6"
    for path in points, f"{began + 1},9,9":
        assert player.post(f"{game.url}/path", path=path).code == 204
        assert path_of(db, game) == [(505, 3, 3), (1400, 5, 5)]


@pytest.mark.parametrize(
    ("path", "code"),
    [("1,2", 400), ("1,2,-3", 400), ("²,1,1", 400), ("1,1,1 " * (MOST_POINTS + 1), 413), ("", 204)],
    ids=range(5),
)
def test_a_malformed_empty_or_too_long_path_is_not_stored(player, db, path, code):
    game = player.paste()
    game.send("reveal:2,0")
    assert (player.post(f"{game.url}/path", path=path).code, path_of(db, game)) == (code, [])


def test_replay_files_are_refused_while_the_layout_is_secret(app, player, time):
    playing = player.paste()
    playing.send("reveal:0,0")
    daily = player.enter(player.post("/daily/2027-01-15/beginner"))
    daily.look()
    time.advance(3)
    replay = daily.win()["a.button[href*=replays]"]["href"]
    for game in playing, daily:
        assert [player.get(f"{game.url}/replay.{it}").code for it in ("evf", "rawvf")] == [403, 403]
    assert player.get(replay).all("#recording a") == []
    time.advance(24 * 3600)
    bring(Visitor(app), download(daily))
    assert [(it.status, it.clock) for it in imported_games(player)] == [("won", 3000)]


def test_a_rooms_game_is_exported_if_ordinary_rules_give_its_result(app, time):
    party = Party(app, "Bo", "Cy")
    party.post("rounds", mode="race", level="intermediate")
    time.advance(3)
    clean, hurt, late = map(party.board, [party.host, *party.guests])
    clear(clean)
    hit(hurt)
    assert party.host.get(f"{clean.url}/replay.evf").code == 403
    party.post("end")
    assert outcome(bring(Visitor(app), download(clean))) == "added"
    for game, cause in (hurt, "after a mine"), (late, "cut short"):
        refused = game.visitor.get(f"{game.url}/replay.evf")
        assert (refused.code, cause in refused.response.text) == (403, True)
        assert game.look().all("a[href$=evf]") == []


def outcome(report):
    return report["li[data-outcome]"]["data-outcome"]
