"""The options of a room."""

from flask import request
from wtforms import StringField

from minesweeper.messages import Message
from minesweeper.model.room import MOST_MINUTES, MOST_PLAYERS, Ending, RoomOptions
from minesweeper.rules.size import CUSTOM, BoardError
from minesweeper.web.fields import Checkbox
from minesweeper.web.game.forms import BoardForm, not_among

# What the form for a new room starts with. One quick finish then cuts nobody's round short.
SUGGESTED = RoomOptions(ending=Ending.TIME_LIMIT)


class RoomForm(BoardForm):
    """The fields for a room's options, and for the nickname and role of whoever makes it."""

    mode = StringField(default="race", filters=[str.strip, str.lower])
    sudden_death = Checkbox()
    may_guess = Checkbox()
    ending = StringField(default="", filters=[str.strip, str.lower])
    minutes = StringField(default="", filters=[str.strip])
    nickname = StringField(default="")
    watching = Checkbox()

    @classmethod
    def of(cls, options: RoomOptions, nickname: str | None = None) -> "RoomForm":
        """Return the form filled in with a room's options and a nickname."""
        names = "mode", "sudden_death", "may_guess", "ending"
        texts = {"nickname": nickname or "", "minutes": str(options.minutes or "")}
        chosen = {name: getattr(options, name) for name in names}
        return cls(obj=options.size, data=chosen | texts | options.choices)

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
        rules = self.sudden_death.data, self.may_guess.data, self.choices()
        return RoomOptions(mode, size, *rules, *self._ending(is_race=mode == "race"))

    def _ending(self, *, is_race: bool) -> tuple[Ending, int | None]:
        """Return the ending, and the minutes if their field applies and is filled in."""
        minutes = self.minutes.data
        name = self.ending.data or (Ending.TIME_LIMIT if minutes else Ending.FIRST_FINISH)
        if name not in list(Ending):
            raise not_among("ending", Ending)
        if not (minutes and is_race and name == Ending.TIME_LIMIT):
            return Ending(name), None
        if not (minutes.isdecimal() and len(minutes) < 9 and 1 <= int(minutes) <= MOST_MINUTES):
            raise BoardError(
                Message("The time limit is from 1 to %(most)s whole minutes.", most=MOST_MINUTES)
            )
        return Ending.TIME_LIMIT, int(minutes)
