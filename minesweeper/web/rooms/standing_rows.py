"""The rows of a room's standings, in the current language. They are the same for every member."""

from collections.abc import Iterable
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from flask import get_template_attribute
from markupsafe import Markup

from minesweeper.messages import Message, Plural
from minesweeper.model.room import Role, RoomState, Standing
from minesweeper.rules.minefield import Status
from minesweeper.web.board import team
from minesweeper.web.board.team import Badge
from minesweeper.web.words.catalogue import catalogue, say
from minesweeper.web.words.numbers import in_percent, seconds

# A projector names so many players, unless it is told to name everyone.
LEADERS = 5


class Row(NamedTuple):
    """All that one member's row shows."""

    member: int
    nickname: str
    status: str
    progress: int
    score: str  # The words after the name.
    badge: Badge | None = None
    has_bar: bool = False
    points: int | None = None  # Their total, between rounds.
    result: str = ""  # Their score at the end of the last round, for a page that still shows it.
    place: int | None = None  # In that round.
    bot: int | None = None  # A bot's rating.
    hits: int = 0  # In the race under way.
    trails: bool = False  # They are not among the leaders of a larger field.
    rating: int | None = None  # A person's, in a match.
    is_provisional: bool = False


def of(state: RoomState) -> list[Row]:
    """Return the rows in the standings' order, or between rounds by total points, highest first."""
    rows = _in_round(state) if state.room.open_round else _between_rounds(state)
    if state.room.options.is_match:
        members = [state.room.members[it.member] for it in rows]
        return [
            row._replace(rating=it.rating, is_provisional=it.is_provisional)
            for row, it in zip(rows, members, strict=True)
        ]
    # A team is not ranked, and nor is a lobby before anyone has points.
    if len(rows) <= LEADERS or not any(it.has_bar or it.points for it in rows):
        return rows
    return [
        it if at < LEADERS and _has_scored(it) else it._replace(trails=True)
        for at, it in enumerate(rows)
    ]


def counts(state: RoomState) -> str:
    """Return in words how many people and bots are here, or a race's finishes and hits."""
    if not state.room.open_round or state.shared:
        here = sum(it.is_here(state.at) for it in state.room.players)
        people = say(Plural("%(num)s player", "%(num)s players", here))
        bots = len(state.room.bots)
        with_bots = say(Plural("%(num)s bot", "%(num)s bots", bots))
        return f"{people} · {with_bots}" if bots else people
    racers = [it for it in state.lines if it.status]
    return say(
        Message(
            "Finished: %(finished)s of %(racers)s · Mines hit: %(hits)s",
            finished=sum(it.status == Status.WON for it in racers),
            racers=len(racers),
            hits=sum(it.hits for it in racers),
        )
    )


def html(rows: Iterable[Row]) -> Markup:
    """Render rows as list items."""
    words = catalogue()
    return Markup("".join(_html(words, it) for it in rows))


def changes(before: list[Row] | None, now: list[Row]) -> dict[str, object]:
    """Return what a page needs to turn the rows `before` (None if unknown) into those of `now`.

    `scores` has the member, progress and score of each row in which only those have changed, `rows`
    the HTML of other new or changed rows, and `order` all the members. Each is left out if the page
    needs none.
    """
    old, scores, rows = {it.member: it for it in before or ()}, [], []
    for row in now:
        was = old.get(row.member)
        if was == row:
            continue
        has_no_points = row.points is None
        if was and has_no_points and row == was._replace(progress=row.progress, score=row.score):
            scores.append((row.member, row.progress, row.score))
        else:
            rows.append(row)
    found: dict[str, object] = {"scores": scores} if scores else {}
    if rows:
        found["rows"] = html(rows)
    if (order := [it.member for it in now]) != list(old) or before is None:
        found["order"] = order
    return found


def _has_scored(row: Row) -> bool:
    return bool(row.progress if row.points is None else row.points)


def _in_round(state: RoomState) -> list[Row]:
    assert state.room.round is not None
    is_race, words = state.room.round.options.is_race, catalogue()
    badges = team.badges(state.shared.seats) if state.shared else {}
    playing = {it.number for it in state.room.members if it.role is Role.PLAYER}
    out, left, waiting = say(Message("out")), say(Message("has left")), say(Message("next round"))
    rows = []
    for line in state.lines:
        score = _score(words, line, is_race) if line.status else waiting
        if is_race and line.status == Status.LOST:
            score = f"{out} {score}"
        # A member with no nickname is listed as removed, and did not leave by choice.
        if line.nickname and line.member not in playing and line.status != Status.WON:
            score = f"{left} · {score}"
        badge = None if line.seat is None else badges.get(line.seat)
        has_bar = is_race and bool(line.status)
        row = Row(line.member, line.nickname, line.status, line.progress, score, badge, has_bar)
        rows.append(row._replace(bot=line.bot, hits=line.hits if is_race else 0))
    return rows


def _between_rounds(state: RoomState) -> list[Row]:
    round_, words = state.room.round, catalogue()
    points = {it.number: it.points for it in state.room.members}
    scored = any(points.values())
    results = {it.member: it for it in round_.results} if round_ else {}
    host, away = say(Message("host")), say(Message("away"))
    rows = []
    for line in sorted(state.lines, key=lambda it: -points[it.member]):
        is_host = state.host is not None and line.member == state.host.number
        notes = f"{host} " * is_host + f"{away} " * (line.member in state.away)
        row = Row(line.member, line.nickname, "", 0, notes, bot=line.bot)
        if round_ and (last := results.get(line.member)):
            result = _score(words, last, round_.options.is_race)
            row = row._replace(progress=last.progress, result=result, place=last.place)
        rows.append(row._replace(points=points[line.member]) if scored else row)
    return rows


def _score(words: NullTranslations, line: Standing, is_race: bool) -> str:
    """Return a teammate's count of cells, a finisher's time, or another racer's progress."""
    if not is_race:
        return say(Plural("%(num)s cell", "%(num)s cells", line.cells))
    return _time(words, line.clock) if line.status == Status.WON else _percent(words, line.progress)


# Writing a number in a language's style takes longer than all the rest of a row. In these three
# functions `_words` is only a cache key.


@lru_cache(maxsize=1024)
def _percent(_words: NullTranslations, progress: int) -> str:
    return in_percent(progress)


@lru_cache(maxsize=1024)
def _time(_words: NullTranslations, milliseconds: int) -> str:
    return say(Message("%(seconds)s\u00a0s", seconds=seconds(milliseconds)))


@lru_cache(maxsize=1024)
def _html(_words: NullTranslations, row: Row) -> str:
    return str(get_template_attribute("rooms/parts.html", "standing")(row))
