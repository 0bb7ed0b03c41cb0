"""Which puzzle a player gets next, and what an answer does to that."""

from dataclasses import replace
from statistics import median_low

from minesweeper.formats.position_code import write_puzzle_code
from minesweeper.model.player import Player
from minesweeper.model.puzzle import Kind, Puzzle, Score
from minesweeper.model.rating import PUZZLES, Rating, RatingChange, rate
from minesweeper.play.coach import study
from minesweeper.play.game import games
from minesweeper.runtime import clock
from minesweeper.runtime.jobs import Solve
from minesweeper.solver import PUZZLE_PATTERNS, Pattern, Solution
from minesweeper.store import Database, coaching, ratings

# A missed puzzle is asked again after the first of these waits, and after each right answer the
# next one.
REPEAT_AFTER = 5 * clock.MINUTE, clock.DAY, 7 * clock.DAY
ANSWERS_SCORED = 20
# A pattern is tried this many times before a harder one is offered.
FIRST_TRIES = 3
# A slower answer is not timed, since the player was probably away.
LONGEST_THOUGHT = 2 * clock.MINUTE
MOST_DUE = 100
# What can be practised by itself, and has its own score. The easiest come first.
TOPICS: tuple[str, ...] = *PUZZLE_PATTERNS, Kind.GUESS, Kind.CLICKS
# The kinds that rated puzzles go round, once the player is past single numbers.
ROUND_OF_KINDS = *[Kind.SAFE] * 4, Kind.GUESS, *[Kind.SAFE] * 4, Kind.CLICKS
OTHER_KINDS_FROM = 1200


def scores(db: Database, player: Player) -> dict[str, Score]:
    """Return each topic's score over the player's latest first answers, the easiest first."""
    found: dict[str, Score] = {}
    with db.read() as tx:
        for pattern in TOPICS:
            answers = coaching.latest_answers(tx, player.id, pattern, ANSWERS_SCORED)
            times = [it.took for it in answers if it.solved and it.took is not None]
            solved = sum(bool(it.solved) for it in answers)
            found[pattern] = Score(len(answers), solved, median_low(times) if times else None)
    return found


def weakest(scored: dict[str, Score]) -> str:
    """Return the topic that a player with these scores should practise next.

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


def rating(db: Database, player: Player, code: str) -> tuple[Rating, RatingChange | None]:
    """Return the player's puzzle rating, and what this puzzle did to it if it was rated."""
    with db.read() as tx:
        change = ratings.find(tx, player.id, PUZZLES, code)
        return ratings.current(tx, player.id, PUZZLES), change


def wanted_difficulty(rated: Rating) -> int:
    """Return the difficulty that such a player should solve about two times in three.

    It is lower while the rating is uncertain, so that a newcomer does not start with hard ones.
    """
    return round(rated.mean - 100 - rated.deviation / 2)


def new(db: Database, player: Player, topic: str | None, solve: Solve) -> str:
    """Make a puzzle of one of `TOPICS`, or else the next to be rated, and return its code.

    A pattern's puzzle is the pattern alone. Any other is near the player's rating.
    """
    if topic in PUZZLE_PATTERNS:
        return write_puzzle_code(Kind.SAFE, study.new_puzzle(Pattern(topic), solve))
    with db.read() as tx:
        last = ratings.latest(tx, player.id, PUZZLES, 1)
    number, rated = (last[0].number, last[0].rating) if last else (0, Rating())
    difficulty, kind = wanted_difficulty(rated), Kind(topic or Kind.SAFE)
    if not topic and difficulty >= OTHER_KINDS_FROM:
        kind = ROUND_OF_KINDS[number % len(ROUND_OF_KINDS)]
    return write_puzzle_code(kind, study.puzzle_near(kind, difficulty, solve))


def dealt(db: Database, player: Player) -> str | None:
    """Return the code of the rated puzzle that the player has yet to answer, if there is one."""
    with db.read() as tx:
        return coaching.dealt(tx, player.id)


def deal(db: Database, player: Player, code: str) -> str:
    """Make this the player's rated puzzle, unless another tab was first. Return the one that is."""
    with db.write() as tx:
        games.lock_player(tx, player)
        coaching.deal(tx, player.id, code)
        return coaching.dealt(tx, player.id) or code


def find(db: Database, player: Player, code: str) -> tuple[Puzzle | None, str | None]:
    """Return the player's record of a puzzle and its game's replay token, each None if absent."""
    with db.read() as tx:
        puzzle = coaching.find_puzzle(tx, player.id, code)
        return puzzle, coaching.replay_of(tx, puzzle) if puzzle and puzzle.game_id else None


def answer(
    db: Database,
    player: Player,
    code: str,
    solution: Solution,
    *,
    right: bool,
    shown: int | None,
    dealt_to_stranger: bool,
) -> None:
    """Record a player's answer to a puzzle, and schedule when it is to be asked again.

    One that is right the first time never returns. A miss returns after 5 minutes, and with each
    right answer after a day, a week, and never. An answer before that wait is over changes nothing.
    `shown` is when the puzzle appeared, for timing a first answer.

    Only a first answer is rated, and only to the puzzle that was dealt to the player, or to them
    as a stranger before they were one.
    """
    now = clock.now()
    took = now - shown if shown is not None and 0 <= now - shown <= LONGEST_THOUGHT else None
    with db.write() as tx:
        games.lock_player(tx, player)
        is_rated = coaching.take_dealt(tx, player.id, code) or dealt_to_stranger
        coaching.add_puzzle(tx, Puzzle(player.id, code, solution.topic, due_at=now))
        puzzle = coaching.find_puzzle(tx, player.id, code)
        if puzzle is None or puzzle.due_at is None or puzzle.due_at > now:
            return
        streak = puzzle.streak + 1 if right else 0
        if puzzle.answered_at is None:
            puzzle = replace(puzzle, answered_at=now, solved=right, took=took)
            streak = len(REPEAT_AFTER) if right else 0
            if is_rated:
                pair = ratings.current(tx, player.id, PUZZLES), Rating.fixed(solution.difficulty)
                after, _ = rate(pair, [1, 2] if right else [2, 1])
                ratings.change(tx, player.id, PUZZLES, code, after, now)
        due_at = now + REPEAT_AFTER[streak] if streak < len(REPEAT_AFTER) else None
        coaching.save_puzzle(tx, replace(puzzle, streak=streak, due_at=due_at))
