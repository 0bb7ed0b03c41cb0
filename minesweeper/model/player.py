"""A player and their preferences."""

from dataclasses import dataclass, field

from minesweeper.model.keys import Keys
from minesweeper.rules.options import Options


@dataclass(frozen=True, slots=True)
class Settings:
    """What a player chooses on the Settings page."""

    theme: str = "classic"
    cell_size: str = "fit"
    click_chords: bool = True
    hold_time: int = 300
    question_marks: bool = False
    live_pace: bool = False
    language: str = ""  # Empty follows the browser.
    auto_flag: bool = False
    todays_play: bool = False
    keys: Keys = field(default_factory=Keys)


@dataclass(frozen=True, slots=True)
class Player:
    """Whoever a history belongs to. There are no accounts."""

    id: str
    settings: Settings = Settings()
    options: Options = field(default_factory=Options)  # Those of their next game.
    current_game: str | None = None
    nickname: str | None = None
    link: str | None = None
