"""Starting and ending a room's rounds. Each function that changes a room needs it locked."""

from minesweeper.errors import RefusedError
from minesweeper.messages import Message
from minesweeper.model.game import Game, Seat, Team
from minesweeper.model.player import Player
from minesweeper.model.room import Ending, Member, Role, Room, Round, Standing
from minesweeper.play.game.games import new_game
from minesweeper.play.game.update import GameUpdate
from minesweeper.play.rooms import bot_games, pairing, standings
from minesweeper.rules import modes
from minesweeper.rules.layout import BoardWithStart
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.runtime import clock
from minesweeper.runtime.tokens import new_token
from minesweeper.store import Transaction, games, rooms

COUNTDOWN = 3000
# After the first finish the others get this long, or as long again as it took if that is more.
SHORTEST_GRACE = 60_000
# Players who leave keep their seats, for the replay.
MOST_SEATS = 36


def start(
    tx: Transaction,
    room: Room,
    board: BoardWithStart,
    plans: bot_games.Plans,
    starts_at: int | None = None,
) -> None:
    """Start the room's next round on a board, and store its games and the members' places in them.

    Each racer gets an unopened game with a countdown to `starts_at`, or else of 3 s. In co-op all
    share one, its start opened. A bot races only if `plans`, from `bot_games.plan`, has its moves.
    """
    round_ = room.round = Round(new_token(), next_number(room), room.options)
    if round_.options.is_race:
        starts_at = starts_at or clock.steady() + COUNTDOWN
        if round_.options.is_match:
            round_.closes_at = starts_at + pairing.TIME_LIMITS[round_.options.size.level]
        elif minutes := round_.options.time_limit:
            round_.closes_at = starts_at + minutes * clock.MINUTE
        for member in (it for it in room.players if not it.bot or it.number in plans):
            game = add_racer(tx, round_, member, board, starts_at)
            if member.bot:
                bot_games.store_plan(tx, game, plans[member.number])
    else:
        game = _new_game(round_, board, room.players)
        game.team, round_.game_id = Team(), game.id
        games.add(tx, game)
        update = GameUpdate(game, game.seats[0])
        update.open_start(update.now)
        update.save(tx)
    rooms.save_members(tx, room, room.players)


def add_racer(
    tx: Transaction, round_: Round, member: Member, board: BoardWithStart, starts_at: int
) -> Game:
    """Store and return a member's unopened game in a race. The caller saves the member."""
    game = _new_game(round_, board, [member])
    game.seats[0].waits_until, game.bot = starts_at, member.bot
    games.add(tx, game)
    return game


def next_number(room: Room) -> int:
    """Return the number that the room's next round will have, counting from 1."""
    return room.round.number + 1 if room.round else 1


def shared_game(tx: Transaction, room: Room, *, lock: bool = False) -> Game | None:
    """Return the game of the room's co-op round, or None unless one is under way."""
    game_id = room.open_round and room.open_round.game_id
    return games.find_any(tx, game_id, lock=lock) if game_id else None


def update_seat(tx: Transaction, room: Room, member: Member) -> None:
    """Store a member's nickname, and whether they still play, in their game of the open round.

    A player who has no seat (a place at a game) gets one at a co-op board under way. Raises
    `RefusedError` if that has none left.
    """
    plays = member.role is Role.PLAYER
    if member.game_id:
        if game := games.find_any(tx, member.game_id, lock=True):
            seat = game.seats[member.seat]
            seat.vacated, seat.nickname = not plays, member.nickname or None
            games.save_seat(tx, game, seat)
            if game.bot and not plays:
                bot_games.finish(tx, game, max(clock.steady(), seat.waits_until))
    elif plays and (game := shared_game(tx, room, lock=True)) and not game.over:
        if len(game.seats) >= MOST_SEATS:
            raise RefusedError(Message("This board has no seat left. Try again at the next round."))
        member.game_id, member.seat = game.id, len(game.seats)
        games.add_seat(tx, game, Seat(member.seat, member.player_id, nickname=member.nickname))


def is_due(room: Room, lines: list[Standing]) -> bool:
    """Return whether a win has brought the open round's closing time forward, or it should end.

    It should end once that time has passed, or once it has begun and none of the room's players is
    still playing or is present and yet to start. False if no round is under way.
    """
    round_ = room.open_round
    if round_ is None:
        return False
    return _closing_time(round_, lines) != round_.closes_at or _is_over(room, round_, lines)


