"""A replay at one of its steps, with the advice there: a verdict, a hint, or the odds."""

from bisect import bisect_right
from itertools import pairwise
from math import ceil, dist, sqrt
from operator import sub
from typing import Any

from flask import request, url_for

from minesweeper.errors import RetryLaterError
from minesweeper.explaining.notes import NO_NOTE, Mark, Note
from minesweeper.explaining.proofs import step_note
from minesweeper.messages import Message
from minesweeper.model.cursor import PER_CELL
from minesweeper.model.game import ANSWER, Game, Team
from minesweeper.model.player import Player
from minesweeper.play.coach import study
from minesweeper.play.game import secrecy
from minesweeper.play.replays import cursor, exports
from minesweeper.play.replays.coaching.tips import Topic, close_to
from minesweeper.play.replays.review import Noted, Review
from minesweeper.rules.minefield import REVEALABLE
from minesweeper.rules.view import EXPLODED, FLAG, HIDDEN, QUESTION, WRONG_FLAG, View, is_open
from minesweeper.store import Database
from minesweeper.web import metered
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.words.advice import with_odds
from minesweeper.web.board.words.hints import hint_note
from minesweeper.web.board.words.verdicts import explain
from minesweeper.web.replays import words

# How many milliseconds of the path are drawn as a trail behind the cursor.
TRAIL = 1200
TIMELINE_BARS = 120


class Replay:
    """A game's review, at the step and with the advice that the request's address asks for."""

    def __init__(self, token: str, review: Review, game: Game) -> None:
        self.token, self.review = token, review
        step = request.args.get("step", review.opening_step, type=int)
        self.at = min(max(step, 0), len(review.thoughts))  # How many moves have been made.
        self.odds = "odds" in request.args
        self.hint = request.args.get("hint", type=int)  # A step of the hint.
        self.why = request.args.get("why", type=int)  # A step of the note on the next move.
        self.view, self.steps = review.after(self.at)
        self.clock, self.mines_left, *_ = self.steps[-1] if self.steps else (0, review.size.mines)
        has_start = game.start is not None and not is_open(self.view.cells[game.start])
        self._covered_start = game.start if has_start else None
        self._is_fair_game = game.options.fair

    def url(self, **changes: int | None) -> str:
        """Return this replay's address with its `step`, `odds`, `hint` and `why`, or `changes`."""
        asked = {"step": self.at, "odds": self.odds, "hint": self.hint, "why": self.why}
        values: dict[str, Any] = asked | changes
        values["odds"] = "on" if values["odds"] else None
        return url_for("replays.replay", token=self.token, **values)

    def advice_url(self, step: int) -> str:
        """Return this page's address at another `step` of its hint, or if none of its verdict."""
        return self.url(why=step) if self.hint is None else self.url(hint=step)

    @property
    def explained(self) -> list[int]:
        """The numbers of the moves that the review has a remark on, besides its guesses."""
        tips, remarks, pauses, _ = self.review.coaching
        numbers = {it.number for it in remarks} | {it.number for it in pauses}
        return sorted(numbers.union(*(it.moments for it in tips)))

    def team(self) -> Team:
        """Return who placed each flag so far, and who made the latest move. Empty before move 2."""
        # The first move opens the start for the whole team.
        if self.at <= 1:
            return Team()
        _, _, cell, seat, *_ = self.steps[-1]
        placed = {it[2]: it[3] for it in self.steps if it[4:] == [it[2], FLAG]}
        flags = {it: by for it, by in placed.items() if self.view.cells[it] in (FLAG, WRONG_FLAG)}
        return Team(flags, {seat: cell})

    def position(self) -> View:
        """Return the board at this step, or before the game's last move, for the analysis board.

        That has no question marks or hit mines, so they become covered cells and flags.
        """
        view, _ = self.review.after(min(self.at, len(self.review.thoughts) - 1))
        plain = bytes.maketrans(bytes([QUESTION, EXPLODED]), bytes([HIDDEN, FLAG]))
        return View(view.size, view.cells.translate(plain))

    def draw(self) -> Drawing:
        """Return a drawing of the board at the current move, with the advice that is asked for.

        That is a hint, or else what the review says of the next move, and any odds.
        If the solver is busy, the note only says to ask again.
        """
        if self.at == len(self.review.thoughts):
            return Drawing(self.view)
        try:
            odds = study.analyse(self.view, metered.solve).odds if self.odds else None
            if odds and self._is_fair_game:
                odds = odds.in_fair_game(self._covered_start)
            return Drawing(self.view, with_odds(self._note(), odds), odds)
        except RetryLaterError as error:
            sentence = Message("%(cause)s Ask again in a moment.", cause=error.message)
            return Drawing(self.view, Note([sentence]))

    def _note(self) -> Note:
        if self.hint is not None:
            return self._hint_note(self.hint)
        number, why, coaching = self.at + 1, self.why or ANSWER, self.review.coaching
        topics = {it.topic for it in coaching.tips if number in it.moments}
        if Topic.LATE_FIFTY_FIFTY in topics:
            return words.fifty_fifty_note(self.review.played[-1].cell)
        remark = next((it for it in coaching.remarks if it.number == number), None)
        pause = next((it for it in coaching.pauses if it.number == number), None)
        if noted := next((it for it in self.review.noted if it.number == number), None):
            among, size = None, self.view.size
            if Topic.NEEDLESS_GUESSES in topics:
                # The tip speaks of a safe cell close by, so an easier one elsewhere will not do.
                among = close_to(size, noted.move.cell, noted.move.still_safe or range(size.cells))
            graded = study.add_proof(self.view, noted.move, noted.targets, metered.solve, among)
            note = noted_note(noted._replace(move=graded), why)
            return note.append(words.paused(pause)) if pause and pause.forced else note
        if Topic.SLOW_CHORDS in topics:
            cell = self.review.played[self.at].cell
            return words.slow_chord_note(cell, self.review.thoughts[self.at], remark)
        if pause and not remark and not pause.numbers:
            found = self._proof_of_next_move(why) if pause.pattern else self._hint_note(why)
            return (
                found.prepend_at_last_step(words.before_hint(pause)) if found.sentences else found
            )
        if not (remark or pause):
            return NO_NOTE
        return words.move_note(self.view, self.review.played[self.at].cell, remark, pause)

    def _proof_of_next_move(self, step: int) -> Note:
        """Return a step of the proof for the cell that is played next, or one that it chords."""
        view, played = self.view, self.review.played[self.at].cell
        reach = played, *view.size.neighbours(played)
        cell = next(it for it in reach if view.cells[it] in REVEALABLE)
        proof = study.prove_cell(view, cell, metered.solve)
        return step_note(proof, step) if proof else self._hint_note(step)

    def _hint_note(self, step: int) -> Note:
        hint = study.analyse(self.view, metered.solve).hint
        # While the promised start is covered, no guess is forced.
        fair = self._is_fair_game and self._covered_start is None
        return hint_note(hint, self.view, step, fair=fair) if hint else NO_NOTE


