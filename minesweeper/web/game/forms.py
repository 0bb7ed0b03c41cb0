"""The new-game form."""

from dataclasses import replace

from flask import request
from wtforms import Form, IntegerField, StringField
from wtforms.widgets import TextInput

from minesweeper.messages import Message
from minesweeper.rules.options import SWITCHES, Options
from minesweeper.rules.size import CUSTOM, LEVELS, BoardError, Size, custom_size
from minesweeper.solver import no_guess_size
from minesweeper.web.fields import Checkbox


class SizeForm(Form):
    """A level, or a custom width, height and number of mines."""

    level = StringField(default="", filters=[str.strip, str.lower])
    width = IntegerField(widget=TextInput())
    height = IntegerField(widget=TextInput())
    mines = IntegerField(widget=TextInput())

    def size(self, *, no_guess: bool) -> Size:
        """Return the level's or the custom size, or raise `BoardError` saying what is allowed.

        With `no_guess`, a custom size must be within the limits for boards that need no guessing.
        """
        if self.level.data in LEVELS:
            return LEVELS[self.level.data]
        if self.level.data != CUSTOM:
            raise BoardError(Message("Choose a level: beginner, intermediate, expert or custom."))
        # Anything but a whole number is 0, which the rules refuse, saying what is allowed.
        make = no_guess_size if no_guess else custom_size
        return make(self.width.data or 0, self.height.data or 0, self.mines.data or 0)


class NewGameForm(SizeForm):
    """A size and a checkbox for each of the `SWITCHES`, or a board that is pasted or uploaded."""

    layout = StringField(default="")
    loading = Checkbox()  # Set by the form that only takes a board.
    remembered = Checkbox()  # A switch that is left out is as the player last set it, and not off.

    @classmethod
    def of(cls, options: Options) -> "NewGameForm":
        """Return the form filled in with a player's options."""
        return cls(obj=options.size, data=options.switches)

    @classmethod
    def posted(cls, last: Options) -> "NewGameForm":
        """Return the form as the request posted it. A width with no level means a custom size.

        If its `remembered` field is set, on/off options that were left out are as in `last`, and
        not off.
        """
        form = cls(request.form)
        for name in SWITCHES:
            if form.remembered.data and name not in request.form:
                form[name].data = getattr(last, name)
        if not form.level.data and request.form.get("width"):
            form.level.data = CUSTOM
        return form

    @classmethod
    def posted_switches(cls) -> dict[str, bool]:
        """Return the on/off game options that the posted form names, and whether each is on."""
        form = cls(request.form)
        return {name: form[name].data for name in SWITCHES if name in request.form}

    def options(self) -> Options:
        """Return the options of a game to deal, or raise `BoardError` for a size not allowed."""
        return replace(self.switches(), size=self.size(no_guess=self["no_guess"].data))

    def switches(self) -> Options:
        """Return `Options` with the form's on/off choices, and the default size."""
        return Options(**{name: self[name].data for name in SWITCHES})

    @property
    def pasted(self) -> bool:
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
