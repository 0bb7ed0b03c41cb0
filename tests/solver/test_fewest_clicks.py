"""The fewest clicks: solutions are played through the real rules, and set beside other searches."""

from random import Random

import ms_toollib
import pytest

from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, Size
from minesweeper.rules.view import BLANK, EXPLODED, FLAG, HIDDEN
from minesweeper.solver.clicks import exact
from minesweeper.solver.clicks.annealing import cheap_chords
from minesweeper.solver.clicks.clearing import Clearing, Click
from minesweeper.solver.fewest_clicks import fewest_clicks, proven_fewest_clicks


def covered(layout: Layout) -> Minefield:
    return Minefield.new(layout.size, layout, flag_win=False)


def any_layout(rng: Random, width: int, height: int, mines: int) -> Layout:
    return Layout.of(width, height, rng.sample(range(width * height), mines))


def partly_played(layout: Layout, rng: Random, moves: int) -> Minefield:
    """Return a game in play after some safe reveals, and flags and marks that may be wrong."""
    minefield = covered(layout)
    for _ in range(moves):
        cell, after = rng.randrange(layout.size.cells), minefield.copy()
        after.play(rng.choice([Move.REVEAL, Move.REVEAL, Move.FLAG, Move.MARK]), cell)
        if not after.over:
            minefield = after
    return minefield


def assert_clears(minefield: Minefield, clicks: list[Click]) -> None:
    minefield = minefield.copy()
    for move, cell in clicks:
        assert minefield.play(move, cell), f"{move} on {cell} did nothing"
    assert minefield.status is Status.WON


def brute_force(start: Minefield) -> int:
    """Return the fewest moves that win, by trying every move in every position."""
    positions, seen, moves = [start], {bytes(start.cells)}, 0
    while True:
        following, moves = [], moves + 1
        for position in positions:
            for cell in range(start.size.cells):
                for move in (Move.REVEAL, Move.FLAG) if position.covers(cell) else (Move.CHORD,):
                    after = position.copy()
                    after.play(move, cell)
                    if after.status is Status.WON:
                        return moves
                    if not after.over and bytes(after.cells) not in seen:
                        seen.add(bytes(after.cells))
                        following.append(after)
        positions = following


def test_the_proven_fewest_is_what_trying_every_move_finds() -> None:
    rng = Random(1)
    for _ in range(60):
        layout = any_layout(rng, *rng.choice([(3, 3), (4, 2), (2, 4), (7, 1)]), rng.randint(1, 2))
        minefield = partly_played(layout, rng, rng.randrange(5))
        clicks = proven_fewest_clicks(layout, minefield.cells)
        assert clicks is not None
        assert_clears(minefield, clicks)
        assert len(clicks) == brute_force(minefield)


def test_no_set_of_chords_beats_the_proven_fewest() -> None:
    rng = Random(2)
    for _ in range(25):
        layout = any_layout(rng, *rng.choice([(4, 3), (3, 4), (6, 2)]), rng.randint(1, 3))
        minefield = partly_played(layout, rng, rng.randrange(4))
        clearing = Clearing(layout, minefield.cells)
        lengths, chords = [len(clearing.clicks(0))], clearing.chordable
        while chords:
            lengths.append(len(clearing.clicks(chords)))
            chords = chords - 1 & clearing.chordable
        assert len(proven_fewest_clicks(layout, minefield.cells) or []) == min(lengths)


def test_dropping_hopeless_states_never_lengthens_a_proof(monkeypatch: pytest.MonkeyPatch) -> None:
    rng = Random(7)
    games = [partly_played(any_layout(rng, 7, 4, 2 + n % 5), rng, n % 4) for n in range(30)]

    def lengths() -> list[int]:
        return [len(proven_fewest_clicks(it.layout, it.cells, steps=10**7)) for it in games]

    pruned = lengths()
    monkeypatch.setattr(exact, "_RIVALS", 0)
    assert pruned == lengths()


@pytest.mark.parametrize("moves", [0, 10])
def test_both_searches_clear_small_boards_and_the_proven_one_is_never_longer(moves: int) -> None:
    rng = Random(3)
    for _ in range(25):
        layout = any_layout(rng, rng.randint(4, 8), rng.randint(4, 6), rng.randint(2, 9))
        minefield = partly_played(layout, rng, moves)
        clearing = Clearing(layout, minefield.cells)
        quick = clearing.clicks(cheap_chords(clearing))
        proven = proven_fewest_clicks(layout, minefield.cells, steps=10**7)
        assert proven is not None
        assert_clears(minefield, quick)
        assert_clears(minefield, proven)
        assert len(proven) <= len(quick)


@pytest.mark.parametrize(
    "size", [Size(100, 100, 2000), Size(100, 1, 20), Size(1, 100, 20), Size(30, 16, 400)], ids=str
)
def test_boards_of_any_shape_are_cleared_in_no_more_than_their_3bv(size: Size) -> None:
    layout = random_layout(size, 0, Random(4))
    clicks = fewest_clicks(layout)
    assert_clears(covered(layout), clicks)
    assert len(clicks) <= three_bv(layout, bytes(size.cells))[1]


@pytest.mark.parametrize("level", LEVELS)
def test_solutions_are_on_average_shorter_than_zini(level: str) -> None:
    rng, size, ours, theirs = Random(5), LEVELS[level], 0, 0
    for _ in range(30):
        layout = random_layout(size, 0, rng)
        clicks = fewest_clicks(layout)
        assert_clears(covered(layout), clicks)
        counts = [-1 if count == MINED else count for count in layout.counts]
        ours += len(clicks)
        theirs += ms_toollib.cal_zini(
            [counts[at : at + size.width] for at in range(0, size.cells, size.width)]
        )
    assert ours < theirs


def test_a_mine_that_was_hit_needs_no_flag_and_a_blank_cannot_be_chorded() -> None:
    layout = Layout.of(3, 2, mines=[0])
    hit = bytes([EXPLODED, 1, HIDDEN, HIDDEN, HIDDEN, HIDDEN])
    assert proven_fewest_clicks(layout, hit) == [(Move.CHORD, 1)]
    blank = bytes([FLAG, BLANK, HIDDEN, HIDDEN, HIDDEN, HIDDEN])
    assert len(proven_fewest_clicks(layout, blank) or []) == 2


def test_a_proof_that_is_too_large_gives_none() -> None:
    assert proven_fewest_clicks(random_layout(LEVELS["expert"], 0, Random(6)), steps=9999) is None


def test_a_position_of_another_size_is_refused() -> None:
    with pytest.raises(ValueError, match="has 2 cells, and the layout 3"):
        proven_fewest_clicks(Layout.of(3, 1, mines=[0]), bytes(2))
