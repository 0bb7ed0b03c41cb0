"""Writing a game as a JSON object, and reading it back.

Reading plays the log through the rules, and takes the result from that. Workers import this module,
so it must not import the store.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import sub
from typing import Any, NamedTuple

from minesweeper.formats.archive import ArchiveError, Fields, wrong
from minesweeper.messages import Message
from minesweeper.model.cursor import MOST_POINTS, PER_CELL, Path
from minesweeper.model.game import Game, Result, Seat, Team
from minesweeper.model.ghost import Ghost
from minesweeper.model.progress import QUICK_RESET, Findings, Pace
from minesweeper.play import nicknames
from minesweeper.play.game import events
from minesweeper.rules import modes
from minesweeper.rules.events import MOVES_PER_GAME, Control, Event
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.measures import Stats, three_bv
from minesweeper.rules.minefield import REVEALABLE, Minefield, Move, Status
from minesweeper.rules.modes import Mode
from minesweeper.rules.options import CHOICES, SWITCHES
from minesweeper.rules.size import LONGEST_SIDE, Cell, Size
from minesweeper.rules.stopwatch import Stopwatch
from minesweeper.runtime import clock
from minesweeper.runtime.tokens import new_token
from minesweeper.solver import Grade, Pattern
from minesweeper.solver.racer import STRONGEST, WEAKEST

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,48}")
LONGEST_TIME = 10 * 365 * clock.DAY
# How far an event may be from its game's start. A take-back's log begins with older moves.
LONGEST_WAIT = 200 * 365 * clock.DAY
MOST_SEATS = MOST_LIVES = 100
# A full log can still gain two events: the end of a pause, and the end of its round.
MOST_EVENTS = MOVES_PER_GAME + 2

_EVENT_TYPES = [int, int, int, str, int, int]
_SIGNS = bytes(ord("*" if byte == MINED else ".") for byte in range(256))


class Entry(NamedTuple):
    """A game with all that is kept about it for one player."""

    game: Game
    own_seats: Collection[int]
    log: Sequence[Event]
    path: bytes | None
    fingerprint: int | None
    findings: Findings | None
    pace: Pace | None  # Matters only for an unfinished game, since a result gives it too.


def write(entry: Entry, *, secret: bool) -> dict[str, Any]:
    """Return a started game as an object for a data.zip. An unfinished game gets no layout.

    With `secret`, for a board that others may still play, it gets no layout, start, log or path.
    """
    game, own_seats, log, path, fingerprint, findings, pace = entry
    size, result = game.size, game.result
    assert game.started_at is not None
    layout = game.minefield.layout if game.over and not secret else None
    return {
        "id": game.original_id,
        "mode": game.mode.name,
        "width": size.width,
        "height": size.height,
        "mines": size.mines,
        **game.options.offered,
        "lives": game.options.lives,
        "status": game.status.value,
        "started_at": game.started_at,
        "finished_at": result and result.finished_at,
        "time": game.clock,
        "clicks": game.clicks,
        "three_bv": result and result.three_bv,
        "solved": result and result.solved,
        "assisted": game.assisted,
        "tested_flags": game.minefield.tested_flags,
        "forced_guesses": [size.locate(cell) for cell in game.forced_guesses],
        "paused": result and result.was_paused,
        "personal_best": bool(result and result.personal_best),
        "time_to_beat": game.time_to_beat,
        "beats_assisted": game.beats_assisted,
        "ghost": game.ghost and game.ghost._asdict(),
        "start_order": game.start_order,
        "end_order": result and result.end_order,
        # As text, since many readers of JSON would round so large a number.
        "fingerprint": None if fingerprint is None else fingerprint.to_bytes(8, signed=True).hex(),
        "review": findings and findings._asdict(),
        "pace": pace._asdict() if pace and not result else None,
        "seats": [{"yours": it.number in own_seats, "nickname": it.nickname} for it in game.seats],
        "layout": layout and _rows(layout),
        "start": None if secret or game.start is None else size.locate(game.start),
        "log": [
            (at - game.started_at, reading, seat, kind.value, *size.locate(cell))
            for at, reading, seat, kind, cell in ([] if secret else log)
        ],
        "path": _changes(Path.unpack(path)) if layout and path else None,
    }


def _rows(layout: Layout) -> list[str]:
    signs, width = layout.counts.translate(_SIGNS).decode(), layout.size.width
    return [signs[at : at + width] for at in range(0, len(signs), width)]


def _changes(path: Path) -> dict[str, list[int]]:
    """Return a cursor's path with each number as the change from the one before."""
    columns = zip(("clock", "x", "y"), path, strict=True)
    return {name: list(map(sub, column, [0, *column])) for name, column in columns}


