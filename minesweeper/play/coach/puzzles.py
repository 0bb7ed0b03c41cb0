"""Which puzzle a player gets next, and what an answer does to that."""

from dataclasses import replace
from statistics import median_low

from minesweeper.model.player import Player
from minesweeper.model.puzzle import Puzzle, Score
from minesweeper.play.game import games
from minesweeper.runtime import clock
from minesweeper.solver import PUZZLE_PATTERNS, Pattern
from minesweeper.store import Database, coaching

# A missed puzzle is asked again after the first of these waits, and after each right answer the
# next one.
REPEAT_AFTER = 5 * clock.MINUTE, clock.DAY, 7 * clock.DAY
ANSWERS_SCORED = 20
# A pattern is tried this many times before a harder one is offered.
FIRST_TRIES = 3
# A slower answer is not timed, since the player was probably away.
LONGEST_THOUGHT = 2 * clock.MINUTE
MOST_DUE = 100


def scores(db: Database, player: Player) -> dict[Pattern, Score]:
    """Return each pattern's score over the player's latest first answers, the easiest first."""
    found: dict[Pattern, Score] = {}
    with db.read() as tx:
        for pattern in PUZZLE_PATTERNS:
            answers = coaching.latest_answers(tx, player.id, pattern, ANSWERS_SCORED)
            times = [it.took for it in answers if it.solved and it.took is not None]
            solved = sum(bool(it.solved) for it in answers)
            found[pattern] = Score(len(answers), solved, median_low(times) if times else None)
    return found


def weakest(scored: dict[Pattern, Score]) -> Pattern:
    """Return the pattern that a player with these scores should practise next.

    That is the first with under three tries, or with more misses than right answers. If there is
    none, it is the one with the lowest share right, and of equals the slowest.
    """
    for pattern, score in scored.items():
        if score.tried < FIRST_TRIES or 2 * score.solved < score.tried:
            return pattern
    return min(
        scored, key=lambda it: (scored[it].solved / scored[it].tried, -(scored[it].time or 0))
    )


def due(db: Database, player: Player) -> list[Puzzle]:
    """Return up to 100 puzzles now waiting for the player: own mistakes, and misses to repeat."""
    with db.read() as tx:
        return coaching.due(tx, player.id, clock.now(), MOST_DUE)


def find(db: Database, player: Player, code: str) -> tuple[Puzzle | None, str | None]:
    """Return the player's record of a puzzle and its game's replay token, each None if absent."""
    with db.read() as tx:
        puzzle = coaching.find_puzzle(tx, player.id, code)
        return puzzle, coaching.replay_of(tx, puzzle) if puzzle and puzzle.game_id else None


def answer(
    db: Database, player: Player, code: str, pattern: Pattern, *, right: bool, shown: int | None
) -> None:
    """Record a player's answer to a puzzle, and schedule when it is to be asked again.

    One that is right the first time never returns. A miss returns after 5 minutes, and with each
    right answer after a day, a week, and never. An answer before that wait is over changes nothing.
    `shown` is when the puzzle appeared, for timing a first answer.
    """
    now = clock.now()
    took = now - shown if shown is not None and 0 <= now - shown <= LONGEST_THOUGHT else None
    with db.write() as tx:
        games.lock_player(tx, player)
        coaching.add_puzzle(tx, Puzzle(player.id, code, pattern, due_at=now))
        puzzle = coaching.find_puzzle(tx, player.id, code)
        if puzzle is None or puzzle.due_at is None or puzzle.due_at > now:
            return
        streak = puzzle.streak + 1 if right else 0
        if puzzle.answered_at is None:
            puzzle = replace(puzzle, answered_at=now, solved=right, took=took)
            streak = len(REPEAT_AFTER) if right else 0
        due_at = now + REPEAT_AFTER[streak] if streak < len(REPEAT_AFTER) else None
        coaching.save_puzzle(tx, replace(puzzle, streak=streak, due_at=due_at))
