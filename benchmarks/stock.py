"""Fills a database with finished games, for benchmarks of how pages and moves scale."""

import json
from dataclasses import asdict
from datetime import UTC
from random import Random

from minesweeper.model.player import Player
from minesweeper.model.progress import DEALT, SOURCE_OF, Track
from minesweeper.play.daily import days
from minesweeper.play.game import games, moves, records
from minesweeper.play.game.batch import Action, Batch
from minesweeper.play.players import players
from minesweeper.rules.measures import Stats
from minesweeper.rules.minefield import Move
from minesweeper.rules.options import BoardKind, Options
from minesweeper.rules.size import LEVELS
from minesweeper.runtime.jobs import Job, T
from minesweeper.runtime.tokens import new_token
from minesweeper.store import Database, history, tables, tallies

EVENTS_PER_GAME = 10
BATCH = 1000


def solve_here(job: Job[T]) -> T:
    return job.prepare()()


def stock_games(db: Database, count: int, *, ranked: bool = True, apart: int = 1000) -> Player:
    """Store copies of one played game, with varied results. Returns the player who has half.

    Each of the other half belongs to a player of its own, who stands in today's ranking. Without
    `ranked`, the one player has them all. They start `apart` milliseconds after one another.
    """
    db.prepare()
    rng, regular, day = Random(1), players.create(db), days.today(db, UTC).day
    saved = games.deal(db, regular, Options(size=LEVELS["expert"]))
    clicks = [Action(Move.REVEAL, row, col) for row in range(16) for col in range(30)]
    moves.send(db, regular.id, saved.id, Batch(clicks), solve_here)
    with db.read() as tx:
        model = tx.execute(tables.games.select().filter_by(id=saved.id)).one()._asdict()
        state = tx.execute(tables.game_states.select().filter_by(game_id=saved.id)).one()._asdict()
        seat = tx.execute(tables.seats.select().filter_by(game_id=saved.id)).one()._asdict()
    for first in range(0, count, BATCH):
        rows = {table.name: [] for table in tables.metadata.sorted_tables}
        for n in range(first, min(first + BATCH, count)):
            owner, game_id = regular.id if n % 2 or not ranked else new_token(), new_token()
            level, time = rng.choice(list(LEVELS)), rng.randrange(5000, 300_000)
            won, began = rng.random() < 0.4 or owner != regular.id, model["started_at"] - n * apart
            kind = BoardKind.NO_GUESS if rng.random() < 0.2 else BoardKind.CLASSIC
            three_bv = rng.randrange(120, 220)
            solved, clicks = three_bv if won else rng.randrange(three_bv), rng.randrange(200, 400)
            key, status = {"game_id": game_id}, {"status": "won" if won else "lost"}
            rate, efficiency = Stats(time, three_bv, solved, clicks).in_whole_numbers
            rows["games"].append(
                model
                | {"id": game_id, "started_at": began, "start_order": began}
                | asdict(LEVELS[level])
                | {"options": json.dumps(kind.switches)}
            )
            rows["game_states"].append(state | key | status | {"clicks": clicks, "clock": time})
            rows["results"].append(
                key
                | {"replay": new_token(), "three_bv": three_bv, "solved": solved}
                | {"finished_at": began + 1, "end_order": began + 1, "personal_best": False}
            )
            rows["history"].append(
                key
                | status
                | {"player_id": owner, "mode": DEALT, "level": level, "kind": kind}
                | {"track": str(Track(level, SOURCE_OF[kind]))}
                | {"started_at": began, "final_time": time, "three_bv": three_bv}
                | {"rate": rate, "efficiency": efficiency}
                | {"timed_win": won, "plain_win": won or None}
                | {"ending": None if won else rng.choice(["blunder", "needless", "forced"])}
                | {"graded": 200, "accurate": rng.randrange(190, 201)}
                | {"pattern_time": '{"1-2": 900, "1-1": 500}'}
            )
            rows["seats"].append(seat | {"game_id": game_id, "player_id": owner})
            event = {
                "game_id": game_id,
                "at": began,
                "clock": 0,
                "seat": 0,
                "kind": "reveal",
                "cell": 0,
            }
            rows["events"] += [event | {"version": v + 1} for v in range(EVENTS_PER_GAME)]
            if owner != regular.id:
                rows["players"].append({"id": owner, "created_at": began})
                entry = {"player_id": owner, "day": day, "level": level, "game_id": game_id}
                rows["daily_tries"].append(
                    entry
                    | {
                        "nickname": f"Player {n}",
                        "ranked_time": time,
                        "removed": False,
                        "status": "won",
                    }
                )
        with db.write() as tx:
            for table, values in rows.items():
                if values:
                    tx.execute(tables.metadata.tables[table].insert(), values)
            for game in rows["games"]:
                tallies.add(tx, game["id"])
    counted = records.recount(db, regular.id)
    with db.write() as tx:
        for each in counted:
            history.lock_totals(tx, regular.id, each.level, each.kind)
            history.save_totals(tx, each)
        if tx.dialect.name == "postgresql":
            tx.exec_driver_sql("ANALYZE")  # As autovacuum would have by now.
    db.close()
    return regular
