"""What the analysis board says of a position as a whole."""

from minesweeper.messages import Message, Plural
from minesweeper.play.game.solver_tasks import Studied
from minesweeper.rules.view import HIDDEN, View
from minesweeper.solver import Clash
from minesweeper.web.board.words.hints import ALL_OPEN, NONE_FOUND, NONE_SAFE
from minesweeper.web.board.words.notes import Mark, Note


def summary(found: Studied, view: View) -> Message:
    """Return one sentence on a position: how many cells are safe, or why none is named."""
    if min(view.cells) >= HIDDEN:
        return Message("Pick a number below, and put it on the board. Or paste a position.")
    if safe := len(found.safe):
        return Plural("%(num)s cell is certainly safe.", "%(num)s cells are certainly safe.", safe)
    if found.hint and found.hint.guess is None:
        return ALL_OPEN
    return NONE_FOUND if found.odds and not found.odds.exact else NONE_SAFE


def clash_note(clash: Clash, view: View) -> Note:
    """Return a note that says why a position is impossible, with the numbers at fault marked."""
    mines = view.size.mines
    if not clash.with_mine_count and len(clash.numbers) == 1:
        words = Message("Impossible: the red number does not have that many covered neighbours.")
    elif not clash.with_mine_count:
        words = Message("Impossible: no layout of mines fits all the red numbers.")
    elif clash.numbers:
        words = Plural(
            "Impossible with %(num)s mine: what is marked in red needs another mine count.",
            "Impossible with %(num)s mines: what is marked in red needs another mine count.",
            mines,
        )
    else:
        words = Plural(
            "Impossible: no covered cell is left for the mine.",
            "Impossible: there are too few covered cells for %(num)s mines.",
            mines,
        )
    return Note([words]).marking(Mark.FAILS, clash.numbers)
