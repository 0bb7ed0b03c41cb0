"""The solver beside ms_toollib, in CPU time. Run `python benchmarks/solver.py [SECTION...]`."""

import argparse
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from random import Random, SystemRandom
from statistics import fmean, median, stdev
from time import process_time

import ms_toollib

from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS, Cell, Size
from minesweeper.rules.view import HIDDEN, View
from minesweeper.solver import Bot, Judge, first_move, hint, no_guess_layout, odds
from minesweeper.solver.fewest_clicks import fewest_clicks

EXPERT = LEVELS["expert"]
HUGE = Size(100, 100, 2000)


def milliseconds(work: Callable[[], object]) -> float:
    """Return the processor time that `work` takes."""
    began = process_time()
    work()
    return (process_time() - began) * 1000


def name(size: Size) -> str:
    return f"{size.width}x{size.height}/{size.mines}"


def spread(times: list[float]) -> str:
    return f"median {median(times):.3f} ms, slowest {max(times):.1f} ms"


def started(layout: Layout, start: Cell) -> Minefield:
    """Return a minefield on this layout, with its start cell revealed."""
    minefield = Minefield.new(layout.size, layout, flag_win=False)
    minefield.play(Move.REVEAL, start)
    return minefield


def bot_positions(size: Size, rng: Random) -> Iterator[View]:
    """Yield every position at which the bot runs the solver, game after game."""
    start = first_move(size)
    while True:
        minefield, bot = started(random_layout(size, start, rng), start), Bot()
        while not minefield.over:
            yield minefield.view
            for cell in bot.choose(minefield.view):
                minefield.play(Move.REVEAL, cell)


def oracle_board(view: View) -> list[list[int]]:
    """Return the view in the form that ms_toollib takes."""
    width = view.size.width
    return [list(view.cells[at : at + width]) for at in range(0, view.size.cells, width)]


def oracle_odds(board: list[list[int]]) -> list[list[float]]:
    """Return ms_toollib's chance of a mine for each cell of an expert board."""
    return ms_toollib.cal_probability_onboard(board, EXPERT.mines)[0]


def probabilities() -> None:
    """Print the times of odds and hints on expert positions, beside ms_toollib's."""
    for label, keep in ("any", lambda view: True), ("no safe cell", lambda v: not odds(v).safe):
        views = filter(keep, bot_positions(EXPERT, Random(1)))
        ours, theirs, hints, error = [], [], [], 0.0
        for _, view in zip(range(1000), views, strict=False):
            board = oracle_board(view)
            ours.append(milliseconds(partial(lambda it: odds(it).chances, view)))
            theirs.append(milliseconds(partial(oracle_odds, board)))
            hints.append(milliseconds(partial(hint, view)))
            truth = [chance for row in oracle_odds(board) for chance in row]
            error = max(error, *(abs(truth[c] - p) for c, p in odds(view).chances.items()))
        print(f"1,000 expert positions ({label}): largest difference {error:.1e}")
        print(f"  odds {spread(ours)}; ms_toollib {spread(theirs)}")
        print(f"  ratio {median(ours) / median(theirs):.2f}; hint {spread(hints)}")


