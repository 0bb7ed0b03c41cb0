"""The options of a room."""

from flask import request
from wtforms import StringField

from minesweeper.messages import Message
from minesweeper.model.room import MOST_PLAYERS, RoomOptions
from minesweeper.rules.size import CUSTOM, BoardError
from minesweeper.web.fields import Checkbox
from minesweeper.web.game.forms import BoardForm


class RoomForm(BoardForm):
    """The fields for a room's options, and for the nickname and role of whoever makes it."""

    mode = StringField(default="race", filters=[str.strip, str.lower])
    sudden_death = Checkbox()
    may_guess = Checkbox()
    nickname = StringField(default="")
    watching = Checkbox()

    @classmethod
    def of(cls, options: RoomOptions, nickname: str | None = None) -> "RoomForm":
        """Return the form filled in with a room's options and a nickname."""
        switches = {name: getattr(options, name) for name in ("mode", "sudden_death", "may_guess")}
        return cls(obj=options.size, nickname=nickname or "", **switches, **options.choices)

    @classmethod
    def posted(cls) -> "RoomForm":
        """Return the form as posted. With no level, it is custom given a width, else beginner."""
        form = cls(request.form)
        form.level.data = form.level.data or (CUSTOM if request.form.get("width") else "beginner")
        return form

    def options(self) -> RoomOptions:
        """Return the options that the form holds. Raise `BoardError` for any not allowed."""
        mode = self.mode.data or "race"
        if mode not in MOST_PLAYERS:
            raise BoardError(Message("Choose race or coop."))
        size = self.size(no_guess=mode == "race" or not self.may_guess.data)
        return RoomOptions(mode, size, self.sudden_death.data, self.may_guess.data, self.choices())
