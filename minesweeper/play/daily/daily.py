"""The daily challenge: one no-guess board per level and day, and one ranked try at it."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from minesweeper.errors import NotFoundError, RefusedError
from minesweeper.messages import Message
from minesweeper.model.daily import Day, Entry, Forfeit
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.play import nicknames
from minesweeper.play.daily import days
from minesweeper.play.game import forfeits, games
from minesweeper.play.game.solver_tasks import board_with_start
from minesweeper.play.game.update import GameUpdate
from minesweeper.rules import modes
from minesweeper.rules.layout import BoardWithStart
from minesweeper.rules.logic import Logic
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.options import Options
from minesweeper.rules.size import LEVELS
from minesweeper.runtime import clock
from minesweeper.store import Database, Transaction, daily, players

RANKING_LENGTH = 20


@dataclass(frozen=True)
class Standing:
    """The ranking of one daily board, the viewer's own try at it, and counts of the others."""

    level: str
    ranking: list[Entry]
    own: Entry | None
    own_place: int | None
    # Why the player's try does not count, or would not if it ended now.
    forfeit: Forfeit | None
    playing: int  # How many tries are unfinished.
    lost: int

    @property
    def at_stake(self) -> bool:
        """Whether the player has a try under way that can still count."""
        return self.own is not None and not self.own.over and not self.forfeit


class WeekLine(NamedTuple):
    """One player's row in the week's table: how many boards they ranked on, and their points."""

    player_id: str
    nickname: str
    boards: int
    points: int


@dataclass(frozen=True)
class Overview:
    """All that the page of one day shows. `earlier` and `later` are the days that it links to."""

    day: date
    logic: Logic
    ends_at: int
    is_today: bool
    standings: list[Standing]
    earlier: date | None
    later: date | None
    streak: int
    week: list[WeekLine]


def channel(day: date) -> str:
    """Return the name of the channel that is notified when a day's tries or rankings change."""
    return f"daily {day}"


def overview(db: Database, player: Player | None, day: date, today: Day) -> Overview:
    """Return a day's rankings, the week's table, and the player's own tries and streak.

    Generates today's boards if they are missing. Raises `NotFoundError` for another day with none.
    """
    stored, boards = _boards(db, day, today)
    with db.read() as tx:
        standings = [_standing(tx, player, day, boards[level]) for level in LEVELS]
        earlier, later = daily.days_around(tx, day)
        streak = days.streak(daily.days_won(tx, player.id), today.day) if player else 0
        week = _week(tx, day)
    if day < today.day:
        later = later or today.day
    is_today = day == today.day
    return Overview(
        day, stored.logic, stored.ends_at, is_today, standings, earlier, later, streak, week
    )


def start(db: Database, player: Player, day: date, level: str, today: Day) -> str | None:
    """Begin a player's one ranked try at a daily board, or find it again, and return its game's id.

    A new try becomes their current game, with its start cell open. Returns None if the day is over,
    unless they have an unfinished try from it. Raises `NotFoundError` if the day has no boards.
    """
    stored, boards = _boards(db, day, today)
    with db.write() as tx:
        games.lock_player(tx, player)
        is_over = day != today.day or clock.now() >= today.ends_at
        if begun := daily.find_entry(tx, player.id, day, level):
            return None if begun.over and is_over else begun.game_id
        if is_over:
            return None
        game = _new_game(player, modes.DAILY, boards[level], stored.logic)
        game.day, game.seats[0].unseen = day, True
        daily.add_entry(tx, player.id, day, level, game.id)
        return _store_opened(tx, player, game)


def practise(db: Database, player: Player, day: date, level: str, today: Day) -> str:
    """Start an unranked current game on a past day's board, start cell open, and return its id.

    The day's best time is the one to beat. Raises `RefusedError` for today, and `NotFoundError` for
    a day that has no boards.
    """
    stored, boards = _boards(db, day, today)
    game = _new_game(player, modes.REPEAT, boards[level], stored.logic)
    if day >= today.day:
        raise RefusedError(Message("A daily board can be practised once its day is over."))
    with db.write() as tx:
        if leaders := daily.ranking(tx, day, level, limit=1):
            game.time_to_beat = leaders[0].clock
        return _store_opened(tx, player, game)


