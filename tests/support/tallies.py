"""Progress's sums by day, counted again from the games without any of its SQL."""

import json
from collections import Counter, defaultdict

from sqlalchemy import select

from minesweeper.store import tables

LEVELS = {(8, 8, 10): "8x8", (9, 9, 10): "beginner", (16, 16, 40): "intermediate"}
LEVELS[30, 16, 99] = "expert"


def assert_tallies_are_right(db):
    with db.read() as tx:
        lines = tables.history.c["player_id", "graded", "accurate", "pace_rate", "pace_efficiency"]
        query = select(tables.whole_games, *lines)
        query = query.join(tables.history, tables.history.c.game_id == tables.games.c.id)
        games = tx.execute(query).all()
        kept = tx.execute(tables.tallies.select()).all()
    counted = defaultdict(Counter)
    for game in games:
        level = LEVELS.get((game.width, game.height, game.mines))
        if not (level and game.started_at and game.mode in ("dealt", "imported")):
            continue
        options = json.loads(game.options)
        kind = "no-guess" if options["no_guess"] else options.get("fair") and "fair"
        source = kind if kind and game.mode == "dealt" else game.mode
        sums = counted[game.player_id, f"{level}/{source}", game.started_at // 86_400_000]
        sums.update(played=1, won=game.status == "won")
        sums.update(unreviewed=bool(game.finished_at) and game.graded is None)
        if game.status == "won" and game.clock and not (game.assisted or game.tested_flags):
            sums.update(timed=1, time=game.clock)
        if game.status == "playing" and game.pace_rate is not None:
            sums.update(paced=1, rate=game.pace_rate, efficiency=game.pace_efficiency)
        elif game.status != "playing" and game.clock and not (game.assisted or game.tested_flags):
            is_long = game.clock >= 3000 and game.solved >= 5 and 4 * game.solved >= game.mines
            if is_long or game.status == "won":
                sums.update(paced=1, rate=10**6 * game.solved // game.clock)
                sums.update(efficiency=10**4 * game.solved // game.clicks)
        if game.graded is not None and not game.assisted:
            sums.update(graded=game.graded, accurate=game.accurate)
    assert {row[:3]: Counter(dict(list(row._asdict().items())[3:])) for row in kept} == counted
