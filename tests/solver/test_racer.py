"""The bot that races: what it knows, how it moves, and whether its ratings hold."""

from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from minesweeper.model.room import RoomOptions
from minesweeper.rules.layout import BoardWithStart, Layout, random_layout
from minesweeper.rules.logic import Logic
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, Size
from minesweeper.solver import no_guess_layout, racer
from minesweeper.solver.racer import Depth, Step, effort, race

BEGINNER, EXPERT = LEVELS["beginner"], LEVELS["expert"]


def board(size, seed, logic=Logic.ANY):
    start = size.cell(size.height // 2, size.width // 2)
    return BoardWithStart(no_guess_layout(size, start, Random(seed), logic), start)


def options(size, **more):
    return RoomOptions(size=size, **more).for_games


def played(rules, layout, moves):
    """Return the minefield after the moves, and the times of those that hit a mine."""
    minefield, hits = Minefield.of(rules, layout), []
    for clock, move, cell in moves:
        before = minefield.hits
        assert minefield.play(move, cell), "Every move changes something."
        hits += [clock] * (minefield.hits - before)
    return minefield, hits


@pytest.mark.parametrize("logic", Logic)
def test_without_misreadings_it_clears_a_no_guess_board_with_no_mine_hit(logic, monkeypatch):
    monkeypatch.setattr(racer, "MISREADING", dict.fromkeys(Depth, 0))
    for seed in range(20):
        dealt = board(BEGINNER, seed, logic)
        moves = race(options(BEGINNER), dealt, 300 + 140 * seed, Random(seed))
        minefield, hits = played(options(BEGINNER), dealt.layout, moves)
        assert (minefield.status, hits) == (Status.WON, [])
        assert all(a.clock < b.clock for a, b in pairwise(moves))


def test_a_mine_costs_it_the_wait_or_in_sudden_death_the_game():
    dealt = board(EXPERT, 1)
    moves = race(options(EXPERT), dealt, 300, Random(1))
    minefield, hits = played(options(EXPERT), dealt.layout, moves)
    assert (minefield.status, len(hits) > 0) == (Status.WON, True)
    assert not any(hit < it.clock < hit + 10_000 for hit in hits for it in moves)
    one_life = options(EXPERT, sudden_death=True)
    cut_short = race(one_life, dealt, 300, Random(1))
    assert cut_short == [it for it in moves if it.clock <= hits[0]]
    assert played(one_life, dealt.layout, cut_short)[0].status is Status.LOST


def test_moving_a_hidden_mine_changes_no_move_until_that_shows():
    dealt, rules = board(EXPERT, 2), options(EXPERT)
    moves = race(rules, dealt, 1500, Random(2))
    last = next(it.cell for it in reversed(moves) if it.move is Move.REVEAL)
    nearest = min(dealt.layout.mines, key=lambda it: EXPERT.distance(last, it))
    other = Layout.of(EXPERT.width, EXPERT.height, {*dealt.layout.mines} ^ {last, nearest})
    fields = Minefield.of(rules, dealt.layout), Minefield.of(rules, other)
    same = []
    for it in moves:
        if fields[0].cells != fields[1].cells:
            break
        same.append(it)
        for minefield in fields:
            minefield.play(it.move, it.cell)
    assert len(moves) > len(same) > 50
    assert race(rules, BoardWithStart(other, dealt.start), 1500, Random(2))[: len(same)] == same


@pytest.mark.parametrize("size", [Size(12, 1, 3), Size(5, 5, 12), Size(30, 30, 4)])
def test_it_finishes_any_board_even_one_that_needs_guesses(size):
    for seed in range(20):
        dealt = BoardWithStart(random_layout(size, 0, Random(seed)), 0)
        moves = race(options(size), dealt, 300, Random(seed))
        assert played(options(size), dealt.layout, moves)[0].over


def test_deeper_logic_and_a_longer_reach_take_longer():
    near, far = ([effort(EXPERT, 0, Step(Move.REVEAL, to, it)) for it in Depth] for to in (1, 9))
    assert near[0] < near[1] < near[2]
    assert all(a < b for a, b in zip(near, far, strict=True))


def test_a_lead_of_200_points_wins_about_as_often_as_the_ratings_predict():
    rng, won = Random(3), []
    for seed in range(60):
        dealt = board(BEGINNER, seed)
        times = [race(options(BEGINNER), dealt, it, rng)[-1].clock for it in range(400, 3001, 200)]
        won += [stronger < weaker for weaker, stronger in pairwise(times)]
    assert fmean(won) == pytest.approx(1 / (1 + 10**-0.5), abs=0.04)


@pytest.mark.parametrize("rating", [299, 3001])
def test_a_rating_off_the_scale_is_refused(rating):
    with pytest.raises(ValueError, match="from 300 to 3000"):
        race(options(BEGINNER), board(BEGINNER, 0), rating, Random())
