from minesweeper.play.game import records
from tests.support.replay_files import bring, imported_games, rawvf


def test_flags_that_an_opening_removed_do_not_count_as_clicks(player, db):
    script = "1,2 rc rr 0,3 lc lr 1045 1,0 lc lr"
    bring(player, rawvf(script, "*000\n0000\n*000", DestructiveOpenings="On"))
    game = imported_games(player)[-1]
    assert (game.status, game.clicks, records.breakdown(db, game)[:3]) == ("won", 3, (2, 1, 0))
    assert player.get(f"/replays/{game.result.replay}").code == 200
