"""What a room's event stream sends. Each event is a JSON object with some of these keys:

- `parts`: the HTML of the member's own live parts, which change only with the room itself.
- `scores`, `rows` and `order`: how the standings have changed, as `standing_rows.changes` says.
- `counts`: the words that sum up the standings.
- `board`: the shared board's `version`. If the change is to plain cells only, also their `html`,
  which suits a page that shows the version `since` or later. Any other page asks for the change.
"""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from flask import Response, current_app, get_template_attribute, request

from minesweeper.model.game import Game, Seat
from minesweeper.model.room import Member, Room, RoomState
from minesweeper.play.game.advice import NO_ADVICE
from minesweeper.play.game.redraw import Redraw
from minesweeper.play.rooms.feeds import Change
from minesweeper.rules.size import Cell
from minesweeper.web import live, visitor
from minesweeper.web.game.view import ShownGame
from minesweeper.web.rooms import room_page, standing_rows
from minesweeper.web.services import services
from minesweeper.web.words.catalogue import catalogue


def open_for_visitor(room: Room) -> Response:
    """Return the stream of a room for the current visitor, who is a member, or a 204 to poll."""
    feeds, room_id, code, page = services().feeds, room.id, room.code, _Page()

    def source(push: live.Push) -> AbstractContextManager[None]:
        page.push = push
        return feeds.following(room_id, code, page)

    return live.stream(source)


class _Page:
    """The current visitor's open page, as a `Follower` of their room."""

    push: live.Push

    def __init__(self) -> None:
        self._player, self._words = visitor.require_player(), catalogue()
        self.login_key, self.player_id = visitor.login_key(), self._player.id
        self._new_context = partial(current_app.request_context, request.environ)
        self._parts_hash: int | None = None

    def show(self, change: Change, member: Member) -> None:
        if change.before is None or _parts_key(change.before) != _parts_key(change.now):
            with self._as_in_request():
                parts = room_page.own_parts(change.now, member)
            if hash(parts) != self._parts_hash:
                self._parts_hash = hash(parts)
                self.push(_as_event({"parts": parts}))
        if self._words not in change.rendered:
            with self._as_in_request():
                change.rendered[self._words] = _as_event(_for_everyone(change))
        if event := change.rendered[self._words]:
            self.push(event)

    def end(self) -> None:
        self.push(None)

    @contextmanager
    def _as_in_request(self) -> Iterator[None]:
        """Give templates the language and the addresses of the request that opened the stream."""
        with self._new_context():
            visitor.recognise(self._player)
            yield


def _parts_key(state: RoomState) -> tuple[int, int | None]:
    return state.room.version, state.host.number if state.host else None


def _for_everyone(change: Change) -> dict[str, object]:
    """Return the changes to the standings and to any shared board."""
    now, before = change.now, change.before
    rows = standing_rows.of(now)
    event = standing_rows.changes(standing_rows.of(before) if before else None, rows)
    counts = standing_rows.counts(now)
    if before is None or counts != standing_rows.counts(before):
        event["counts"] = counts
    since = before.shared.version if before and before.shared else None
    if now.shared and now.shared.version != since:
        board: dict[str, object] = {"version": now.shared.version}
        if change.cells is not None:
            board |= {"since": since, "html": _cells(now.shared, change.cells)}
        event["board"] = board
    return event


def _cells(game: Game, cells: set[Cell]) -> str:
    """Render cells of a shared board, and its counter, as the answer to a move has them."""
    html = get_template_attribute("game/answer.html", "answer")(
        game=ShownGame(game, Seat(-1, None), NO_ADVICE),
        redraw=Redraw(cells, result=False, advice=False),
        whole=False,
        awaited=False,
        said="",
        problem=None,
        offers=None,
    )
    return str(html)


def _as_event(fields: dict[str, object]) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")) if fields else ""
