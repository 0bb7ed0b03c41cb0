"""A game as JSON, for programs."""

from flask import Response, jsonify

from minesweeper.messages import Message
from minesweeper.model.game import Game, Seat
from minesweeper.play.game.advice import NO_ADVICE
from minesweeper.web.game.view import ShownGame
from minesweeper.web.words.catalogue import say


def answer(game: Game, seat: Seat, problem: Message | str | None = None) -> Response:
    """Answer with what the page would show of a game at `seat`, and why any move was not made."""
    shown = ShownGame(game, seat, NO_ADVICE)
    size = shown.view.size
    response = jsonify(
        id=shown.id,
        status=shown.status,
        width=size.width,
        height=size.height,
        mines=size.mines,
        cells=shown.view.named_rows(),
        start=None if shown.start is None else size.locate(shown.start),
        wait=max(seat.waits_until - shown.now, 0) / 1000,
        problem=say(problem) if problem else None,
    )
    response.vary.add("Accept")
    return response