def read(text: str, latest: int) -> Entry:
    """Read and check one line of a data.zip, and return a game with a new id and no player yet.

    Raises `ExplainedError` if the line is wrong, or has a date after `latest`.
    """
    fields = Fields.parse(text)
    game = _untouched_game(fields, latest)
    seats = [Fields(it) for it in fields.items("seats", dict, MOST_SEATS if game.team else 1)]
    game.seats = [Seat(n, None, nickname=nickname(it)) for n, it in enumerate(seats)]
    own_seats = [n for n, it in enumerate(seats) if it.flag("yours")]
    if not own_seats:
        raise wrong("seats")
    log = _log(fields, game)
    if game.minefield.layout:
        # On a fair game's last layout, flags that were wrong at the time may be right.
        game.minefield.tested_flags = game.options.fair and fields.flag("tested_flags")
        _play(fields, game, log, latest)
        game.forced_guesses = _forced_guesses(fields, game) if game.options.fair else ()
    else:
        _take_as_stated(fields, game, len(log), latest)
    game.stopwatch.counted = game.clock
    if game.counts_in_records:
        game.start_order = fields.number("start_order", 0, latest)
        if game.result:
            end_order = fields.number("end_order", game.start_order, latest)
            game.result = replace(game.result, end_order=end_order)
    fingerprint = None
    if game.mode.name == modes.IMPORTED.name:
        digits = fields.get("fingerprint", str, re.compile("[0-9a-f]{16}").fullmatch)
        fingerprint = int.from_bytes(bytes.fromhex(digits), signed=True)
    path, findings = _path(fields, game), _findings(fields, game)
    return Entry(game, own_seats, log, path, fingerprint, findings, _pace(fields, game))


def nickname(fields: Fields) -> str | None:
    """Return the cleaned nickname in a JSON object, or None if it has none."""
    return nicknames.clean(fields.get("nickname", str)) if fields.has("nickname") else None


def size_in(fields: Fields) -> Size:
    """Return the board size that a JSON object gives by `width`, `height` and `mines`."""
    width, height = (fields.number(name, 1, LONGEST_SIDE) for name in ("width", "height"))
    return Size(width, height, fields.number("mines", 1, width * height - 1))


def offered_in(fields: Fields) -> dict[str, Any]:
    """Return by name the switches and choices that a JSON object states, omitting any it lacks."""
    stated: dict[str, Any] = {name: fields.flag(name) for name in SWITCHES if fields.has(name)}
    return stated | {n: fields.choice(n, it.names) for n, it in CHOICES.items() if fields.has(n)}


def _untouched_game(fields: Fields, latest: int) -> Game:
    original_id = fields.get("id", str, GAME_ID.fullmatch)
    mode, size = modes.RESTORED[fields.choice("mode", modes.RESTORED)], size_in(fields)
    layout = _layout(fields, size) if fields.has("layout") else None
    lives = fields.number("lives", 1, MOST_LIVES if mode.in_round else 1)
    started_at = fields.number("started_at", 1, latest)
    return Game(
        # Lists break ties by id, so an id that begins like the original keeps their order.
        original_id + new_token(),
        started_at,
        mode,
        Minefield.new(size, layout, lives=lives, **offered_in(fields)),
        [],
        Stopwatch(latest=started_at),
        start=_start(fields, size, layout),
        time_to_beat=fields.number_or_none("time_to_beat", 0, LONGEST_TIME),
        assisted=fields.flag("assisted"),
        started_at=started_at,
        beats_assisted=fields.flag("beats_assisted"),
        ghost=_ghost(fields.part("ghost")) if fields.has("ghost") else None,
        # The round gets a new id, so that no room takes the game for its own.
        round_id=new_token() if mode.in_round else None,
        team=Team() if mode.name == modes.COOP.name else None,
        restored_from=original_id,
    )


