"""The settings form."""

from collections.abc import Container
from dataclasses import asdict

from markupsafe import Markup
from wtforms import Form, IntegerField, StringField

from minesweeper.messages import Message
from minesweeper.model.keys import COMMANDS
from minesweeper.model.player import Settings
from minesweeper.web.fields import Checkbox
from minesweeper.web.words.catalogue import LANGUAGES
from minesweeper.web.words.joining import Listed

THEMES = {
    "classic": Message("Classic, as your system"),
    "light": Message("Classic light"),
    "dark": Message("Classic dark"),
    "space": Message("Space"),
}
CELL_SIZES = {
    "fit": Message("Automatic"),
    "small": Message("Small"),
    "medium": Message("Medium"),
    "large": Message("Large"),
}
# Each language is named in itself, so that a player can find theirs from any other.
LANGUAGE_NAMES: dict[str, Message | str] = {"": Message("As your browser")} | {
    code: Markup('<bdi lang="{}">{}</bdi>').format(it.language, str(it.language_name).capitalize())
    for code, it in LANGUAGES.items()
}
HOLD_TIMES = range(100, 1001)
KEY_FIELDS = {f"key_{command}": command for command in COMMANDS}

BAD_THEME = Message("The theme is one of: %(names)s.", names=Listed(THEMES))
BAD_CELL_SIZE = Message("The cell size is one of: %(names)s.", names=Listed(CELL_SIZES))
BAD_LANGUAGE = Message("The language is one of: %(names)s.", names=Listed(LANGUAGES))
BAD_KEY = Message("The key for “%(command)s” is a capital letter from A to Z, or Space.")
BAD_HOLD_TIME = Message(
    "The hold time is a whole number from %(least)s to %(most)s ms.",
    least=HOLD_TIMES[0],
    most=HOLD_TIMES[-1],
)
ALLOWED: dict[str, tuple[Container[object], Message]] = {
    "theme": (THEMES, BAD_THEME),
    "cell_size": (CELL_SIZES, BAD_CELL_SIZE),
    "hold_time": (HOLD_TIMES, BAD_HOLD_TIME),
    "language": (LANGUAGE_NAMES, BAD_LANGUAGE),
    **{
        name: (it.choices, BAD_KEY.having(command=it.label))
        for name, it in zip(KEY_FIELDS, COMMANDS.values(), strict=True)
    },
}


class SettingsForm(Form):
    """The fields of the Settings page."""

    theme = StringField()
    cell_size = StringField()
    click_chords = Checkbox()
    hold_time = IntegerField()
    question_marks = Checkbox()
    live_pace = Checkbox()
    todays_play = Checkbox()
    language = StringField()
    auto_flag = Checkbox()

    def fault(self) -> Message | None:
        """Return the message for the first field that was sent with a bad value, or None."""
        for name, (values, message) in ALLOWED.items():
            if self[name].raw_data and self[name].data not in values:
                return message
        return None


for _name in KEY_FIELDS:
    setattr(SettingsForm, _name, StringField())


def field_values(settings: Settings) -> dict[str, object]:
    """Return the value of each of the form's fields for these settings."""
    values = asdict(settings)
    keys = values.pop("keys")
    return values | {name: keys[command] for name, command in KEY_FIELDS.items()}
