"""A challenge: one board that friends play at different times, with a table of results."""

from typing import NamedTuple


class Attempt(NamedTuple):
    """One player's first game on a challenge's board."""

    game_id: str
    player_id: str
    nickname: str | None
    mode: str
    status: str
    clock: int
    assisted: bool
    was_paused: bool | None
    finished_at: int | None
    solved: int | None
    replay: str | None