def settle(tx: Transaction, room: Room) -> None:
    """Update the open round's closing time, and end it if that has passed or all are done."""
    if round_ := room.open_round:
        lines = standings.of(tx, room, shared_game(tx, room))
        round_.closes_at = _closing_time(round_, lines)
        if _is_over(room, round_, lines):
            end(tx, room, bots_play_on=True)


def end(tx: Transaction, room: Room, at: int | None = None, *, bots_play_on: bool = False) -> None:
    """End any round under way: unfinished games are lost, and points and results are recorded.

    The clocks stop at `at`, or else now, but no later than the round's closing time. Games that
    were never opened, or whose players are all deleted, are removed. The caller saves the room.
    With `bots_play_on`, bots get the results that they would have had by the closing time.
    """
    round_ = room.open_round
    if round_ is None:
        return
    at = min(it for it in (at, round_.closes_at, clock.steady()) if it is not None)
    played = games.lock_round(tx, round_.id)
    for game in played:
        if game.bot:
            bot_games.finish(tx, game, round_.closes_at if bots_play_on else at)
        elif game.status is Status.PLAYING:
            update = GameUpdate(game, game.seats[0])
            update.stop(at)
            update.save(tx)
    shared = played[0] if round_.game_id and played else None
    # Only now are the standings final: no move is under way, and time is up for every game.
    lines = [it for it in standings.of(tx, room, shared) if it.status]
    games.remove(tx, [game.id for game in played if not _is_worth_keeping(game)])
    replays = {game.id: game.result.replay for game in played if game.result}
    members = {it.number: it for it in room.members}
    for line in lines:
        member = members[line.member]
        member.points += line.points
        replay = replays.get(member.game_id or "") if member.nickname else None
        round_.results.append(line._replace(replay=replay))
    for member in room.members:
        member.game_id = None
    rooms.save_members(tx, room, room.members)
    round_.over = True


def _is_worth_keeping(game: Game) -> bool:
    """Whether it was opened, and is a bot's or has a player who has not been deleted."""
    has_player = any(seat.player_id for seat in game.seats)
    return game.status is not Status.READY and bool(game.bot or has_player)


def _closing_time(round_: Round, lines: list[Standing]) -> int | None:
    """Return when the round closes: as it is set to, or sooner if its first finish is to end it."""
    # A bot that has finished is not kept waiting, so its finish hurries nobody.
    times = [it.clock for it in lines if it.status == Status.WON and not it.bot]
    if not times or round_.options.ending is not Ending.FIRST_FINISH:
        return round_.closes_at
    after_grace = clock.steady() + max(SHORTEST_GRACE, min(times))
    return min(after_grace, round_.closes_at or after_grace)


def _is_over(room: Room, round_: Round, lines: list[Standing]) -> bool:
    if round_.closes_at is not None and clock.steady() >= round_.closes_at:
        return True
    now, playing = clock.now(), {it.number: it for it in room.players}
    if {it.status for it in lines if it.status} == {Status.READY}:
        return round_.options.is_match and all(it.bot for it in room.players)
    # Bots are waited for only in a race of their own, which somebody may be watching.
    if any(it.game_id and not it.bot for it in room.members):
        lines = [it for it in lines if not it.bot]
    # Nobody waits for one who has left, or for a racer who is gone and has not seen the board.
    return not any(
        it.status == Status.PLAYING
        or (it.status == Status.READY and playing[it.member].is_here(now))
        for it in lines
        if it.member in playing
    )


def _new_game(round_: Round, board: BoardWithStart, members: list[Member]) -> Game:
    """A game that is not stored yet, with a seat for each of the members."""
    options = round_.options
    minefield = Minefield.of(options.for_games, board.layout)
    game = new_game(Player(""), modes.MODES[options.mode], minefield)
    game.start, game.round_id = board.start, round_.id
    game.seats = [Seat(n, it.player_id, nickname=it.nickname) for n, it in enumerate(members)]
    for number, member in enumerate(members):
        member.game_id, member.seat = game.id, number
    return game
