"""The settings form."""

from markupsafe import Markup
from wtforms import IntegerField, StringField

from minesweeper.messages import Message
from minesweeper.web.fields import Allowed, Checkbox, DeclaredForm
from minesweeper.web.words.catalogue import LANGUAGES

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

BAD_THEME = Message("The theme is one of: %(names)s.", names=", ".join(THEMES))
BAD_CELL_SIZE = Message("The cell size is one of: %(names)s.", names=", ".join(CELL_SIZES))
BAD_LANGUAGE = Message("The language is one of: %(names)s.", names=", ".join(LANGUAGES))
BAD_HOLD_TIME = Message(
    "The hold time is a whole number from %(least)s to %(most)s ms.",
    least=HOLD_TIMES[0],
    most=HOLD_TIMES[-1],
)


class SettingsForm(DeclaredForm):
    """The fields of the Settings page, each with the values that it allows."""

    theme = StringField(validators=[Allowed(THEMES, BAD_THEME)])
    cell_size = StringField(validators=[Allowed(CELL_SIZES, BAD_CELL_SIZE)])
    click_chords = Checkbox()
    hold_time = IntegerField(validators=[Allowed(HOLD_TIMES, BAD_HOLD_TIME)])
    question_marks = Checkbox()
    live_pace = Checkbox()
    language = StringField(validators=[Allowed(LANGUAGE_NAMES, BAD_LANGUAGE)])