def _ghost(fields: Fields) -> Ghost:
    times, ends_at = fields.items("times", int, 100), fields.number("ends_at", 0, LONGEST_TIME)
    if [0, *times, ends_at] != sorted([0, *times, ends_at]):
        raise wrong("times")
    return Ghost(times, ends_at, fields.number_or_none("bot", WEAKEST, STRONGEST))


def _layout(fields: Fields, size: Size) -> Layout:
    rows = fields.items("layout", str, size.height)
    mines = [cell for cell, sign in enumerate("".join(rows)[: size.cells]) if sign == "*"]
    fits = len(rows) == size.height and all(len(row) == size.width for row in rows)
    if not fits or len(mines) != size.mines or any(row.strip("*.") for row in rows):
        raise wrong("layout")
    return Layout.of(size.width, size.height, mines)


def _start(fields: Fields, size: Size, layout: Layout | None) -> Cell | None:
    if not fields.has("start"):
        return None
    place = fields.items("start", int, 2)
    if len(place) < 2 or not size.contains(*place):
        raise wrong("start")
    if layout and layout.counts[size.cell(*place)] == MINED:
        raise wrong("start")
    return size.cell(*place)


def _forced_guesses(fields: Fields, game: Game) -> tuple[Cell, ...]:
    """Return the cells that a finished fair game states as forced guesses, which must be shown."""
    size, places = game.size, fields.items("forced_guesses", list, game.size.cells)
    if not all(list(map(type, it)) == [int, int] and size.contains(*it) for it in places):
        raise wrong("forced_guesses")
    cells = tuple(size.cell(*it) for it in places)
    if len(set(cells)) < len(cells) or any(game.minefield.cells[it] in REVEALABLE for it in cells):
        raise wrong("forced_guesses")
    return cells


def _log(fields: Fields, game: Game) -> list[Event]:
    size, kinds, log = game.size, _kinds_in(game.mode, shared=bool(game.team)), list[Event]()
    for row in fields.items("log", list, MOST_EVENTS):
        if list(map(type, row)) == _EVENT_TYPES:
            wait, reading, seat, kind, *place = row
            is_timed = abs(wait) <= LONGEST_WAIT and 0 <= reading <= LONGEST_TIME
            if is_timed and 0 <= seat < len(game.seats) and kind in kinds and size.contains(*place):
                at = game.created_at + wait
                log.append(Event(at, reading, seat, kinds[kind], size.cell(*place)))
                continue
        raise _wrong_event(len(log) + 1)
    return log


def _kinds_in(mode: Mode, *, shared: bool) -> dict[str, Move | Control]:
    allowed: set[Move | Control] = {*Move, Control.TIME_UP if mode.in_round else Control.AWAY}
    if shared:
        allowed = allowed - {Move.MARK} | {Control.AGREE}
    if not mode.may_auto_flag:
        allowed.remove(Move.AUTO_FLAG)
    if mode.may_get_help:
        allowed |= set(Control) - {Control.TIME_UP, Control.AGREE}
    return {kind.value: kind for kind in allowed}


def _wrong_event(number: int) -> ArchiveError:
    return ArchiveError(Message("Event %(number)s of the log is not possible.", number=number))


