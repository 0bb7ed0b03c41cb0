"""The kinds of game, and what each allows."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from minesweeper.messages import Message


class Secret(Enum):
    """How long a layout is kept from its player."""

    NEVER = auto()  # They gave it, so they may restart on it at any time.
    UNTIL_OVER = auto()
    UNTIL_DAY_IS_OVER = auto()
    UNTIL_ROUND_IS_OVER = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Mode:
    """A kind of game: its name, what it allows, and how its results count."""

    name: str  # As it is stored, and in the CSV.
    label: Message | None
    # Without pauses, the clock is the server's and runs whether or not a page shows the board.
    may_pause: bool = True
    may_get_help: bool = True
    # Auto-flag is help that nobody asks for at the time, so it stays out of games against others.
    may_auto_flag: bool = True
    counts_in_records: bool = False
    has_progress: bool = False  # Its games are charted, apart from those of any other mode.
    may_set_challenge: bool = True
    layout_secret: Secret = Secret.UNTIL_OVER
    hides_mines: bool = False  # A loss does not show them, since others are still playing.
    wait_after_mine: int = 0  # Milliseconds.
    # For a game that may not pause: for how many milliseconds, at its start, its end and each
    # mine hit, the page's stamp is believed over the server's time. A forged one gains no more.
    latency_allowance: int = 0

    @property
    def is_players_own(self) -> bool:
        """Whether the player gave the layout, so that a new game starts on the same one."""
        return self.layout_secret is Secret.NEVER

    @property
    def in_round(self) -> bool:
        """Whether games of this kind are played in a room's round."""
        return self.layout_secret is Secret.UNTIL_ROUND_IS_OVER


DEALT = Mode(name="dealt", label=None, counts_in_records=True, has_progress=True)
# Pasted or uploaded.
GIVEN = Mode(
    name="given",
    label=Message("Your own board"),
    layout_secret=Secret.NEVER,
)
# "Practise this board", or a past daily.
REPEAT = Mode(name="repeat", label=Message("Practice"))
TAKE_BACK = Mode(name="take-back", label=Message("Practice"))
DAILY = Mode(
    name="daily",
    label=Message("Daily"),
    may_pause=False,
    may_get_help=False,
    may_auto_flag=False,
    layout_secret=Secret.UNTIL_DAY_IS_OVER,
    hides_mines=True,
)
CHALLENGE = Mode(name="challenge", label=Message("A friend’s challenge"), may_auto_flag=False)
COOP = Mode(
    name="coop",
    label=Message("Co-op"),
    may_pause=False,
    may_get_help=False,
    may_auto_flag=False,
    layout_secret=Secret.UNTIL_ROUND_IS_OVER,
)
RACE = replace(
    COOP,
    name="race",
    label=Message("Race"),
    hides_mines=True,
    wait_after_mine=10_000,
    latency_allowance=250,
)
# From a replay file. Anyone can write one, so its time is never set against another player's.
IMPORTED = Mode(
    name="imported",
    label=Message("Imported"),
    may_set_challenge=False,
    has_progress=True,
)

MODES = {
    it.name: it for it in (DEALT, GIVEN, REPEAT, TAKE_BACK, DAILY, CHALLENGE, COOP, RACE, IMPORTED)
}
# Anyone can write a data.zip too, so a game restored from one cannot be made a challenge.
RESTORED = {name: replace(mode, may_set_challenge=False) for name, mode in MODES.items()}
