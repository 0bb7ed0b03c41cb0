"""New puzzles of a wanted difficulty.

Random games are played on a small board, and the difficulty of their positions is worked out. Of
those near enough, the rarer patterns are favoured, or most would be the same few.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from minesweeper.model.puzzle import Kind
from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.size import Size
from minesweeper.rules.view import FLAG, HIDDEN, View
from minesweeper.solver.deduction import Rule
from minesweeper.solver.puzzles.random_play import random_game
from minesweeper.solver.puzzles.solutions import Solution, choices, solution

# It fits the narrowest phone, and is dense so that hard positions are common.
PUZZLE_BOARD = Size(8, 8, 16)
# A guess is clearly best only near a game's end, which comes sooner on a smaller board.
_GUESS_BOARD, _MOST_TO_GUESS_AMONG = Size(6, 6, 12), 14
# The difficulties that random games give often enough.
RANGES = {Kind.SAFE: (800, 2400), Kind.GUESS: (1350, 1750), Kind.CLICKS: (1000, 1900)}
# A difficulty this close to the wanted one is as good as any.
NEAR = {Kind.SAFE: 75, Kind.GUESS: 200, Kind.CLICKS: 100}
# Below this, single numbers are enough to find a safe cell.
_EASY_BELOW = 1100
# A blind click may be right once in so many times at most.
_LEAST_CHOICES = 3
_GAMES_AT_ONCE, _MOST_GAMES = 5, 250
_GAMES_FOR_EACH = 3


class NewPuzzle(NamedTuple):
    """A position with its solution."""

    view: View
    solution: Solution


def puzzle_near(kind: Kind, difficulty: int, rng: Random) -> NewPuzzle:
    """Return a random puzzle near a difficulty, which is first brought into the kind's range.

    If 250 games have none so near, it is the nearest of theirs.
    """
    least, most = RANGES[kind]
    wanted, found, games = min(max(difficulty, least), most), list[NewPuzzle](), 0
    while True:
        for _ in range(_GAMES_AT_ONCE):
            found += _from_a_game(kind, wanted, rng)
        games += _GAMES_AT_ONCE
        near = [it for it in found if not _too_far(it, wanted, kind)]
        if near:
            topics = Counter(it.solution.topic for it in near)
            return rng.choices(near, [1 / topics[it.solution.topic] for it in near])[0]
        if found and games >= _MOST_GAMES:
            return min(found, key=lambda it: _too_far(it, wanted, kind))


def puzzles_near(difficulties: Sequence[int], rng: Random) -> list[NewPuzzle]:
    """Return a safe-cell puzzle for each difficulty, the easiest first, and no two of one game.

    The number of games is fixed, so the hardest may be easier than was wanted.
    """
    games: list[list[NewPuzzle]] = []
    for number, wanted in enumerate(difficulties, 1):
        while len(games) < number * _GAMES_FOR_EACH:
            if game := [*_from_a_game(Kind.SAFE, wanted, rng)]:
                games.append(game)
    chosen, topics = [], Counter[str]()
    # The hardest are the rarest, so they choose first.
    for wanted in sorted(difficulties, reverse=True):
        game, best = min(
            ((game, it) for game in games for it in game),
            key=lambda pair: (_too_far(pair[1], wanted, Kind.SAFE), topics[pair[1].solution.topic]),
        )
        games.remove(game)
        chosen.append(best)
        topics[best.solution.topic] += 1
    return sorted(chosen, key=lambda it: it.solution.difficulty)


def _too_far(puzzle: NewPuzzle, wanted: int, kind: Kind) -> int:
    """Return by how many points a puzzle fails to be near the wanted difficulty."""
    return max(abs(puzzle.solution.difficulty - wanted) - NEAR[kind], 0)


def _from_a_game(kind: Kind, wanted: int, rng: Random) -> Iterator[NewPuzzle]:
    """Yield the puzzles in one random game, leaving out what is sure to be far too easy."""
    views: Iterable[View]
    if kind is Kind.CLICKS:
        views = [_nearly_cleared(random_layout(PUZZLE_BOARD, 0, rng), rng)]
    elif kind is Kind.GUESS:
        _, views = random_game(_GUESS_BOARD, rng, stuck=True)
        views = (it for it in views if it.cells.count(HIDDEN) <= _MOST_TO_GUESS_AMONG)
    else:
        _, views = random_game(PUZZLE_BOARD, rng, stuck=wanted >= _EASY_BELOW)
        # Without its flags a position takes more steps, since the mines must be found first.
        views = (rng.choice([it, it.without_flags()]) for it in views)
    for view in views:
        if (found := solution(kind, view)) and (not found.proof or _is_fair(view, found)):
            yield NewPuzzle(view, found)


def _is_fair(view: View, found: Solution) -> bool:
    """Return whether luck is unlikely to find a safe cell, and the proof gives its reasons."""
    assert found.proof
    has_reasons = found.proof.conclusion.rule not in (Rule.ALL_LAYOUTS, Rule.ALL_LAYOUTS_OF_BOARD)
    return has_reasons and choices(view) >= _LEAST_CHOICES * len(found.right)


def _nearly_cleared(layout: Layout, rng: Random) -> View:
    """Return the layout with only a random patch covered, and the mines elsewhere flagged."""
    size, counts = layout.size, layout.counts
    height, width = rng.randint(2, 5), rng.randint(3, 6)
    top, left = rng.randint(0, size.height - height), rng.randint(0, size.width - width)
    patch = {size.cell(top + row, left + col) for row in range(height) for col in range(width)}
    states = bytearray(FLAG if count == MINED else count for count in counts)
    for cell in patch:
        # An empty cell, and whatever touches one, would have been opened along with others.
        if all(counts[it] for it in (cell, *size.neighbours(cell))):
            states[cell] = HIDDEN
    return View(size, bytes(states))
