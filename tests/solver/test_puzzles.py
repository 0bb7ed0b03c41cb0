from random import Random

import pytest

from minesweeper import solver
from minesweeper.formats.position_code import read_code
from minesweeper.model.puzzle import Kind
from minesweeper.play.game.solver_tasks import GradedMove
from minesweeper.play.replays.review import as_puzzle
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.view import BLANK, HIDDEN
from minesweeper.solver.puzzles.dealing import NEAR
from minesweeper.solver.puzzles.solutions import CLEAR_LEAD
from tests.solver.positions import EXPERT, assert_proved, drawn, oracle, started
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


def near(kind, wanted):
    rng = Random(wanted)
    made = [solver.puzzle_near(kind, wanted, rng) for _ in range(sample(2, thorough=20))]
    # The work is bounded, so now and then the nearest has to do.
    hits = [it for it in made if abs(it.solution.difficulty - wanted) <= NEAR[kind]]
    assert len(hits) >= 0.75 * len(made)
    return made


@pytest.mark.parametrize("wanted", [800, 1300, 1800, 2200])
def test_a_safe_cell_puzzle_is_near_its_difficulty_and_proved(wanted):
    for view, found in near(Kind.SAFE, wanted):
        assert_proved(view, found.proof)
        assert found.right == solver.odds(view).safe
        assert 3 * len(found.right) <= view.cells.count(HIDDEN)
        if wanted > 2000:
            assert len(found.proof.steps) > 1 or found.topic in ("suppose", "count")


@pytest.mark.parametrize("wanted", [1350, 1750])
def test_a_guess_puzzle_has_no_safe_cell_and_one_clearly_best(wanted):
    for view, found in near(Kind.GUESS, wanted):
        assert min(oracle(view).values()) > 0
        wins, [best] = solver.win_chances(view), found.right
        assert wins.pop(best) >= max(wins.values()) + CLEAR_LEAD - 1e-9


@pytest.mark.parametrize("wanted", [1000, 1800])
def test_a_clicks_puzzle_shows_where_every_mine_is_and_its_clicks_clear_it(wanted):
    for view, found in near(Kind.CLICKS, wanted):
        assert solver.odds(view).mines == set(found.layout.mines)
        field = Minefield.new(view.size, found.layout, flag_win=False)
        field.cells[:], field.status = view.cells, Status.PLAYING
        assert all(field.play(*click) for click in found.clicks)
        assert field.status is Status.WON


def test_a_longer_proof_of_the_same_cell_is_harder():
    with_flag, without = (drawn(2, row) for row in ("1F1...", "1.1..."))
    easier, harder = (solver.solution(Kind.SAFE, it).difficulty for it in (with_flag, without))
    assert easier < harder


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("view", [drawn(1, ".1."), drawn(1, "8.."), drawn(1, "1F"), drawn(1, "..")])
def test_a_tie_a_contradiction_and_a_cleared_board_are_no_puzzles(kind, view):
    assert solver.solution(kind, view) is None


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
