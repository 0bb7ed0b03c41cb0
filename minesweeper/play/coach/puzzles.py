"""Which puzzle a player gets next, and what an answer does to that."""

from dataclasses import replace
from functools import partial
from statistics import median_low

from minesweeper.formats.position_code import read_code
from minesweeper.model.player import Player
from minesweeper.model.puzzle import Puzzle, Score
from minesweeper.play.game import games, solver_tasks
from minesweeper.rules.size import LEVELS
from minesweeper.rules.view import View
from minesweeper.runtime import clock, jobs
from minesweeper.runtime.jobs import Job, Solve, Subject
from minesweeper.runtime.tokens import new_token
from minesweeper.solver import PUZZLE_PATTERNS, Pattern
from minesweeper.store import Database, coaching

# A miss comes back after the first of these, and each right answer moves it on to the next.
RETURNS = 5 * clock.MINUTE, clock.DAY, 7 * clock.DAY
SCORED = 20
# A pattern is offered until it has had so many tries, before a harder one is.
FIRST_TRIES = 3
# Whoever takes longer has gone away.
LONGEST_THOUGHT = 2 * clock.MINUTE
MOST_COUNTED = 100


def scores(db: Database, player: Player | None) -> dict[Pattern, Score]:
    found: dict[Pattern, Score] = dict.fromkeys(PUZZLE_PATTERNS, Score())
    if player:
        with db.read() as tx:
            for pattern in found:
                answers = coaching.latest_answers(tx, player.id, pattern, SCORED)
                times = [it.took for it in answers if it.solved and it.took is not None]
                solved = sum(bool(it.solved) for it in answers)
                found[pattern] = Score(len(answers), solved, median_low(times) if times else None)
    return found


def weakest(scored: dict[Pattern, Score]) -> Pattern:
    """The easiest that is hardly tried or mostly missed; else the most missed, then the slowest."""
    for pattern, score in scored.items():
        if score.tried < FIRST_TRIES or 2 * score.solved < score.tried:
            return pattern
    return min(
        scored, key=lambda it: (scored[it].solved / scored[it].tried, -(scored[it].time or 0))
    )


def due(db: Database, player: Player | None) -> list[Puzzle]:
    """Mistakes from the player's games, and misses whose time has come."""
    if player is None:
        return []
    with db.read() as tx:
        return coaching.due(tx, player.id, clock.now(), MOST_COUNTED)


def fresh(pattern: Pattern, solve: Solve) -> View:
    subject = Subject(new_token(), LEVELS["beginner"])
    return solve(Job(jobs.STUDY, subject, None, lambda: partial(solver_tasks.new_puzzle, pattern)))


def position(puzzle: Puzzle) -> View:
    return read_code(puzzle.position)


def find(db: Database, player: Player | None, code: str) -> tuple[Puzzle | None, str | None]:
    """What is kept of the player's meeting with a puzzle, and the replay that it comes from."""
    if player is None:
        return None, None
    with db.read() as tx:
        puzzle = coaching.find_puzzle(tx, player.id, code)
        return puzzle, coaching.replay_of(tx, puzzle) if puzzle and puzzle.game_id else None


def answer(
    db: Database, player: Player, code: str, pattern: Pattern, *, right: bool, shown: int | None
) -> None:
    """Only an answer to a new or a due puzzle counts, so a second click or tab changes nothing."""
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
            streak = len(RETURNS) if right else 0
        due_at = now + RETURNS[streak] if streak < len(RETURNS) else None
        coaching.save_puzzle(tx, replace(puzzle, streak=streak, due_at=due_at))
