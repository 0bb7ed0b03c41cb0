"""The words that scripts show or speak. A page carries them in `data-words`, with their blanks."""

from collections import ChainMap
from functools import cache
from gettext import NullTranslations

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from minesweeper.explaining.cell_names import BY, LABEL, MARKS, RISK, STATES
from minesweeper.messages import Message
from minesweeper.rules.view import STATE_NAMES
from minesweeper.web.words.catalogue import catalogue
from minesweeper.web.words.joining import COMMA
from minesweeper.web.words.names import BOARD_TOO_LARGE, PAUSED

EVERY_PAGE = {"copied": Message("Copied"), "notCopied": Message("Could not copy")}
MARK_NAMES = {f"mark {mark}": name for mark, (name, _) in MARKS.items()}
READING = {
    "onlyOne": Message("This is the only one."),
    "noUnfinished": Message("No number has covered neighbours."),
    "noMarks": Message("No cell is marked."),
    "around": Message("%(cell)s: %(directions)s."),
    "list": COMMA,
    "risk": RISK,
    "up left": Message("up left"),
    "up": Message("up"),
    "up right": Message("up right"),
    "left": Message("left"),
    "right": Message("right"),
    "down left": Message("down left"),
    "down": Message("down"),
    "down right": Message("down right"),
    **{f"state {STATE_NAMES[key]}": it for key, it in STATES.items() if isinstance(it, Message)},
    **MARK_NAMES,
}
NO_SERVER = Message("The server cannot be reached just now. Try that again in a moment.")
BY_PAGE = {
    "game": {
        "unreachable": Message(
            "The server cannot be reached. Your moves are kept, and sent when it is back."
        ),
        "turnedAway": Message(
            "Your moves are kept, but are not getting through. "
            "You may need to reload the page and sign in."
        ),
        "olderCopy": Message("The server has an older copy of this game."),
        "afresh": Message("The board has been loaded afresh."),
        "slowStart": Message("Waiting for the server to start a new game…"),
        "noStart": Message("The server cannot be reached, so no new game was started."),
        "failedStart": Message("The server could not start a game (error %(status)s)."),
        "newGame": Message("New game. %(caption)s."),
        "playOn": Message("Play on. %(caption)s."),
        "paused": PAUSED,
        "over": Message("This game is over. Press %(key)s for a new one."),
        "label": LABEL,
        "pending": Message("%(cell)s, pending"),
        "waiting": Message("Row %(row)s, column %(column)s: kept until the server is back."),
        "tooLarge": BOARD_TOO_LARGE,
        "noServer": NO_SERVER,
        "noTools": Message("This game has no pause, hints or odds."),
        "panel": Message("Mines left: %(left)s. Seconds: %(seconds)s."),
        **READING,
    },
    "replay": {
        "step": Message("Move %(at)s of %(last)s"),
        "label": LABEL,
        "by": BY,
        "noServer": NO_SERVER,
        **MARK_NAMES,
    },
    "imports": {
        "importing": Message("Files read: %(done)s of %(total)s."),
        "finished": Message("Finished. Files read: %(total)s."),
        "stopped": Message(
            "Stopped. Files read: %(done)s of %(total)s. To go on, choose the same ones again."
        ),
        "counts": Message("Added: %(added)s. Already here: %(known)s. Refused: %(refused)s."),
        "retrying": Message("%(cause)s The import will go on by itself."),
        "noAnswer": Message("The server cannot be reached."),
        "turnedAway": Message("The server refused the upload (error %(status)s)."),
        "unreadable": Message("The browser could not read this."),
    },
    "study": {"noServer": NO_SERVER, "display": Message("%(name)s: %(summary)s"), **READING},
    "room": {
        "label": LABEL,
        "joined": Message("%(nickname)s has joined."),
        "finished": Message("%(nickname)s has finished."),
        "timeLeft": Message("Time left: %(time)s"),
        "lostRoom": Message("The server cannot be reached. You keep your place in the room."),
    },
}


def script_words(*pages: str | None) -> Markup:
    """Return the translated words for `pages` and every page, as JSON for a 'quoted' attribute."""
    return _as_json(pages, catalogue())


@cache
def _as_json(pages: tuple[str | None, ...], translations: NullTranslations) -> Markup:
    words = ChainMap(EVERY_PAGE, *(BY_PAGE[page] for page in pages if page))
    patterns = {key: message.pattern(translations) for key, message in words.items()}
    return htmlsafe_json_dumps(patterns, separators=(",", ":"), ensure_ascii=False)
