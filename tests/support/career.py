"""A new player's run of matches on an empty server, without a database.

The player is a bot whose rating is kept from the pairing. Every race is played out on a real board,
and ends as a match does.
"""

from typing import NamedTuple

from minesweeper.model.rating import Rating, rate
from minesweeper.model.room import RoomOptions
from minesweeper.play.rooms import pairing, rounds
from minesweeper.rules.layout import BoardWithStart
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.size import LEVELS
from minesweeper.solver import no_guess_layout
from minesweeper.solver.racer import race


class Match(NamedTuple):
    score: float  # The share of the three opponents beaten, where a tie counts half.
    rating: Rating  # After it.
    seconds: float  # Until the player was done.


def career(level, strength, count, rng):
    options, rating, played = RoomOptions(size=LEVELS[level]).for_games, Rating(), []
    start = options.size.cell(options.size.height // 2, options.size.width // 2)
    for _ in range(count):
        board = BoardWithStart(no_guess_layout(options.size, start, rng, options.logic), start)
        bots = pairing.bot_ratings(rating)
        games = [race(options, board, it, rng) for it in (strength, *bots)]
        first = games[0][-1].clock
        close = min(first + max(rounds.SHORTEST_GRACE, first), pairing.TIME_LIMITS[level])
        results = [_result(options, board, it, close) for it in games]
        places = [1 + sum(other < it for other in results) for it in results]
        rating = rate([rating, *map(Rating.fixed, bots)], places)[0]
        score = sum((places[0] < it) + (places[0] == it) / 2 for it in places[1:]) / len(bots)
        played.append(Match(score, rating, min(games[0][-1].clock, close) / 1000))
    return played


def _result(options, board, moves, close):
    """Sorts as the standings do: finishers by time, then by progress, then those who are out."""
    minefield = Minefield.of(options, board.layout)
    for it in moves:
        if it.clock <= close:
            minefield.play(it.move, it.cell)
    if minefield.status is Status.WON:
        return 0, moves[-1].clock
    return 1 + minefield.over, -three_bv(board.layout, minefield.cells)[0]
