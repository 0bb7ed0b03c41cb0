"""The most useful thing to tell a player who is stuck, in two steps."""

from dataclasses import dataclass, replace

from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, View
from minesweeper.solver.cell_sets import CellSet
from minesweeper.solver.counting.analysis import Analysis, analyse_view
from minesweeper.solver.deduction import Rule
from minesweeper.solver.guessing.guess import best_guess
from minesweeper.solver.proofs.search import prove
from minesweeper.solver.wording import percent, prompt, reasoning


@dataclass(frozen=True, slots=True)
class Hint:
    """Step one shows `prompt` and `clues`. Step two shows `text` and the rest.

    There is a safe cell whenever one can be proved. Otherwise there is a `guess`, which may come
    with a proof of mines that the player has not flagged.
    """

    prompt: str
    text: str
    clues: tuple[Cell, ...] = ()
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    wrong_flags: tuple[Cell, ...] = ()  # The flagged cells among `safe`.
    # Proved mines that the reasoning takes as given, and the further numbers that it rests on.
    known_mines: tuple[Cell, ...] = ()
    support: tuple[Cell, ...] = ()
    uses_mine_count: bool = False
    guess: Cell | None = None
    chance: float | None = None  # That `guess` is a mine.
    exact: bool = True  # False when the guess and its chance come from an estimate.


def hint(view: View) -> Hint:
    """A wrong flag if one can be proved, else the simplest safe cell, else the best guess."""
    analysis = analyse_view(view)
    proved = analysis.proved
    flags = proved.geometry.set_of(cell for cell, state in enumerate(view.cells) if state == FLAG)
    if proved.safe:
        return _certain(analysis, proved.safe & flags or proved.safe, flags)
    unflagged = proved.mines & ~flags
    if not proved.unknown:
        done = "Every safe cell is open."
        return _certain(analysis, unflagged, flags) if unflagged else Hint(done, done)
    guess = _guess(analysis, flags)
    if not unflagged:
        return guess
    found = _certain(analysis, unflagged, flags)
    text = f"{found.text} {guess.text}"
    return replace(found, text=text, guess=guess.guess, chance=guess.chance, exact=guess.exact)


def _certain(analysis: Analysis, targets: CellSet, flags: CellSet) -> Hint:
    proof = prove(analysis, targets, flags)
    deduction, geometry = proof.deduction, analysis.proved.geometry
    text = reasoning(proof, flags)
    if wrong := deduction.safe & flags:
        text += (
            " The marked flag is wrong: remove it."
            if wrong.bit_count() == 1
            else " The marked flags are wrong: remove them."
        )
    return Hint(
        prompt(deduction),
        text,
        clues=tuple(sorted(map(geometry.cell, deduction.numbers))),
        safe=geometry.cells(deduction.safe),
        mines=geometry.cells(deduction.mines),
        wrong_flags=geometry.cells(wrong),
        known_mines=geometry.cells(proof.known_mines),
        support=geometry.cells(proof.support),
        uses_mine_count=deduction.rule is Rule.MINE_COUNT,
    )


def _guess(analysis: Analysis, flags: CellSet) -> Hint:
    position, chances = analysis.proved, analysis.chances()
    bit = best_guess(analysis)
    chance = next(chance for box, chance in chances if box >> bit & 1)
    if not position.opened:
        lead = "Nothing is open yet, so there is nothing to work out."
        text = "The marked cell is a good place to start."
    elif analysis.exact:
        lead = "No cell is certainly safe."
        text = f"{lead} The best guess is marked: its chance of a mine is {percent(chance)}."
        if percent(min(chance for _, chance in chances)) != percent(chance):
            text += " Another cell is safer for now, but this one does more to win the game."
    else:
        lead = "This position is too tangled to work out in full, and no safe cell was found."
        text = (
            f"{lead} The best guess is marked: its chance of a mine is an estimated "
            f"{percent(chance)}."
        )
    if flags >> bit & 1:
        text += " Nothing proves your flag on it."
    return Hint(lead, text, guess=position.geometry.cell(bit), chance=chance, exact=analysis.exact)
