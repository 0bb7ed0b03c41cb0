"""The new-game form."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from flask import request
from wtforms import Form, IntegerField, StringField
from wtforms.widgets import TextInput

from minesweeper.messages import Message
from minesweeper.rules.options import CHOICES, DEFAULTS, KIND_SWITCHES, SWITCHES, BoardKind, Options
from minesweeper.rules.size import CUSTOM, LEVELS, BoardError, Size, custom_size
from minesweeper.solver import no_guess_size
from minesweeper.web.fields import Checkbox
from minesweeper.web.words.joining import Listed


def not_among(name: str, values: Iterable[str]) -> BoardError:
    """Return the error for a field whose value is none of those allowed."""
    return BoardError(
        Message("“%(name)s” must be one of: %(values)s.", name=name, values=Listed(values))
    )


class BoardForm(Form):
    """A level or a custom width, height and number of mines, and a field for each of `CHOICES`."""

    level = StringField(default="", filters=[str.strip, str.lower])
    width = IntegerField(widget=TextInput())
    height = IntegerField(widget=TextInput())
    mines = IntegerField(widget=TextInput())

    def choices(self) -> dict[str, Any]:
        """Return each choice's value by name, or raise `BoardError` saying what is allowed."""
        chosen = {name: self[name].data or DEFAULTS[name] for name in CHOICES}
        for name, offer in CHOICES.items():
            if chosen[name] not in offer.names:
                raise not_among(name, offer.names)
        return chosen

    def size(self, *, no_guess: bool) -> Size:
        """Return the level's or the custom size, or raise `BoardError` saying what is allowed.

        With `no_guess`, a custom size must be within the limits for no-guess boards of its grade.
        """
        if self.level.data in LEVELS:
            return LEVELS[self.level.data]
        if self.level.data != CUSTOM:
            raise BoardError(Message("Choose a level: beginner, intermediate, expert or custom."))
        # Anything but a whole number is 0, which the rules refuse, saying what is allowed.
        numbers = self.width.data or 0, self.height.data or 0, self.mines.data or 0
        if no_guess:
            return no_guess_size(*numbers, Options(**self.choices()).logic)
        return custom_size(*numbers)


for _name in CHOICES:
    setattr(BoardForm, _name, StringField(default="", filters=[str.strip, str.lower]))


class NewGameForm(BoardForm):
    """A board to deal, or one that is pasted or uploaded, and a checkbox for each of `SWITCHES`."""

    kind = StringField(default="")  # If given, it decides the switches `no_guess` and `fair`.
    layout = StringField(default="")
    loading = Checkbox()  # Set by the form that only takes a board.
    remembered = Checkbox()  # An option that is left out is as the player last set it.

    @classmethod
    def of(cls, options: Options) -> "NewGameForm":
        """Return the form filled in with a player's options."""
        return cls(obj=options.size, data=options.offered)

    @classmethod
    def posted(cls, last: Options) -> "NewGameForm":
        """Return the form as the request posted it. A width with no level means a custom size.

        If its `remembered` field is set, switches and choices that were left out are as in `last`,
        and not off or at their default, except for the checkboxes that `boxes` names.
        """
        form = cls(request.form)
        stated = {*request.form, *request.form.getlist("boxes")}
        for name in DEFAULTS:
            if form.remembered.data and name not in stated:
                form[name].data = getattr(last, name)
        if form.kind.data in list(BoardKind):
            for name, is_on in BoardKind(form.kind.data).switches.items():
                form[name].data = is_on
        if not form.level.data and request.form.get("width"):
            form.level.data = CUSTOM
        return form

    @classmethod
    def posted_options(cls) -> dict[str, Any]:
        """Return by name the values of the switches and choices that the posted form names."""
        offered = cls.posted(Options()).unsized_options().offered
        named = {*request.form, *(KIND_SWITCHES if request.form.get("kind") else ())}
        return {name: value for name, value in offered.items() if name in named}

    def options(self) -> Options:
        """Return the options of a game to deal, or raise `BoardError` for any not allowed."""
        return replace(self.unsized_options(), size=self.size(no_guess=self["no_guess"].data))

    def unsized_options(self) -> Options:
        """Return `Options` with the form's switches and choices, and the default size."""
        if self.kind.data and self.kind.data not in list(BoardKind):
            raise not_among("kind", BoardKind)
        return Options(**{name: self[name].data for name in SWITCHES}, **self.choices())

    @property
    def pasted(self) -> bool:
        """Whether the field for a pasted board holds anything but white space."""
        return bool(self.layout.data and self.layout.data.strip())

    def given_board(self) -> str | bytes | None:
        """Return the uploaded file's bytes, or else the pasted text, or else None.

        If the form's `loading` field is set, raise `BoardError` unless exactly one was given.
        """
        upload = request.files.get("file")
        if upload and upload.filename:
            if self.pasted and self.loading.data:
                raise BoardError(
                    Message("You gave both text and a file. Start again with only one of them.")
                )
            return upload.stream.read()
        if self.loading.data and not self.pasted:
            raise BoardError(Message("Paste a board, or choose a file."))
        return self.layout.data if self.pasted else None


for _name in SWITCHES:
    setattr(NewGameForm, _name, Checkbox())