def enter_ranking(db: Database, player: Player, day: date, level: str, nickname: str) -> None:
    """Put a player's win into a daily board's ranking under a nickname, or rename it there.

    A nickname belongs to one player for a week, so all their entries in that week are renamed.
    Raises `RefusedError` if the try may not be ranked, and `NicknameError` for a bad or taken name.
    """
    nickname = nicknames.clean(nickname)
    with db.write() as tx:
        games.lock_player(tx, player)
        own = daily.find_entry(tx, player.id, day, level)
        if own and own.forfeit:
            raise RefusedError(Message("This try does not count, so it cannot enter the ranking."))
        if own is None or not own.counts_as_win:
            raise RefusedError(Message("Only a winner of this daily board can enter its ranking."))
        if own.removed:
            raise RefusedError(Message("The host has removed this entry from the ranking."))
        holders = daily.lock_name(tx, nicknames.key(nickname), week := days.week_of(day))
        if holders and player.id not in holders:
            raise nicknames.NicknameError(nicknames.TAKEN)
        players.change(tx, player.id, nickname=nickname)
        daily.rank(tx, player.id, day, level, own.clock)
        daily.rename(tx, player.id, week, nickname, nicknames.key(nickname))


def remove_from_ranking(db: Database, day: date, level: str, nickname: str) -> int:
    """Take a nickname's entries out of one board's ranking for good, and return how many."""
    with db.write() as tx:
        return daily.unrank(tx, day, level, nickname)


def own_entry(db: Database, player: Player, game: Game) -> Entry | None:
    """Return the player's own try at the daily board of `game`, which may be anyone's, or None."""
    if game.day is None:
        return None
    with db.read() as tx:
        return daily.find_entry(tx, player.id, game.day, game.size.level)


def tried_levels(db: Database, player: Player, day: date) -> set[str]:
    """Return the levels at which the player has begun a try on a day."""
    with db.read() as tx:
        return {level for level in LEVELS if daily.find_entry(tx, player.id, day, level)}


def next_level(db: Database, player: Player, day: date, spent: Container[str]) -> str | None:
    """Return the easiest level that the player can still play on a day, or None.

    That is one with an unfinished try, or with none unless the level is `spent`.
    """
    with db.read() as tx:
        tries = {level: daily.find_entry(tx, player.id, day, level) for level in LEVELS}
    left = (level for level, it in tries.items() if not (it.over if it else level in spent))
    return next(left, None)


def _new_game(player: Player, mode: modes.Mode, board: BoardWithStart, logic: Logic) -> Game:
    minefield = Minefield.new(
        board.layout.size, board.layout, flag_win=False, no_guess=True, logic=logic
    )
    game = games.new_game(player, mode, minefield)
    game.start = board.start
    return game


def _store_opened(tx: Transaction, player: Player, game: Game) -> str:
    games.make_current(tx, player, game)
    update = GameUpdate(game, games.seat_of(game, player))
    update.open_start(update.now)
    update.save(tx)
    return game.id


def _boards(db: Database, day: date, today: Day) -> tuple[Day, dict[str, BoardWithStart]]:
    """Return a day as stored, and its boards by level. Today's first request makes them."""
    with db.read() as tx:
        stored, boards = daily.find_day(tx, day), daily.boards_of(tx, day)
    if stored and boards and day <= today.day:
        return stored, boards
    if day != today.day:
        raise NotFoundError(Message("This server has no daily boards for %(day)s.", day=day))
    drawn = {
        level: board_with_start(Options(size=it, no_guess=True, logic=today.logic))
        for level, it in LEVELS.items()
    }
    with db.write() as tx:
        daily.add_boards(tx, today, drawn)
        return daily.find_day(tx, day) or today, daily.boards_of(tx, day)


def _standing(tx: Transaction, player: Player | None, day: date, board: BoardWithStart) -> Standing:
    level = board.layout.size.level
    own = daily.find_entry(tx, player.id, day, level) if player else None
    place = daily.place(tx, day, level, own) if own and own.ranked_time is not None else None
    forfeit = Forfeit(own.forfeit) if own and own.forfeit else None
    if own and not own.over:
        forfeit = forfeits.forfeit_of(tx, own.player_id, day, board.layout, own.game_id)
    counts = [daily.count(tx, day, level, status) for status in (Status.PLAYING, Status.LOST)]
    return Standing(
        level, daily.ranking(tx, day, level, RANKING_LENGTH), own, place, forfeit, *counts
    )


def _week(tx: Transaction, day: date) -> list[WeekLine]:
    """Return the table of a day's week. A first place earns 20 points, and a twentieth 1."""
    points, boards, names = Counter[str](), Counter[str](), {}
    for each in days.week_of(day):
        for level in LEVELS:
            leaders = daily.leaders(tx, each, level, RANKING_LENGTH)
            for at, (player_id, nickname) in enumerate(leaders):
                points[player_id] += RANKING_LENGTH - at
                boards[player_id] += 1
                names[player_id] = nickname
    return [
        WeekLine(it, names[it], boards[it], total)
        for it, total in points.most_common(RANKING_LENGTH)
    ]