def _play(fields: Fields, game: Game, log: Sequence[Event], latest: int) -> None:
    """Play a finished game's log, and refuse it unless that gives the result that it states."""
    for event in log:
        # A round begins with the reveal of its start.
        is_early = game.mode.in_round and game.status is Status.READY
        if game.over or (is_early and event.kind is not Move.REVEAL):
            raise _wrong_event(game.version + 1)
        events.apply(game, event)
    if not game.over:
        raise ArchiveError(Message("The log neither clears the board nor loses the game."))
    if game.mode.name == modes.IMPORTED.name:
        # Flags that an opening took off are in the log, but were not clicks.
        game.clicks = fields.number("clicks", 1, game.clicks)
    assert game.minefield.layout is not None
    solved, total = three_bv(game.minefield.layout, game.minefield.cells)
    found = {"status": game.status.value, "time": game.clock, "clicks": game.clicks}
    for name, value in (found | {"three_bv": total, "solved": solved}).items():
        if fields.values.get(name) != value:
            raise ArchiveError(
                Message("The log gives another “%(name)s”: %(value)s.", name=name, value=value)
            )
    was_paused = None
    if game.status is Status.WON and game.mode.may_pause and not game.assisted:
        was_paused = fields.has("paused") and fields.flag("paused")
        was_paused |= any(event.kind is Control.PAUSE for event in log)
    finished_at = fields.number("finished_at", 1, latest + LONGEST_TIME)
    game.result = Result(finished_at, new_token(), total, solved, was_paused)
    if game.counts_in_records and game.can_be_best:
        is_best = fields.flag("personal_best")
        game.result = replace(game.result, personal_best=is_best)


def _take_as_stated(fields: Fields, game: Game, version: int, latest: int) -> None:
    """Give a game without a layout the status, time and result that its object states.

    These cannot be checked, so only a daily or a room's game, which set no records, may be
    finished.
    """
    status = Status(fields.choice("status", [Status.PLAYING, Status.WON, Status.LOST]))
    may_be_secret = game.mode.in_round or game.mode.name == modes.DAILY.name
    if game.mode.name == modes.IMPORTED.name or not (status is Status.PLAYING or may_be_secret):
        raise wrong("layout")
    game.minefield.status, game.version = status, version
    game.clock = fields.number("time", 0, LONGEST_TIME)
    game.clicks = fields.number("clicks", 1, MOST_EVENTS)
    if game.over:
        total = fields.number("three_bv", 1, game.size.cells)
        measures = total, fields.number("solved", 0, total), None
        game.result = Result(fields.number("finished_at", 1, latest), new_token(), *measures)


def _path(fields: Fields, game: Game) -> bytes | None:
    if not (fields.has("path") and game.minefield.layout):
        return None
    columns = (fields.part("path").items(name, int, MOST_POINTS) for name in ("clock", "x", "y"))
    path = Path(*(list(accumulate(column)) for column in columns))
    ends = game.clock + 1, game.size.width * PER_CELL, game.size.height * PER_CELL
    for column, end in zip(path, ends, strict=True):
        if not column or len(column) != len(path.clocks) or min(column) < 0 or max(column) >= end:
            raise wrong("path")
    if path.clocks != sorted(path.clocks):
        raise wrong("path")
    return path.pack()


def _findings(fields: Fields, game: Game) -> Findings | None:
    """Return the review figures that an object states. Checking them all would take hours."""
    if not game.over:
        return None
    if not fields.has("review"):
        # Without a layout, no review can be made later either.
        return Findings(0, 0, None, {}) if game.lacks_board else None
    review = fields.part("review")
    graded = review.number("graded", 0, MOST_EVENTS)
    ending = review.choice("ending", [*Grade, "chord", "other"]) if review.has("ending") else None
    times = review.part("pattern_time")
    if not set(times.values) <= set(Pattern):
        raise wrong("pattern_time")
    pattern_time = {name: times.number(name, 0, LONGEST_TIME) for name in times.values}
    return Findings(graded, review.number("accurate", 0, graded), ending, pattern_time)


def _pace(fields: Fields, game: Game) -> Pace | None:
    """Return the pace that an unfinished game's object states, if Progress charts such games."""
    if game.over or not (game.track and fields.has("pace")):
        return None
    stated, cells = fields.part("pace"), game.size.cells
    most = Pace(*Stats(QUICK_RESET, cells, cells, clicks=1).in_whole_numbers)
    return Pace._make(stated.number(name, 0, it) for name, it in most._asdict().items())
