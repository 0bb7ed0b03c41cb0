"""Rendering a room for a member: its lobby, their board, or the view for watching."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import segno
from flask import get_template_attribute, render_template, session
from markupsafe import Markup

from minesweeper.messages import Message
from minesweeper.model.game import Seat
from minesweeper.model.room import Member, Role, Room, RoomState, Standing
from minesweeper.play.game import hardest, moves
from minesweeper.play.game.advice import NO_ADVICE
from minesweeper.play.rooms import bots
from minesweeper.runtime import clock, jobs
from minesweeper.web import metered, visitor
from minesweeper.web.game import game_page
from minesweeper.web.game.view import ShownGame
from minesweeper.web.guards import request_queue
from minesweeper.web.rooms import standing_rows, trickiest_view
from minesweeper.web.rooms.forms import RoomForm
from minesweeper.web.services import database, services


@dataclass
class ShownRoom:
    """A room and its standings, for the templates of the member `me`."""

    state: RoomState
    me: Member

    @property
    def room(self) -> Room:
        return self.state.room

    @property
    def is_host(self) -> bool:
        """Whether this member is acting as the host."""
        return self.state.host is not None and self.state.host.number == self.me.number

    @property
    def is_playing(self) -> bool:
        """Whether this member has a board in the round that is under way."""
        return bool(self.room.open_round and self.me.game_id and self.me.role is Role.PLAYER)

    @property
    def most_named(self) -> int | None:
        """How many leaders this page names, if it is a projector's that names only those."""
        is_discreet = self.me.role is Role.WATCHER and not session.get("everyone")
        return standing_rows.LEADERS if is_discreet else None

    @property
    def counts(self) -> str:
        """The words that sum up the standings."""
        return standing_rows.counts(self.state)

    @property
    def scene(self) -> str:
        """Text that changes whenever this member's page must reload instead of being patched.

        It holds the round's number and state, the member's number and role, and whether they are
        playing or else host.
        """
        round_ = self.room.round
        stage = f"{round_.number} {'over' if round_.over else 'on'}" if round_ else "lobby"
        # Someone in the middle of a game is not disturbed by becoming the host.
        place = f"{self.me.number} {self.me.role} {'playing' if self.is_playing else self.is_host}"
        return f"{stage} {place}"

    @property
    def names_checksum(self) -> int:
        """A number that changes with the nicknames at the shared board, or in the last results.

        A page fetches those again when it does, since nothing else tells it that they have changed.
        """
        game, round_ = self.state.shared, self.room.round
        named: Sequence[Seat | Standing] = game.seats if game else round_.results if round_ else []
        return zlib.crc32(repr([it.nickname for it in named]).encode())

    @property
    def seconds_left(self) -> int | None:
        """The seconds until the round closes, or None if no such countdown is running."""
        round_ = self.room.open_round
        if round_ is None or round_.closes_at is None:
            return None
        return max(math.ceil((round_.closes_at - clock.steady()) / 1000), 0)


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
        "rows": _rows(shown),
        "error": error,
        "name_error": name_error,
    }
    if shown.is_playing:
        game = moves.look(database(), visitor.login_key(), shown.me.game_id or "")
        return render_template(
            "rooms/round.html", **game_page.context(game, in_round=True), **common
        )
    if room.options.is_match:
        change = services().referee.change_of(shown.room, visitor.require_player().id)
        return render_template("rooms/match.html", change=change, **common)
    last = shown.room.round
    return render_template(
        "rooms/room.html",
        hardest=hardest.of_round(database(), last, metered.solve) if last else None,
        form=form or RoomForm.of(shown.room.options),
        watched=_watched(shown),
        strengths=bots.STRENGTHS,
        **trickiest_view.context(shown.room),
        **common,
    )


def news(room: Room, member: Member) -> str:
    """Render all that changes on a member's open page, for one that has no stream to follow."""
    shown = _shown(room, member)
    macro = get_template_attribute("rooms/parts.html", "news")
    return str(macro(shown, _rows(shown), None if shown.is_playing else _watched(shown)))


def own_parts(state: RoomState, member: Member) -> str:
    """Render what changes on a member's open page, other than the standings and a shared board."""
    return str(get_template_attribute("rooms/parts.html", "own_parts")(ShownRoom(state, member)))


def _shown(room: Room, member: Member) -> ShownRoom:
    state = services().referee.state(room)
    return ShownRoom(state, state.room.member(visitor.require_player().id) or member)


def _rows(shown: ShownRoom) -> Markup:
    return standing_rows.html(standing_rows.of(shown.state))


def _watched(shown: ShownRoom) -> ShownGame | None:
    """Return the co-op board for a member who only watches, or None if there is none."""
    game = shown.state.shared
    if game is None:
        return None
    if jobs.has_large_board(game):
        request_queue.step_aside()
    return ShownGame(game, Seat(-1, None), NO_ADVICE)
