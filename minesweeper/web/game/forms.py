"""The new-game form."""

from flask import request
from wtforms import IntegerField, StringField
from wtforms.widgets import TextInput

from minesweeper.messages import Message
from minesweeper.model.player import Options
from minesweeper.rules.size import CUSTOM, LEVELS, BoardError, Size, custom_size
from minesweeper.solver import no_guess_size
from minesweeper.web.fields import Checkbox, DeclaredForm

SWITCHES = "flag_win", "no_guess"


class SizeForm(DeclaredForm):
    """The rules judge a size, since what each number may be depends on the others."""

    level = StringField(default="", filters=[str.strip, str.lower])
    width = IntegerField(widget=TextInput())
    height = IntegerField(widget=TextInput())
    mines = IntegerField(widget=TextInput())

    def size(self, *, no_guess: bool) -> Size:
        if self.level.data in LEVELS:
            return LEVELS[self.level.data]
        if self.level.data != CUSTOM:
            raise BoardError(Message("Choose a level: beginner, intermediate, expert or custom."))
        # Anything but a whole number is 0, which the rules refuse, saying what is allowed.
        make = no_guess_size if no_guess else custom_size
        return make(self.width.data or 0, self.height.data or 0, self.mines.data or 0)


class NewGameForm(SizeForm):
    flag_win = Checkbox()
    no_guess = Checkbox()
    layout = StringField(default="")
    loading = Checkbox()  # Set by the form that only takes a board.
    remembered = Checkbox()  # A switch that is left out is as the player last set it, and not off.

    @classmethod
    def of(cls, options: Options) -> "NewGameForm":
        return cls(obj=options.size, flag_win=options.flag_win, no_guess=options.no_guess)

    @classmethod
    def posted(cls, last: Options) -> "NewGameForm":
        form = cls(request.form)
        for name in SWITCHES:
            if form.remembered.data and name not in request.form:
                form[name].data = getattr(last, name)
        if not form.level.data and request.form.get("width"):
            form.level.data = CUSTOM
        return form

    @classmethod
    def posted_switches(cls) -> dict[str, bool]:
        """Only those that the request names."""
        form = cls(request.form)
        return {name: form[name].data for name in SWITCHES if name in request.form}

    def options(self) -> Options:
        size = self.size(no_guess=self.no_guess.data)
        return Options(size, self.flag_win.data, self.no_guess.data)

    @property
    def pasted(self) -> bool:
        return bool(self.layout.data and self.layout.data.strip())

    def given_board(self) -> str | bytes | None:
        """An uploaded file, else pasted text, else None."""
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
