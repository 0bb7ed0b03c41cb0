"""Rendering a room for a member: its lobby, their board, or the view for watching."""

import math
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import segno
from cachetools import TTLCache
from flask import get_template_attribute, render_template
from markupsafe import Markup

from minesweeper.messages import Message
from minesweeper.model.game import Game, Seat
from minesweeper.model.room import Member, Role, Room, Standing
from minesweeper.play.game import moves
from minesweeper.play.game.advice import NO_ADVICE
from minesweeper.play.rooms import rooms
from minesweeper.runtime import clock, jobs
from minesweeper.web import visitor
from minesweeper.web.board import team
from minesweeper.web.board.team import Badge
from minesweeper.web.game import game_page
from minesweeper.web.game.view import ShownGame
from minesweeper.web.guards import request_queue
from minesweeper.web.rooms.forms import RoomForm
from minesweeper.web.services import database, services
from minesweeper.web.words.catalogue import catalogue

# In a race with more players than this, the rendered standings are cached for a moment.
CROWD = 12
# Each rendering is kept with the number of events that its round had at the time.
_lists: TTLCache[Hashable, tuple[Markup, int]] = TTLCache(maxsize=64, ttl=0.7)
_lock = threading.Lock()


@dataclass
class ShownRoom:
    """A room and its standings, for the templates of the member `me`."""

    room: Room
    me: Member
    lines: list[Standing]
    shared: Game | None = None  # The co-op game under way.

    @cached_property
    def host(self) -> Member | None:
        """The host or, while they are gone, the member who stands in for them."""
        return self.room.acting_host(clock.now())

    @property
    def is_host(self) -> bool:
        """Whether this member is acting as the host."""
        return self.host is not None and self.host.number == self.me.number

    @property
    def is_playing(self) -> bool:
        """Whether this member has a board in the round that is under way."""
        return bool(self.room.open_round and self.me.game_id and self.me.role is Role.PLAYER)

    @property
    def scene(self) -> str:
        """Text that changes whenever this member's page must reload instead of being patched.

        It holds the round's number and state, the member's number and role, whether they are
        playing or else host, and in co-op how many members have no nickname.
        """
        round_ = self.room.round
        stage = f"{round_.number} {'over' if round_.over else 'on'}" if round_ else "lobby"
        # Someone in the middle of a game is not disturbed by becoming the host.
        place = f"{self.me.number} {self.me.role} {'playing' if self.is_playing else self.is_host}"
        # A shared board's flags bear nicknames, and one that has been taken away must go.
        unnamed = sum(not it.nickname for it in self.room.members) if self.shared else 0
        return f"{stage} {unnamed} {place}"

    @property
    def seconds_left(self) -> int | None:
        """The seconds until the round closes, or None if no such countdown is running."""
        round_ = self.room.open_round
        if round_ is None or round_.closes_at is None:
            return None
        return max(math.ceil((round_.closes_at - clock.steady()) / 1000), 0)

    @cached_property
    def members(self) -> dict[int, Member]:
        """The room's members by number."""
        return {it.number: it for it in self.room.members}

    @cached_property
    def away(self) -> set[int]:
        """The numbers of the members who have left, or whose pages have fallen silent."""
        now = clock.now()
        return {it.number for it in self.room.members if not it.is_here(now)}

    @cached_property
    def badges(self) -> dict[int, Badge]:
        """The badge of each seat at the co-op board. Empty if there is no such board."""
        return team.badges(self.shared.seats) if self.shared else {}

    @property
    def ranked(self) -> list[Standing]:
        """The standings in their given order, or between rounds by total points, highest first.

        Between rounds, each line's progress is that of the last round.
        """
        if self.room.open_round or not self.room.round:
            return self.lines
        last = {it.member: it.progress for it in self.room.round.results}
        lines = [it._replace(progress=last.get(it.member, 0)) for it in self.lines]
        return sorted(lines, key=lambda it: -self.members[it.member].points)


@lru_cache(maxsize=256)
def qr_code(url: str) -> Markup:
    """Return an address as an SVG QR code, black on white so that any camera can read it."""
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    return Markup(svg)


def show(
    room: Room,
    member: Member,
    *,
    form: RoomForm | None = None,
    error: Message | str | None = None,
    name_error: Message | str | None = None,
) -> str:
    """Render a room's whole page for a member: their board if they are playing, else the lobby.

    `form` is a refused form of options, shown as it was filled in with its `error`. `name_error`
    says why a new nickname was refused.
    """
    shown = _shown(room, member)
    common = {
        "here": shown,
        "standings": _standings(shown),
        "error": error,
        "name_error": name_error,
    }
    if shown.is_playing:
        game = moves.look(database(), visitor.login_key(), shown.me.game_id or "")
        return render_template(
            "rooms/round.html", **game_page.context(game, in_round=True), **common
        )
    return render_template(
        "rooms/room.html",
        form=form or RoomForm.of(shown.room.options),
        watched=_watched(shown),
        **common,
    )


def news(room: Room, member: Member) -> str:
    """Render the parts of a member's page that change while it is open, such as the standings."""
    shown = ShownRoom(room, member, [])
    is_crowd = room.options.is_race and len(room.players) > CROWD
    # Working out the standings is what ends a round, so skip the cache once the time is up.
    if is_crowd and room.open_round and shown.seconds_left != 0:
        shown, standings = _shared_standings(shown, room.open_round.id)
    else:
        shown = _shown(room, member)
        standings = _standings(shown)
    macro = get_template_attribute("rooms/parts.html", "news")
    return str(macro(shown, standings, None if shown.is_playing else _watched(shown)))


def _shared_standings(shown: ShownRoom, round_id: str) -> tuple[ShownRoom, Markup]:
    """Return the standings as rendered a moment ago for another member, or else render them.

    If moves have been made since, the pages are notified again. They would otherwise show the old
    standings until the next move.
    """
    room, events = shown.room, services().rooms.events_in(shown.room)
    with _lock:
        standings, events_then = _lists.get((room.id, room.version, catalogue()), (None, events))
    if standings is None:
        shown = _shown(room, shown.me)
        standings = _standings(shown)
        with _lock:
            _lists[room.id, shown.room.version, catalogue()] = standings, events
    elif events != events_then:
        services().notifications.send_soon(rooms.progress_channel(round_id))
    return shown, standings


def _shown(room: Room, member: Member) -> ShownRoom:
    room, lines, shared = services().rooms.standings(room)
    me = room.member(visitor.require_player().id) or member
    return ShownRoom(room, me, lines, shared)


def _standings(shown: ShownRoom) -> Markup:
    return Markup(get_template_attribute("rooms/parts.html", "standings")(shown))


def _watched(shown: ShownRoom) -> ShownGame | None:
    """Return the co-op board for a member who only watches, or None if there is none."""
    if shown.shared is None:
        return None
    if jobs.has_large_board(shown.shared):
        request_queue.step_aside()
    return ShownGame(shown.shared, Seat(-1, None), NO_ADVICE)