def thought_bars(thoughts: list[int]) -> list[tuple[float, float, float]]:
    """Return the left edge, width and height, in percent, of each bar of a replay's timeline.

    `thoughts` holds the time taken before each move. A bar shows the longest in its run of moves.
    """
    per_bar = ceil(len(thoughts) / TIMELINE_BARS)
    longest = max(thoughts) or 1
    bars = []
    for first in range(0, len(thoughts), per_bar):
        stretch = thoughts[first : first + per_bar]
        # The square root keeps quick moves visible beside one long think.
        height = sqrt(max(stretch) / longest)
        bar = first / len(thoughts), 0.8 * len(stretch) / len(thoughts), height
        bars.append((round(bar[0] * 100, 2), round(bar[1] * 100, 2), round(bar[2] * 100, 1)))
    return bars


def noted_note(noted: Noted, step: int = ANSWER) -> Note:
    """Return the note that explains a replay's next move, a guess or a blunder, and marks it."""
    note = explain(noted.move, step).marking(Mark.PLAYED, noted.targets)
    return note.prepend_at_last_step(Message("Next, move %(number)s.", number=noted.number))


class ShownRecording:
    """A game's cursor path, and whether to offer its replay files, for the replay's page."""

    per_cell = PER_CELL
    trail_time = TRAIL

    def __init__(self, db: Database, game: Game, viewer: Player | None) -> None:
        """Load the path. `export_id` is the game's id if it is the viewer's and may be exported."""
        self.path, self.export_id = cursor.path_of(db, game), None
        is_own = viewer and game.seat_of(viewer.id)
        if is_own and not (exports.obstacle(game) or secrecy.is_secret_for_the_day(db, game)):
            self.export_id = game.id

    @property
    def waits(self) -> str:
        """The milliseconds before each point of the path, with spaces between them."""
        clocks = self.path.clocks
        return " ".join(map(str, map(sub, clocks, [0, *clocks])))

    @property
    def cells_travelled(self) -> int:
        """The length of the path, measured in cells."""
        steps = pairwise(zip(self.path.xs, self.path.ys, strict=True))
        return round(sum(dist(*step) for step in steps) / PER_CELL)

    def points(self, first: int = 0, end: int | None = None) -> list[str]:
        """Return the path's points from index `first` up to `end`, each as "x,y" for SVG."""
        places = zip(self.path.xs[first:end], self.path.ys[first:end], strict=True)
        return [f"{x},{y}" for x, y in places]

    def trail(self, clock: int) -> list[str]:
        """Return the points of the last `TRAIL` milliseconds up to `clock`, and the one before."""
        first = max(bisect_right(self.path.clocks, clock - TRAIL) - 1, 0)
        return self.points(first, bisect_right(self.path.clocks, clock))
