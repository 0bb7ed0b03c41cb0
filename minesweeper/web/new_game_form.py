"""Reading the new-game form."""

from dataclasses import dataclass

from flask import request

from minesweeper.model.player import Options
from minesweeper.rules.size import CUSTOM, LEVELS, BoardError, custom_size


@dataclass(frozen=True)
class NewGameForm:
    """The fields as they were typed, so that a refusal can hand them back."""

    level: str
    width: str
    height: str
    mines: str
    flag_win: bool
    no_guess: bool
    layout: str = ""

    @classmethod
    def of(cls, options: Options) -> "NewGameForm":
        size = options.size
        numbers = str(size.width), str(size.height), str(size.mines)
        return cls(size.level, *numbers, options.flag_win, options.no_guess)

    @classmethod
    def posted(cls) -> "NewGameForm":
        form = request.form
        width, height, mines = (form.get(name, "") for name in ("width", "height", "mines"))
        level = form.get("level", "").strip().lower() or (CUSTOM if width else "")
        flag_win, no_guess = _is_ticked("flag_win"), _is_ticked("no_guess")
        return cls(level, width, height, mines, flag_win, no_guess, form.get("layout", ""))

    def options(self) -> Options:
        if self.level in LEVELS:
            size = LEVELS[self.level]
        elif self.level == CUSTOM:
            size = custom_size(_number(self.width), _number(self.height), _number(self.mines))
        else:
            raise BoardError("Choose a level: beginner, intermediate, expert or custom.")
        return Options(size, self.flag_win, self.no_guess)

    def given_board(self) -> str | bytes | None:
        """An uploaded file, else pasted text, else None."""
        upload = request.files.get("file")
        if upload and upload.filename:
            return upload.stream.read()
        return self.layout if self.layout.strip() else None


def _is_ticked(name: str) -> bool:
    return request.form.get(name, "").lower() not in ("", "0", "false", "off", "no")


def _number(text: str) -> int:
    """Anything but a whole number is 0, which the rules refuse, saying what is allowed."""
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else 0