def generation() -> None:
    """Print the times to make no-guess boards, beside ms_toollib's.

    Both are unseeded: ms_toollib takes no seed, and the server uses the system's generator.
    """
    for size, boards, rival in (
        (EXPERT, 3000, ms_toollib.laymine_solvable),
        (Size(30, 16, 130), 300, ms_toollib.laymine_solvable_adjust),
        (Size(50, 50, 500), 100, ms_toollib.laymine_solvable_adjust),
        (Size(30, 16, 168), 100, None),
        (HUGE, 20, None),
        (Size(100, 100, 3000), 20, None),
    ):
        for place, row, col in ("centre", size.height // 2, size.width // 2), ("corner", 0, 0):
            ours, theirs = [], []
            deal = partial(no_guess_layout, size, size.cell(row, col), SystemRandom())
            for _ in range(boards):
                ours.append(milliseconds(deal))
                if rival:
                    arguments = size.height, size.width, size.mines, row, col
                    theirs.append(milliseconds(partial(rival, *arguments)))
            print(f"{boards} no-guess {name(size)} from the {place}: {spread(ours)}")
            if rival:
                ratio = median(ours) / median(theirs)
                print(f"  {rival.__name__} {spread(theirs)}; ratio {ratio:.2f}")


def bias() -> None:
    """Compare our no-guess expert boards with random ones that ms_toollib clears with no guess."""
    rng, start, boards = Random(2), EXPERT.cell(8, 15), 1000
    fair: list[Layout] = []
    while len(fair) < boards:
        layout = random_layout(EXPERT, start, rng)
        minefield, safe = started(layout, start), [start]
        while safe and not minefield.over:
            chances = [
                chance for row in oracle_odds(oracle_board(minefield.view)) for chance in row
            ]
            safe = [
                c for c, state in enumerate(minefield.cells) if state == HIDDEN and not chances[c]
            ]
            for cell in safe:
                minefield.play(Move.REVEAL, cell)
        if minefield.over:
            fair.append(layout)
    ours = [no_guess_layout(EXPERT, start, rng) for _ in range(boards)]
    for label, layouts in ("ours", ours), ("filtered by the oracle", fair):
        clicks = [three_bv(layout, layout.counts)[1] for layout in layouts]
        edges = [sum(len(EXPERT.neighbours(m)) < 8 for m in layout.mines) for layout in layouts]
        means = [f"{fmean(x):.2f} ± {1.96 * stdev(x) / boards**0.5:.2f}" for x in (clicks, edges)]
        print(f"{boards} no-guess expert boards, {label}: 3BV {means[0]}, edge mines {means[1]}")


def lattices() -> None:
    """Print the time and memory of odds on positions that are too hard to count exactly."""
    for size in Size(30, 16, 99), Size(30, 16, 130), Size(100, 100, 2500):
        rows, cols = range(1, size.height, 2), range(1, size.width, 2)
        opened = {size.cell(row, col) for row in rows for col in cols}
        room = [cell for cell in range(size.cells) if cell not in opened]
        views = []
        for seed in range(10):
            counts = Layout.of(
                size.width, size.height, Random(seed).sample(room, size.mines)
            ).counts
            states = (count if cell in opened else HIDDEN for cell, count in enumerate(counts))
            views.append(View(size, bytes(states)))
        peak = exact = 0
        for view in views:
            tracemalloc.start()
            exact += odds(view).exact
            peak = max(peak, tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        print(f"10 lattices {name(size)}: {exact} exact, at most {peak / 1e6:.0f} MB")
        for work in odds, hint:
            print(f"  {work.__name__} {spread([milliseconds(partial(work, v)) for v in views])}")


def review_cost(size: Size, carelessness: float, rng: Random) -> tuple[float, int, int]:
    """Play a game, and return the time to grade it, its moves, and how many stay ungraded."""
    start = first_move(size)
    layout = random_layout(size, start, rng)
    minefield, bot, judge = started(layout, start), Bot(), Judge()
    lucky = [cell for cell, count in enumerate(layout.counts) if count != MINED]
    rng.shuffle(lucky)
    spent, grades = 0.0, []
    while not minefield.over:
        for cell in bot.choose(minefield.view) if carelessness < 1 else [start]:
            if layout.counts[cell] == MINED or rng.random() < carelessness:
                cell = lucky.pop()
            if minefield.cells[cell] == HIDDEN and not minefield.over:
                view, began = minefield.view, process_time()
                grades.append(judge.judge(view, [cell]))
                spent += process_time() - began
                minefield.play(Move.REVEAL, cell)
    return spent * 1000, len(grades), grades.count(None)


def review() -> None:
    """Print the time to grade whole games, for several sizes and kinds of player."""
    rng = Random(3)
    for size, games, carelessness in (
        (EXPERT, 50, 0),
        (EXPERT, 50, 0.1),
        (Size(30, 16, 130), 50, 0.1),
        (EXPERT, 10, 1),
        (HUGE, 3, 0),
        (HUGE, 3, 0.1),
        (Size(100, 100, 3000), 3, 1),
    ):
        costs = [review_cost(size, carelessness, rng) for _ in range(games)]
        times, moves, ungraded = map(list, zip(*costs, strict=True))
        print(
            f"Review of {games} games {name(size)}, {carelessness:.0%} blind: {spread(times)};"
            f" {fmean(moves):.0f} moves a game, {sum(ungraded) / sum(moves):.1%} ungraded"
        )


def clicks() -> None:
    """Print the length and time of the fewest clicks, beside ms_toollib's two kinds of ZiNi."""
    rng = Random(4)
    for size in LEVELS.values():
        fewest_clicks(random_layout(size, 0, rng))  # The first board of a size makes its tables.
        lengths: dict[str, list[int]] = {"ours": [], "cal_zini": [], "cal_rzini": []}
        times = dict.fromkeys(lengths, 0.0)
        for _ in range(boards := 500):
            layout = random_layout(size, rng.randrange(size.cells), rng)
            rows = oracle_board(View(size, layout.counts))
            rows = [[-1 if count == MINED else count for count in row] for row in rows]
            for key, found in lengths.items():
                began = process_time()
                found.append(
                    len(fewest_clicks(layout)) if key == "ours" else getattr(ms_toollib, key)(rows)
                )
                times[key] += (process_time() - began) * 1000 / boards
        print(f"The fewest clicks on {boards} boards of {name(size)}:")
        for key, found in lengths.items():
            gaps = [ours - theirs for ours, theirs in zip(lengths["ours"], found, strict=True)]
            print(
                f"  {key}: {fmean(found):.2f} clicks in {times[key]:.2f} ms; ours is "
                f"{fmean(gaps):+.2f} ± {stdev(gaps) / boards**0.5:.2f} clicks, "
                f"in {times['ours'] / times[key]:.2f} times the time"
            )
    for mines in 500, 2000, 5000:
        layouts = [random_layout(Size(100, 100, mines), 0, rng) for _ in range(5)]
        spent = [milliseconds(partial(fewest_clicks, layout)) for layout in layouts]
        print(f"The fewest clicks on 100x100/{mines}: {spread(spent)}")


if __name__ == "__main__":
    sections = {f.__name__: f for f in (probabilities, generation, bias, lattices, review, clicks)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)} (default: all)")
    chosen = parser.parse_args().sections or list(sections)
    if unknown := set(chosen) - set(sections):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    for section in chosen:
        sections[section]()
