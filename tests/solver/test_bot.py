from collections import defaultdict
from functools import cache
from random import Random

from minesweeper.rules.layout import Layout, random_layout
from minesweeper.rules.size import Size
from minesweeper.rules.view import View
from minesweeper.solver import Hint, bot_wins, first_move, hint, no_guess_layout, odds
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.analysis import analyse_view
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.guessing.coin_flips import coin_flips
from minesweeper.solver.guessing.guess import outcomes
from tests.solver.positions import EXPERT, all_layouts, covered, drawn, small_position
from tests.support.needs import sample


def stuck_positions(count, seed, most_covered=12):
    rng = Random(seed)
    while count:
        view = small_position(rng, most_covered)
        if not odds(view).safe:
            count -= 1
            yield view


def by_number(view, layouts, cell):
    """The layouts in which a cell is safe, by the number that it shows."""
    groups = defaultdict(list)
    for mines in layouts:
        if cell not in mines:
            groups[len(mines.intersection(view.size.neighbours(cell)))].append(mines)
    return [frozenset(groups[number]) for number in sorted(groups)]


def wins_by_first_move(view):
    """How many layouts perfect play wins after each move, by plain search."""

    @cache
    def after(layouts, cell):
        return sum(wins(group) for group in by_number(view, layouts, cell))

    @cache
    def wins(layouts):
        useful = [c for c in covered(view) if by_number(view, layouts, c) != [layouts]]
        return 1 if len(layouts) == 1 else max(after(layouts, cell) for cell in useful)

    return {cell: after(frozenset(all_layouts(view)), cell) for cell in covered(view)}


def test_endgames_are_played_perfectly():
    riskier = 0
    for view in stuck_positions(sample(50, thorough=120), seed=1, most_covered=10):
        wins, chances, move = wins_by_first_move(view), odds(view).chances, hint(view).guess
        assert wins[move] == max(wins.values())
        riskier += chances[move] > min(chances.values())
    assert riskier


def test_looking_ahead_counts_the_layouts_behind_each_number():
    for view in stuck_positions(100, seed=2):
        analysis, layouts = analyse_view(view), all_layouts(view)
        geometry = analysis.proved.geometry
        for cell in geometry.cells(analysis.proved.unknown):
            futures = outcomes(analysis, geometry.bit(cell), LayoutCounter(Budget()))
            assert [f.layouts for f in futures] == list(map(len, by_number(view, layouts, cell)))


def test_no_number_tells_the_sides_of_a_coin_flip_apart():
    sides = set()
    for view in stuck_positions(300, seed=3):
        analysis, size = analyse_view(view), view.size
        for flip in coin_flips(analysis, LayoutCounter(Budget())):
            heads, tails, walls = (set(analysis.proved.geometry.cells(part)) for part in flip[:3])
            layouts = [m for m in all_layouts(view) if heads | walls <= m and not tails & m]
            assert len(layouts) == flip.layouts
            sides.add(len(heads))
            for mines in layouts:
                one, other = (
                    Layout.of(size.width, size.height, m).counts
                    for m in (mines, mines - heads | tails)
                )
                assert {c for c in range(size.cells) if one[c] != other[c]} == heads | tails
    assert sides == {1, 2}


def test_an_unavoidable_coin_flip_is_taken_before_a_safer_guess():
    # The second column holds one mine, and any number beyond it touches both its cells.
    view = drawn(12, "1" + "." * 40, "1" + "." * 40)
    assert min(odds(view).chances.values()) < 0.2
    assert hint(view).guess in (1, 42)


def test_a_safe_cell_comes_before_any_guess():
    found = hint(drawn(2, "1.1..."))
    assert (found.proof.conclusion.safe, found.guess) == ((3,), None)


def test_there_is_no_move_on_a_cleared_board():
    assert hint(drawn(1, "1.")) == Hint()


def test_the_first_move_is_on_the_board():
    for size in Size(1, 4, 1), Size(4, 1, 1), Size(100, 3, 9), EXPERT:
        assert hint(View.covered(size)).guess == first_move(size) < size.cells


def test_the_bot_wins_every_no_guess_board():
    rng = Random(4)
    for start in rng.sample(range(EXPERT.cells), 60):
        assert bot_wins(no_guess_layout(EXPERT, start, rng), start)


def test_the_bot_wins_about_half_of_expert_games():
    rng, start = Random(5), first_move(EXPERT)
    games = sample(80, thorough=200)
    wins = sum(bot_wins(random_layout(EXPERT, start, rng), start) for _ in range(games))
    assert 0.45 < wins / games < 0.65
