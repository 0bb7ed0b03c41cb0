"""The figures that compare cells, against a search that tries every layout and every order."""

from collections import defaultdict
from functools import cache
from random import Random

import pytest

from minesweeper import solver
from tests.solver.positions import TANGLED, all_layouts, covered, drawn, small_position

VIEWS = [small_position(Random(seed), most_covered=7) for seed in range(60)]


def wins_by_first_cell(view):
    """How many layouts are won after each first reveal. It skips no order of play."""

    def after(cell, layouts, left):
        by_number = defaultdict(list)
        for mines in layouts:
            if cell not in mines:
                by_number[len(mines.intersection(view.size.neighbours(cell)))].append(mines)
        return sum(best(tuple(part), left - {cell}) for part in by_number.values())

    @cache
    def best(layouts, left):
        return 1 if len(layouts) == 1 else max(after(cell, layouts, left) for cell in left)

    layouts, cells = all_layouts(view), frozenset(covered(view))
    return {cell: after(cell, layouts, cells) for cell in cells}


def test_the_chances_of_a_win_are_those_of_perfect_play():
    for view in VIEWS:
        total = len(all_layouts(view))
        wanted = {cell: won / total for cell, won in wins_by_first_cell(view).items()}
        assert solver.win_chances(view) == wanted


def test_the_chances_of_an_opening_are_the_shares_of_layouts_with_an_empty_cell():
    for view in VIEWS:
        layouts = all_layouts(view)
        assert solver.opening_chances(view) == {
            cell: sum(it.isdisjoint([cell, *view.size.neighbours(cell)]) for it in layouts)
            / len(layouts)
            for cell in covered(view)
        }


@pytest.mark.parametrize(
    ("view", "cells"),
    [
        (drawn(1, ".10", ".10"), {0, 3}),
        # A third covered cell could be opened, and would tell the two apart.
        (drawn(2, ".1..", ".1..", "...."), set()),
    ],
)
def test_a_fifty_fifty_is_one_that_nothing_can_settle(view, cells):
    assert solver.fifty_fifties(view) == cells


def test_taking_a_fifty_fifty_at_once_never_lowers_the_chance_of_a_win():
    views = [small_position(Random(seed), most_covered=7) for seed in range(600)]
    found = [(view, cells) for view in views if (cells := solver.fifty_fifties(view))]
    assert len(found) > 5
    for view, cells in found:
        wins = wins_by_first_cell(view)
        assert {wins[cell] for cell in cells} == {max(wins.values())}


def test_a_position_that_is_too_large_gets_no_figures():
    assert solver.win_chances(TANGLED) is None
    assert solver.opening_chances(TANGLED) is None
    assert solver.fifty_fifties(TANGLED) is None
