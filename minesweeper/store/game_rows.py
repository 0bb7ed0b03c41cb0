"""A game and its seats as columns, and back."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any

from minesweeper.model.game import Game, Result
from minesweeper.model.seat import Page, Seat
from minesweeper.model.team import Team
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.modes import MODES, RESTORED
from minesweeper.rules.size import Size
from minesweeper.rules.stopwatch import Stopwatch
from minesweeper.store.tables import games, seats

_COLUMNS = games.columns.keys()
# A game is read as a row for each seat: the game's columns, the seat's, and any others.
SEAT = slice(len(_COLUMNS), len(_COLUMNS) + len(seats.columns))
SEAT_SNAPSHOT = "paused", "hint_step", "odds", "pages", "unseen", "seen", "waits_until"
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def fixed(game: Game) -> dict[str, object]:
    """The columns that are set when a game is made."""
    size = game.size
    return {
        "id": game.id,
        "created_at": game.created_at,
        "mode": game.mode.name,
        "width": size.width,
        "height": size.height,
        "mines": size.mines,
        "flag_win": game.minefield.flag_win,
        "no_guess": game.no_guess,
        "day": game.day,
        "time_to_beat": game.time_to_beat,
        "beats_assisted": game.beats_assisted,
        "lives": game.minefield.lives,
        "round_id": game.round_id,
        "challenge": game.challenge,
        "restored_from": game.restored_from,
    }


def milestones(game: Game) -> dict[str, object]:
    """The columns that change when it starts or ends."""
    layout = game.minefield.layout
    return {
        "status": game.status.value,
        "started_at": game.started_at,
        "start": game.start,
        "start_order": game.start_order,
        "end_order": game.end_order,
        "layout": layout.counts if layout else None,
    } | {name: getattr(game.result, name, None) for name in Result.__slots__}


def history_line(game: Game) -> dict[str, object]:
    """The columns of `history` that are the same for each of a started game's players."""
    line: dict[str, object] = {
        "game_id": game.id,
        "mode": game.mode.name,
        "level": game.size.level,
        "no_guess": game.no_guess,
        "track": game.track and str(game.track),
        "started_at": game.started_at,
        "status": game.status.value,
    }
    if not (result := game.result):
        return line | dict.fromkeys(["final_time", "three_bv", "rate", "efficiency", "plain_win"])
    return line | {
        "final_time": game.clock,
        "three_bv": result.three_bv,
        "rate": result.solved * 1000 / game.clock if game.clock else 0,
        "efficiency": result.solved * 100 / game.clicks if game.clicks else 0,
        "plain_win": result.solved == result.three_bv if game.can_be_best else None,
    }


def snapshot(game: Game) -> dict[str, object]:
    """The columns that any move may change."""
    watch, team = game.stopwatch, game.team
    return {
        "version": game.version,
        "clicks": game.clicks,
        "clock": game.clock,
        "time_shift": game.time_shift,
        "stopwatch": _to_json([watch.latest, watch.counted, watch.gaps]),
        "assisted": game.assisted,
        "tested_flags": game.minefield.tested_flags,
        "cells": bytes(game.minefield.cells),
        "team": team
        and _to_json(
            [*(list(it.items()) for it in (team.flags, team.last, team.opened)), team.hits]
        ),
    }


def seat_snapshot(seat: Seat) -> dict[str, object]:
    pages = {
        page_id: [it.done, it.heard_at, it.showing, it.assumed_until, it.reports]
        for page_id, it in seat.pages.items()
    }
    return {
        "paused": seat.paused,
        "hint_step": seat.hint_step,
        "odds": seat.odds,
        "pages": _to_json(pages),
        "unseen": seat.unseen,
        "seen": seat.seen,
        "waits_until": seat.waits_until,
    }


def to_game(rows: Sequence[Sequence[Any]]) -> Game:
    # A dict, because reading a row by name is several times slower.
    row = dict(zip(_COLUMNS, rows[0], strict=False))
    size = Size(row["width"], row["height"], row["mines"])
    minefield = Minefield(
        size,
        Layout(size, row["layout"]) if row["layout"] else None,
        bool(row["flag_win"]),
        bytearray(row["cells"]),
        Status(row["status"]),
        bool(row["tested_flags"]),
        row["lives"],
        keeps_secret=MODES[row["mode"]].hides_mines,
    )
    latest, counted, gaps = json.loads(row["stopwatch"])
    game = Game(
        row["id"],
        row["created_at"],
        (RESTORED if row["restored_from"] else MODES)[row["mode"]],
        minefield,
        [_seat(each[SEAT]) for each in rows],
        Stopwatch(latest, counted, [(since, until) for since, until in gaps]),
        no_guess=bool(row["no_guess"]),
        start=row["start"],
        day=date.fromisoformat(str(row["day"])) if row["day"] else None,
        time_to_beat=row["time_to_beat"],
        version=row["version"],
        clicks=row["clicks"],
        assisted=bool(row["assisted"]),
        clock=row["clock"],
        time_shift=row["time_shift"],
        started_at=row["started_at"],
        result=_result(row) if row["replay"] else None,
        start_order=row["start_order"],
        end_order=row["end_order"],
        beats_assisted=bool(row["beats_assisted"]),
        round_id=row["round_id"],
        team=_team(row["team"]) if row["team"] else None,
        challenge=row["challenge"],
        restored_from=row["restored_from"],
    )
    if game.lacks_board:
        # With no player at it, no page, move or replay link finds the game.
        for seat in game.seats:
            seat.player_id = None
    return game


def _seat(row: Sequence[Any]) -> Seat:
    _, number, player_id, paused, hint_step, odds, stored, unseen, *rest, vacated = row
    pages = {page_id: Page(*values) for page_id, values in json.loads(stored).items()}
    seat = Seat(number, player_id, bool(paused), hint_step, bool(odds), pages, bool(unseen), *rest)
    seat.vacated = bool(vacated)
    return seat


def _team(stored: str) -> Team:
    flags, last, opened, hits = json.loads(stored)
    return Team(dict(flags), dict(last), dict(opened), [(seat, version) for seat, version in hits])


def _result(row: dict[str, Any]) -> Result:
    was_paused = None if row["was_paused"] is None else bool(row["was_paused"])
    measures = row["three_bv"], row["solved"], was_paused, row["record_time"]
    return Result(row["finished_at"], row["replay"], *measures, bool(row["personal_best"]))
