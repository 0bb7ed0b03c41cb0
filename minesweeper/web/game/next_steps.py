"""Which controls a result offers besides a new game, and which of them comes first."""

from typing import NamedTuple

from minesweeper.model.game import Game
from minesweeper.play.game import practice
from minesweeper.rules.minefield import Status


class Steps(NamedTuple):
    """A result's controls, by their names in `game/banner.html`."""

    first: str  # It is always in view.
    others: list[str]  # These are folded away.
    leads_on: bool  # The first is the obvious next step. Otherwise a new game is.


def steps_after(game: Game, *, is_public: bool, has_next_daily: bool) -> Steps:
    """Return the controls for a finished game. `is_public` is whether its layout may be shown."""
    races_on = is_public and practice.trails_its_ghost(game)
    is_free = is_public and not game.mode.in_round
    leading = {
        "next-daily": has_next_daily,
        "ranking": game.day is not None,
        "challenge-results": is_public and game.challenge is not None,
        "race-again": races_on,
    }
    following = {
        "take-back": is_free and game.status is Status.LOST,
        "review": True,
        # On the player's own board, the new game is on the same layout already.
        "repeat": is_public and not (races_on or game.mode.is_players_own),
        "challenge": is_free and game.challenge is None and game.mode.may_set_challenge,
    }
    first, *others = (name for name, applies in (leading | following).items() if applies)
    return Steps(first, others, first in leading)
