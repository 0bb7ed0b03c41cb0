"""A room as one member sees it."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import segno
from markupsafe import Markup

from minesweeper.model.game import Game
from minesweeper.model.room import Member, Role, Room, Standing
from minesweeper.runtime import clock
from minesweeper.web.board import team
from minesweeper.web.board.team import Badge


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
        """Text that changes whenever this member's page must reload instead of being patched."""
        round_ = self.room.round
        stage = f"{round_.number} {'over' if round_.over else 'on'}" if round_ else "lobby"
        # Someone in the middle of a game is not disturbed by becoming the host.
        place = f"{self.me.number} {self.me.role} {'playing' if self.is_playing else self.is_host}"
        # A shared board's flags bear nicknames, and one that has been taken away must go.
        unnamed = sum(not it.nickname for it in self.room.members) if self.shared else 0
        return f"{stage} {place} {unnamed}"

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
        """The standings to list: the round's own, or between rounds sorted by total points."""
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
