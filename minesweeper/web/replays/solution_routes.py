"""The page that plays the shortest solution found for a won game's layout."""

import json
from collections import Counter

from flask import Blueprint, render_template, request

from minesweeper.model.game import Game
from minesweeper.play.game import records
from minesweeper.play.replays import replays
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.view import View
from minesweeper.runtime import jobs
from minesweeper.solver.clicks.clearing import Click
from minesweeper.web import metered, visitor
from minesweeper.web.board import cells
from minesweeper.web.services import database

blueprint = Blueprint("solutions", __name__)

# A click takes a second, so that the board's clock counts the clicks.
CLICK_TIME = 1000


@blueprint.get("/replays/<token:token>/solution")
def page(token: str) -> str:
    """Show a won game's solution, after as many of its moves as the query's `step` says."""
    game = replays.find(database(), visitor.known_player(), token)
    clicks = replays.solution(database(), game, metered.solve)
    at = min(max(request.args.get("step", 0, type=int), 0), len(clicks))
    with metered.in_request(large=jobs.has_large_review(game)):
        view, steps = _play(game, clicks, at)
        made, played = Counter(it.move for it in clicks), records.breakdown(database(), game)
        return render_template(
            "replays/solution.html",
            token=token,
            at=at,
            last=len(clicks),
            clock=at * CLICK_TIME,
            view=view,
            board=cells.Drawing(view),
            steps=json.dumps(steps, separators=(",", ":")),
            palette=cells.PLAIN.values(),
            ours=[made[Move.REVEAL], made[Move.FLAG], made[Move.CHORD], len(clicks)],
            theirs=[played.left, played.right, played.chords, game.clicks],
        )


def _play(game: Game, clicks: list[Click], at: int) -> tuple[View, list[list[int]]]:
    """Return the board after `at` of the clicks, and a step for each as in `Review.steps`."""
    minefield = Minefield.new(game.size, game.minefield.layout, flag_win=False)
    shown, steps = minefield.view, []
    for number, (move, cell) in enumerate(clicks, 1):
        changed, view = minefield.play(move, cell), minefield.view
        changes = [value for it in changed for value in (it, view.cells[it])]
        steps.append([number * CLICK_TIME, minefield.mines_left, cell, 0, *changes])
        shown = view if number == at else shown
    return shown, steps
