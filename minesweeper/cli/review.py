"""`minesweeper review`: grade the moves in replay files."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from minesweeper.cli.files import FAILED, files_argument, read
from minesweeper.formats.replays import LARGEST_FILE, Played
from minesweeper.play.history.import_tasks import read_game
from minesweeper.play.replays.review import Review, packed_review
from minesweeper.rules.size import BoardError
from minesweeper.solver import Grade
from minesweeper.solver.fewest_clicks import fewest_clicks
from minesweeper.web.words.numbers import percent

GRADES = {
    Grade.FORCED: "a forced guess",
    Grade.NEEDLESS: "a needless guess",
    Grade.BLUNDER: "a blunder",
}


@click.command("review")
@files_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
def run(files: tuple[str, ...], as_json: bool) -> int:
    """Play replay files through, and grade their moves.

    Each FILE is in AVF, EVF, RMV or RAWVF, or is a folder of them; - is standard input.
    """
    status = 0
    for name in _each_file(files):
        # A name from an old archive may be in any encoding.
        shown = click.format_filename(name)
        try:
            game = read_game(read(name, LARGEST_FILE))
        except BoardError as error:
            status = FAILED
            if as_json:
                print(json.dumps({"file": shown, "error": str(error)}), flush=True)
            else:
                print(f"{shown}: {error}", file=sys.stderr)
            continue
        moves = [(move.value, cell, 0, clock) for clock, move, cell in game.moves]
        packed = packed_review(game.minefield.untouched(), game.start, moves)
        review = Review.unpack(game.minefield.size, packed)
        if as_json:
            print(json.dumps({"file": shown, **_facts(game, review)}), flush=True)
        else:
            print(*_lines(shown, game, review), sep="\n", flush=True)
    return status


def _each_file(names: tuple[str, ...]) -> Iterator[str]:
    for name in names:
        if name not in ("", "-") and Path(name).is_dir():
            # An empty folder is left to fail as a file.
            yield from sorted(str(it) for it in Path(name).rglob("*") if it.is_file()) or [name]
        else:
            yield name


def _facts(game: Played, review: Review) -> dict[str, object]:
    size, layout = game.minefield.size, game.minefield.layout
    assert layout is not None
    clicks = review.solution or fewest_clicks(layout)  # Only a win's review holds one.
    solution = [[move.value, *size.locate(cell)] for move, cell in clicks]
    return {
        "width": size.width,
        "height": size.height,
        "mines": size.mines,
        "status": game.minefield.status.value,
        "seconds": game.moves[-1].clock / 1000,
        "3bv": game.three_bv,
        "3bv_solved": game.solved,
        "clicks": game.clicks,
        "accuracy": review.accuracy,
        "fewest_clicks": len(solution),
        "solution": solution,
    }


def _lines(name: str, game: Played, review: Review) -> Iterator[str]:
    size = game.minefield.size
    yield (
        f"{name}: {size.width}x{size.height}/{size.mines}, {game.minefield.status} in "
        f"{game.moves[-1].clock / 1000:.3f} s, 3BV {game.solved}/{game.three_bv}, "
        f"accuracy {percent(review.accuracy)}"
    )
    for noted in review.noted:
        judgement, place = noted.move.judgement, size.place(noted.move.cell)
        risk = percent(judgement.chance)
        yield f"  Move {noted.number}, {place}: {GRADES[judgement.grade]}, {risk} risk"
