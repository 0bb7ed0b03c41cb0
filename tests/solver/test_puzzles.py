from random import Random

import pytest

from minesweeper import solver
from minesweeper.formats.position_code import read_code
from minesweeper.play.game.solver_tasks import GradedMove
from minesweeper.play.replays.review import as_puzzle
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Move
from minesweeper.rules.view import BLANK, HIDDEN
from tests.solver.positions import EXPERT, assert_proved, started
from tests.support.needs import sample


@pytest.mark.parametrize("pattern", solver.PUZZLE_PATTERNS)
def test_a_new_puzzle_needs_its_pattern_fits_a_phone_and_differs_from_the_last(pattern):
    rng = Random(1)
    views = [solver.puzzle(pattern, rng) for _ in range(sample(2, thorough=50))]
    assert len(set(views)) == len(views)
    for view in views:
        proof = solver.hint(view).proof
        assert proof.pattern == pattern
        assert max(view.size.width, view.size.height) <= 9
        assert_proved(view, proof)


def test_a_cut_shows_part_of_the_board_with_the_same_safe_cells():
    rng, made, tried = Random(2), 0, 0
    while tried < 120:
        layout = random_layout(EXPERT, 200, rng)
        field = started(layout, 200)
        while (proof := solver.hint(field.view).proof) and tried < 120:
            tried += 1
            safe = solver.odds(field.view).safe
            if part := solver.cut(proof, layout, safe):
                made += 1
                assert any(is_window(part, field.view, layout, safe, at) for at in range(480))
            for cell in safe:
                field.play(Move.REVEAL, cell)
    assert made > 0.8 * tried


def test_a_blunders_puzzle_holds_the_cell_that_was_hit():
    rng, held = Random(4), []
    while len(held) < 20:
        layout = random_layout(EXPERT, 200, rng)
        view = started(layout, 200).view
        found = solver.odds(view)
        for cell in sorted(found.mines)[-1:]:
            move = GradedMove.of(solver.judge(view, [cell]), cell, EXPERT)
            if mistake := as_puzzle(1, 0, move, view, layout):
                part = read_code(mistake.position)
                corners = (
                    cell - row * EXPERT.width - col
                    for row, col in map(part.size.locate, range(part.size.cells))
                )
                held.append(
                    any(is_window(part, view, layout, found.safe, at) for at in corners if at >= 0)
                )
    assert sum(held) >= 18


def is_window(part, whole, layout, safe, corner):
    (top, left), size = whole.size.locate(corner), part.size
    if not whole.size.contains(top + size.height - 1, left + size.width - 1):
        return False
    cells = [
        corner + row * whole.size.width + col for row, col in map(size.locate, range(size.cells))
    ]
    return (
        all(
            state == whole.cells[cell] or (state == BLANK and whole.cells[cell] < HIDDEN)
            for state, cell in zip(part.cells, cells, strict=True)
        )
        and size.mines == sum(layout.counts[cell] == MINED for cell in cells)
        and {cells[cell] for cell in solver.odds(part).safe} == safe.intersection(cells)
    )
