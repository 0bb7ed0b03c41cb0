"""`minesweeper solve`: solve positions from files."""

import json
import sys

import click

from minesweeper.api import steps_of
from minesweeper.cli.files import FAILED, files_argument, read
from minesweeper.explaining.cell_names import MARKS
from minesweeper.explaining.names import step_name
from minesweeper.explaining.notes import Note
from minesweeper.explaining.proofs import all_notes
from minesweeper.formats import read_position
from minesweeper.formats.text import LARGEST_SOURCE
from minesweeper.messages import bare_percent
from minesweeper.rules.size import BoardError, Cell
from minesweeper.rules.view import View
from minesweeper.solver import ContradictionError, Odds, Proof, clash, hint, odds

LEGEND = "S safe, * mine, 12% chance of a mine, . empty, [ ] best move"


@click.command("solve")
@files_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
def run(files: tuple[str, ...], as_json: bool) -> int:
    """Show the safe cells, the mines, the best move, and the proof of a safe cell.

    Each FILE is a position (.mine); - is standard input.
    """
    status, gap = 0, ""
    for name in files:
        shown = click.format_filename(name)  # It may be in any encoding.
        try:
            view = read_position(read(name, LARGEST_SOURCE))
            # Without its flags, so that the proof relies on none of them.
            found, hinted = odds(view), hint(view.without_flags())
        except BoardError as error:
            cause = clash(view).in_english(view) if isinstance(error, ContradictionError) else error
            print(f"{shown}: {cause}", file=sys.stderr)
            status = FAILED
            continue
        best, proof = min(found.safe, default=hinted.guess), hinted.proof
        if as_json:
            print(_as_json(view, found, best, proof))
        else:
            title = [f"{gap}{shown}"] if len(files) > 1 else []
            print(*title, *_board(view, found, best), "", LEGEND, sep="\n")
            print(*_proof_lines(proof) if proof else [], *_summary(view, found, best), sep="\n")
            gap = "\n"
    return status


def _percent(chance: float) -> str:
    return f"{bare_percent(chance)}%"


def _rows(view: View) -> list[range]:
    width = view.size.width
    return [range(start, start + width) for start in range(0, view.size.cells, width)]


def _as_json(view: View, found: Odds, best: Cell | None, proof: Proof | None) -> str:
    return json.dumps(
        {
            "exact": found.exact,
            "best": None if best is None else view.size.locate(best),
            "probabilities": [[found.chances.get(cell) for cell in row] for row in _rows(view)],
            "proof": [it._asdict() for it in steps_of(proof)] if proof else [],
        }
    )


def _board(view: View, found: Odds, best: Cell | None) -> list[str]:

    def label(cell: Cell) -> str:
        if cell not in found.chances:
            return str(view.cells[cell] or ".")
        return {0.0: "S", 1.0: "*"}.get(found.chances[cell]) or _percent(found.chances[cell])

    header = ["", *(str(col + 1) for col in range(view.size.width))]
    table = [header] + [[str(n), *map(label, row)] for n, row in enumerate(_rows(view), 1)]
    width = max(len(text) for row in table for text in row)
    lines = [" ".join(text.rjust(width) for text in row) for row in table]
    if best is not None:
        # The brackets take the place of the spaces on either side, to keep the columns straight.
        row, col = view.size.locate(best)
        line, end = lines[row + 1], (col + 2) * (width + 1) - 1
        lines[row + 1] = f"{line[: end - len(label(best)) - 1]}[{label(best)}]{line[end + 1 :]}"
    return lines


def _summary(view: View, found: Odds, best: Cell | None) -> list[str]:
    lines = [f"Safe cells: {len(found.safe)}. Proved mines: {len(found.mines)}."]
    if not found.exact:
        lines.append(
            "Too many layouts to count: the chances are estimates, but S and * are proved."
        )
    if best is None:
        return [*lines, "Every safe cell is open."]
    risk = (
        "safe" if best in found.safe else f"a guess: {_percent(found.chances[best])} to be a mine"
    )
    return [*lines, f"Best move: {view.size.place(best)} ({risk})."]


def _proof_lines(proof: Proof) -> list[str]:
    lines = ["", "Proof of the easiest safe cell:"]
    for number, note in enumerate(all_notes(proof), 1):
        name = f" [{step_name(note)}]" if note.pattern else ""
        lines.append(f"{number}. {' '.join(map(str, note.sentences))}{name}")
        lines += [f"   {line}" for line in _places(note, proof.view)]
    return [*lines, ""]


def _places(note: Note, view: View) -> list[str]:
    """Return a line for each kind of mark in a proof's step, which lists the marked cells."""
    lines = []
    for mark, (_, sentence) in MARKS.items():
        places = [
            f"{letter} at {view.size.place(cell)}"
            if (letter := note.letters.get(cell, "")).isalpha()
            else view.size.place(cell)
            for cell in sorted(note.marks)
            if note.marks[cell] is mark
        ]
        if places and sentence:
            lines.append(sentence.text % {"places": "; ".join(places)})
    return lines
