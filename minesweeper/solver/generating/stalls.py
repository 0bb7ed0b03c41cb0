"""Making medium and hard boards, one stall at a time.

Few random boards have enough stalls, so they are collected. The cells that no open number touches
can be laid again without changing anything that the player has seen or proved. So lay them at
random until play runs into a stall of the wanted kind, keep all that has been seen by then, and
look for the next stall from there. After the last one, the rest is laid as on any no-guess board.
Where nothing is found, some stalls are given up again.
"""

from contextlib import suppress
from dataclasses import replace

from minesweeper.rules.logic import Logic
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import CellSet
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.generating.dealer import Dealer
from minesweeper.solver.generating.rehearsal import Rehearsal, has_coin_flip

# The layouts tried for one stall.
_TRIES = 60
# The share of the board that is kept unseen for the stalls to come, when all are still to come.
_RESERVE = 0.7
# For each cell of the board, the steps allowed to each way of laying the rest.
_STEPS_TO_COMPLETE = 15
_MIXING_STEPS = 10_000


def with_stalls(first: Dealer, wanted: int, budget: Budget) -> CellSet:
    """Return the mines of a medium or hard board with at least `wanted` pair or deep stalls.

    Raises `OutOfStepsError` if the budget runs out first.
    """
    mines = _collect(first, wanted, budget)
    # A hard board takes too long to grade for mixing to get anywhere.
    return _mixed(first, mines, wanted) if first.logic is Logic.MEDIUM else mines


def _collect(first: Dealer, wanted: int, budget: Budget) -> CellSet:
    counter, cells = LayoutCounter(budget), first.room.bit_count()
    dealers = [first]  # One for the start, and one for just after each stall.
    furthest = failures = 0
    while True:
        if len(dealers) > wanted:
            steps = _STEPS_TO_COMPLETE * cells
            budget.spend(2 * steps)
            if mines := dealers[-1].complete(steps, steps):
                return mines
        elif found := _next_stall(
            dealers[-1], _RESERVE * cells * (1 - len(dealers) / wanted), counter
        ):
            dealers.append(found)
            if len(dealers) > furthest:
                furthest, failures = len(dealers), 0
            continue
        # The cause may lie several stalls back, so each failure in a row gives up one more.
        failures += 1
        del dealers[max(1, len(dealers) - failures) :]
        if len(dealers) == 1:
            furthest = 0


def _next_stall(dealer: Dealer, least_room: float, counter: LayoutCounter) -> Dealer | None:
    """Return a dealer for just after one more stall, with `least_room` cells unseen, or None."""
    geometry, budget, is_hard = dealer.geometry, counter.budget, dealer.logic is Logic.HARD
    for _ in range(_TRIES):
        mines = dealer.scatter(budget)
        rehearsal = Rehearsal(geometry, mines, dealer.known, budget)
        if has_coin_flip(geometry, mines) or rehearsal.play_cheaply(pairs=is_hard):
            continue
        room = dealer.room & ~geometry.around(rehearsal.opened)
        if room.bit_count() < least_room:
            continue
        if rehearsal.pass_deep_stall(counter) if is_hard else rehearsal.pass_pair_stall():
            room &= rehearsal.unknown  # The mine count can prove cells that no number touches.
            return replace(
                dealer,
                known=geometry.everything ^ rehearsal.unknown,
                room=room,
                to_lay=(mines & room).bit_count(),
                laid=mines & ~room,
            )
    return None


def _mixed(first: Dealer, mines: CellSet, wanted: int) -> CellSet:
    """Move random mines to random cells for a while, keeping each move that leaves it medium.

    Collecting favours mines near the start. The longer this runs, the nearer all medium boards come
    to being equally likely.
    """
    budget = Budget(_MIXING_STEPS)
    with suppress(OutOfStepsError):
        while True:
            moved = mines ^ first.any_of(mines) ^ first.any_of(first.room ^ mines)
            if _pair_stalls(Rehearsal(first.geometry, moved, first.known, budget)) >= wanted:
                mines = moved
    return mines


def _pair_stalls(rehearsal: Rehearsal) -> int:
    """Return how many pair stalls the board has, or 0 if pairs do not clear it."""
    stalls = 0
    while not rehearsal.play_cheaply(pairs=False):
        if not rehearsal.pass_pair_stall():
            return 0
        stalls += 1
    return stalls
