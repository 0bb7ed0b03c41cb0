"""Working out the standings of a round. They give away nothing about any cell."""

from collections.abc import Iterator
from functools import lru_cache

from minesweeper.model.game import Game
from minesweeper.model.room import Member, Room, Round, Standing
from minesweeper.play.rooms import bot_games
from minesweeper.rules.layout import Layout
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import EXPLODED, FLAG, HIDDEN, QUESTION
from minesweeper.store import Transaction, rooms

POINTS = 10, 8, 6, 5, 4, 3, 2
POINTS_FOR_PLAYING = 1


def of(tx: Transaction, room: Room, shared: Game | None) -> list[Standing]:
    """Return a line for each member in the round under way, and then for the room's other players.

    Racers are listed best first. Whoever has done something in the round keeps their line, even
    after leaving it. `shared` is the round's game in co-op.
    """
    round_, ranked = room.open_round, []
    seated = [it for it in room.members if it.game_id]
    if shared:
        ranked = _coop(shared, seated)
    elif round_ and round_.options.is_race and seated:
        ranked = list(_race(tx, round_, seated))
    playing = {it.number for it in room.players}
    ranked = [it for it in ranked if it.member in playing or it.place or it.cells or it.hits]
    waiting = (it for it in room.players if not it.game_id)
    return ranked + [Standing(it.number, it.nickname, "", bot=it.bot) for it in waiting]


def _race(tx: Transaction, round_: Round, racers: list[Member]) -> Iterator[Standing]:
    """Yield the racers' lines, best first. Those who have made no move get no place or points.

    In a match everyone has a place, and whoever has left without finishing comes last.
    """
    found = {game_id: rest for game_id, *rest in rooms.racers(tx, round_.id)}
    if not (board := rooms.board_of(tx, round_.id)):
        return
    counts, start = board
    layout = Layout(round_.options.size, counts)
    given = _opened_by_start(layout, start)
    lines = []
    for member in (it for it in racers if it.game_id in found):
        status, clock, cells = found[member.game_id]
        if member.bot and status == Status.READY:
            status, clock, cells = bot_games.now(tx, member.game_id or "") or (status, clock, cells)
        won, moved, hits = status == Status.WON, _opened(cells) > given, cells.count(EXPLODED)
        # The start is opened for everyone, so it is no progress by itself.
        solved, total = three_bv(layout, cells) if moved else (0, 1)
        # Only blind clicking uses up several lives, and that must not rank above real play.
        out = hits >= round_.options.lives > 1
        order = (0, clock) if won else (1 + out + 2 * (not moved), -solved)
        if round_.options.is_match and not (won or member.is_in):
            order = (5, 0)
        done = 100 * solved // total
        line = Standing(member.number, member.nickname, status, done, clock if won else 0, hits)
        lines.append((order, moved or round_.options.is_match, line._replace(bot=member.bot)))
    lines.sort(key=lambda it: it[0])
    places: dict[tuple[int, int], int] = {}
    for at, (order, is_placed, line) in enumerate(lines, 1):
        place = places.setdefault(order, at)
        points = POINTS[place - 1] if place <= len(POINTS) else POINTS_FOR_PLAYING
        yield line._replace(place=place, points=points) if is_placed else line


def _opened(cells: bytes | bytearray) -> int:
    return len(cells.translate(None, bytes([HIDDEN, FLAG, QUESTION, EXPLODED])))


@lru_cache(maxsize=32)
def _opened_by_start(layout: Layout, start: Cell) -> int:
    """Count the cells that the start opens. It is cached, since a large opening takes 9 ms."""
    return len(Minefield.new(layout.size, layout).play(Move.REVEAL, start))


def _coop(game: Game, members: list[Member]) -> list[Standing]:
    assert game.team is not None
    cells = [game.team.opened.get(it.seat, 0) for it in members]
    status, time = game.status.value, game.clock if game.over else 0
    lines = []
    for it, opened, share in zip(members, cells, _shares(cells), strict=True):
        hits = sum(seat == it.seat for seat, _ in game.team.hits)
        lines.append(Standing(it.number, it.nickname, status, share, time, hits, it.seat, opened))
    # The list is also the key to the players' colours, so its order is fixed during play.
    return sorted(lines, key=lambda it: -it.cells) if game.over else lines


def _shares(counts: list[int]) -> list[int]:
    """Return whole percentages that add up to 100, rounding up those with the largest remainders.

    >>> _shares([1, 1, 1, 0]), _shares([0, 0])
    ([34, 33, 33, 0], [0, 0])
    """
    total = sum(counts)
    if not total:
        return counts
    shares = [100 * it // total for it in counts]
    by_loss = sorted(range(len(counts)), key=lambda n: -(100 * counts[n] % total))
    for n in by_loss[: 100 - sum(shares)]:
        shares[n] += 1
    return shares
