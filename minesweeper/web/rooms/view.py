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
    room: Room
    me: Member
    lines: list[Standing]
    shared: Game | None = None  # The co-op game under way.

    @cached_property
    def host(self) -> Member | None:
        return self.room.acting_host(clock.now())

    @property
    def is_host(self) -> bool:
        return self.host is not None and self.host.number == self.me.number

    @property
    def is_playing(self) -> bool:
        return bool(self.room.open_round and self.me.game_id and self.me.role is Role.PLAYER)

    @property
    def scene(self) -> str:
        """A page that finds this changed loads afresh. Anything less is patched in."""
        round_ = self.room.round
        stage = f"{round_.number} {'over' if round_.over else 'on'}" if round_ else "lobby"
        # Someone in the middle of a game is not disturbed by becoming the host.
        return f"{stage} {self.me.role} {'playing' if self.is_playing else self.is_host}"

    @property
    def seconds_left(self) -> int | None:
        round_ = self.room.open_round
        if round_ is None or round_.closes_at is None:
            return None
        return max(math.ceil((round_.closes_at - clock.steady()) / 1000), 0)

    @cached_property
    def members(self) -> dict[int, Member]:
        return {it.number: it for it in self.room.members}

    @cached_property
    def away(self) -> set[int]:
        now = clock.now()
        return {it.number for it in self.room.members if not it.is_here(now)}

    @cached_property
    def badges(self) -> dict[int, Badge]:
        return team.badges(self.shared.seats) if self.shared else {}

    @property
    def roll(self) -> list[Standing]:
        """For `#standings`. Between rounds it is by points, with each one's last progress."""
        if self.room.open_round or not self.room.round:
            return self.lines
        last = {it.member: it.progress for it in self.room.round.results}
        lines = [it._replace(progress=last.get(it.member, 0)) for it in self.lines]
        return sorted(lines, key=lambda it: -self.members[it.member].points)


@lru_cache(maxsize=256)
def qr_code(url: str) -> Markup:
    """Black on white in every theme, since not every camera reads it the other way round."""
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    return Markup(svg)
