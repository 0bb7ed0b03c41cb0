"""Turning a game, its result and its seats into rows, and back."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from functools import lru_cache
from typing import Any

from minesweeper.model.game import Game, Page, Result, Seat, Team
from minesweeper.model.ghost import Ghost
from minesweeper.model.progress import Pace
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.modes import MODES, RESTORED
from minesweeper.rules.options import Options
from minesweeper.rules.size import Size
from minesweeper.rules.stopwatch import Stopwatch
from minesweeper.store.tables import game_states, games, seats

_COLUMNS = [*games.columns.keys(), *game_states.columns.keys()]
# A game is read as a row for each seat: its own columns and its state's, the seat's, any others.
SEAT = slice(len(_COLUMNS), len(_COLUMNS) + len(seats.columns))
# The columns that hold the attribute of the same name, unconverted.
_OF_GAME = "id", "created_at", "time_to_beat", "round_id", "challenge", "restored_from", "bot"
_OF_START = "start", "started_at", "start_order"
_OF_STATE = "version", "clicks", "clock", "time_shift"
_OF_SEAT = "paused", "hint_step", "odds", "unseen", "nickname", "seen", "waits_until", "vacated"

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def game_row(game: Game) -> dict[str, object]:
    """Return the game's row of `games`."""
    size, options = game.size, game.options
    return start_columns(game) | {
        **{name: getattr(game, name) for name in _OF_GAME},
        "mode": game.mode.name,
        "width": size.width,
        "height": size.height,
        "mines": size.mines,
        "options": _to_json({name: it for name, it in asdict(options).items() if name != "size"}),
        "day": game.day,
        "beats_assisted": game.beats_assisted,
        "ghost": game.ghost and _to_json(game.ghost),
    }


def start_columns(game: Game) -> dict[str, object]:
    """Return what a first reveal sets in `games`: start cell, time, order and layout, by column."""
    return {name: getattr(game, name) for name in _OF_START} | layout_columns(game)


def layout_columns(game: Game) -> dict[str, object]:
    """Return what a forced guess sets in `games`: the layout and the guesses, by column."""
    layout = game.minefield.layout
    return {
        "layout": layout and layout.counts,
        "forced_guesses": _to_json(game.forced_guesses) if game.forced_guesses else None,
    }


def state_row(game: Game) -> dict[str, object]:
    """Return the game's row of `game_states`, without its key."""
    watch, team = game.stopwatch, game.team
    return {
        **{name: getattr(game, name) for name in _OF_STATE},
        "status": game.status.value,
        "stopwatch": _to_json([watch.latest, watch.counted, watch.gaps]),
        "assisted": game.assisted,
        "tested_flags": game.minefield.tested_flags,
        "cells": bytes(game.minefield.cells),
        "team": team
        and _to_json(
            [*(list(it.items()) for it in (team.flags, team.last, team.opened)), team.hits]
        ),
    }


def seat_row(seat: Seat) -> dict[str, object]:
    """Return a seat's row of `seats`, without its game, number and player."""
    pages = {
        page_id: [it.done, it.heard_at, it.showing, it.assumed_until, it.reports]
        for page_id, it in seat.pages.items()
    }
    return {name: getattr(seat, name) for name in _OF_SEAT} | {"pages": _to_json(pages)}


def last_heard_at(pages: str) -> int:
    """Return when any of a seat's stored pages was last heard from, or 0 if it has none."""
    return max((heard_at for _, heard_at, *_ in json.loads(pages).values()), default=0)


def history_line(game: Game) -> dict[str, object]:
    """Return the columns of `history` that are the same for each of a started game's players."""
    stats = game.stats
    rate, efficiency = stats.in_whole_numbers if stats else (None, None)
    return pace_columns(game.pace if stats else None) | {
        "game_id": game.id,
        "mode": game.mode.name,
        "level": game.size.level,
        "kind": game.options.kind.value,
        "track": game.track and str(game.track),
        "started_at": game.started_at,
        "status": game.status.value,
        "final_time": game.clock if stats else None,
        "three_bv": stats.three_bv if stats else None,
        "rate": rate,
        "efficiency": efficiency,
        "timed_win": game.is_timed_win,
        "plain_win": stats.solved == stats.three_bv if stats and game.can_be_best else None,
    }


def pace_columns(pace: Pace | None) -> dict[str, object]:
    """Return the columns of `history` that hold a game's pace."""
    return {"pace_rate": pace and pace.rate, "pace_efficiency": pace and pace.efficiency}


@lru_cache(maxsize=256)
def to_options(width: int, height: int, mines: int, others: str) -> Options:
    """Return the `Options` with this size, and the other options from the JSON object `others`."""
    return Options(size=Size(width, height, mines), **json.loads(others))


def to_game(rows: Sequence[Sequence[Any]]) -> Game:
    """Build a game, without its result, from one row for each of its seats (players' places).

    A row has the columns of `games`, `game_states` and `seats`, in that order. If the game was
    restored without its layout, its seats are given no player, so that nobody can open it.
    """
    # A dict, because reading a row by name is several times slower.
    row = dict(zip(_COLUMNS, rows[0], strict=False))
    options = to_options(row["width"], row["height"], row["mines"], row["options"])
    mode = (RESTORED if row["restored_from"] else MODES)[row["mode"]]
    minefield = Minefield(
        options,
        Layout(options.size, row["layout"]) if row["layout"] else None,
        bytearray(row["cells"]),
        Status(row["status"]),
        bool(row["tested_flags"]),
        keeps_secret=mode.hides_mines,
    )
    latest, counted, gaps = json.loads(row["stopwatch"])
    game = Game(
        **{name: row[name] for name in (*_OF_GAME, *_OF_STATE, *_OF_START)},
        mode=mode,
        minefield=minefield,
        seats=[_seat(each[SEAT]) for each in rows],
        stopwatch=Stopwatch(latest, counted, [(since, until) for since, until in gaps]),
        day=date.fromisoformat(str(row["day"])) if row["day"] else None,
        assisted=bool(row["assisted"]),
        beats_assisted=bool(row["beats_assisted"]),
        ghost=Ghost(*json.loads(row["ghost"])) if row["ghost"] else None,
        team=_team(row["team"]) if row["team"] else None,
        forced_guesses=tuple(json.loads(row["forced_guesses"])) if row["forced_guesses"] else (),
    )
    if game.lacks_board:
        # With no player at it, no page, move or replay link finds the game.
        for seat in game.seats:
            seat.player_id = None
    return game


def to_result(row: Sequence[Any]) -> Result:
    """Return the result that a row of `results` holds."""
    _, finished_at, replay, three_bv, solved, was_paused, is_best, end_order = row
    paused = None if was_paused is None else bool(was_paused)
    return Result(finished_at, replay, three_bv, solved, paused, bool(is_best), end_order)


def _seat(row: Sequence[Any]) -> Seat:
    _, number, player_id, paused, hint_step, odds, stored, unseen, *rest, vacated = row
    pages = {page_id: Page(*values) for page_id, values in json.loads(stored).items()}
    seat = Seat(number, player_id, bool(paused), hint_step, bool(odds), pages, bool(unseen), *rest)
    seat.vacated = bool(vacated)
    return seat


def _team(stored: str) -> Team:
    flags, last, opened, hits = json.loads(stored)
    return Team(dict(flags), dict(last), dict(opened), [(seat, version) for seat, version in hits])
