"""The daily challenge: one no-guess board per level and UTC day, and one ranked try at it."""

import unicodedata
from dataclasses import dataclass
from datetime import date, timedelta
from random import SystemRandom

from minesweeper import solver
from minesweeper.model.daily import DailyBoard, Entry
from minesweeper.model.player import Player
from minesweeper.play import clock, games
from minesweeper.play.errors import NotFoundError, RefusedError
from minesweeper.play.turn import play_one
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, Size
from minesweeper.store import Database, Transaction, daily, players
from minesweeper.store.games import Origin, SavedGame

RANKING_LENGTH = 20
NICKNAME_LENGTH = 24
# Invisible, but part of how Persian, Indic scripts and emoji are spelt.
JOINERS = "\u200c\u200d"


class NicknameError(ValueError):
    """The message says what a nickname may be."""


@dataclass(frozen=True)
class Standing:
    level: str
    ranking: list[Entry]
    own: Entry | None
    own_place: int | None


@dataclass(frozen=True)
class Day:
    day: date
    is_today: bool
    standings: list[Standing]
    earlier: date | None
    later: date | None
    streak: int


def overview(db: Database, player: Player | None, day: date) -> Day:
    today = clock.today()
    _boards(db, day)
    with db.read() as tx:
        standings = [_standing(tx, player, day, level) for level in LEVELS]
        earlier, later = daily.days_around(tx, day)
        streak = _streak(daily.days_won(tx, player.id), today) if player else 0
    if day < today:
        later = later or today
    return Day(day, day == today, standings, earlier, later, streak)


def start(db: Database, player: Player, day: date, level: str) -> str:
    """Begin today's ranked try or go back to it, or practise a past day. Returns the game's id."""
    board = _boards(db, day)[level]
    ranked = day == clock.today()
    game = Minefield.new(board.layout.size, board.layout, flag_win=False)
    saved = games.new_game(player, Origin.DAILY if ranked else Origin.REPEAT, game, no_guess=True)
    saved.start = board.start
    with db.write() as tx:
        if ranked:
            players.lock(tx, player.id)
            if begun := daily.find_try(tx, player.id, day, level):
                return begun.game_id
            saved.day = day
        elif leaders := daily.ranking(tx, day, level, limit=1):
            saved.time_to_beat = leaders[0].clock
        games.make_current(tx, player, saved)
        if ranked:
            daily.add_try(tx, player.id, day, level, saved.id)
        play_one(tx, saved, Move.REVEAL, board.start)
    return saved.id


def enter_ranking(db: Database, player: Player, day: date, level: str, nickname: str) -> None:
    nickname = clean_nickname(nickname)
    with db.write() as tx:
        own = daily.find_try(tx, player.id, day, level)
        if own is None or own.status != Status.WON:
            raise RefusedError("Only a winner of this daily board can enter its ranking.")
        if own.removed:
            raise RefusedError("The host has removed this entry from the ranking.")
        players.change(tx, player.id, nickname=nickname)
        daily.rank(tx, player.id, day, level, nickname, own.clock)


def remove_from_ranking(db: Database, day: date, level: str, nickname: str) -> int:
    with db.write() as tx:
        return daily.unrank(tx, day, level, nickname)


def own_try(db: Database, player: Player, saved: SavedGame) -> Entry | None:
    """The player's ranked try at the board of a daily game, which may be someone else's."""
    if saved.day is None:
        return None
    with db.read() as tx:
        return daily.find_try(tx, player.id, saved.day, saved.size.level)


def clean_nickname(text: str) -> str:
    nickname = " ".join(unicodedata.normalize("NFC", text).split())
    if not 1 <= len(nickname) <= NICKNAME_LENGTH:
        raise NicknameError(f"A nickname has 1 to {NICKNAME_LENGTH} characters.")
    kinds = {unicodedata.category(char) for char in nickname if char not in JOINERS}
    if kinds & {"Cc", "Cf", "Cs"} or not any(kind[0] in "LNPS" for kind in kinds):
        raise NicknameError("A nickname is made of visible characters.")
    return nickname


def _boards(db: Database, day: date) -> dict[str, DailyBoard]:
    """A day's boards. Today's are drawn by whichever process is asked first."""
    with db.read() as tx:
        boards = daily.boards_of(tx, day)
    today = clock.today()
    if boards and day <= today:
        return boards
    if day != today:
        raise NotFoundError(f"This server has no daily boards for {day.isoformat()}.")
    drawn = {level: _draw(size) for level, size in LEVELS.items()}
    with db.write() as tx:
        for level, board in drawn.items():
            daily.add_board(tx, day, level, board)
        return daily.boards_of(tx, day)


def _draw(size: Size) -> DailyBoard:
    rng = SystemRandom()
    start = size.cell(rng.randrange(2, size.height - 2), rng.randrange(2, size.width - 2))
    while True:
        layout = solver.no_guess_layout(size, start, rng)
        # The opening is made for the player, so it must leave them something to do.
        trial = Minefield.new(size, layout)
        trial.play(Move.REVEAL, start)
        if not trial.over:
            return DailyBoard(layout, start)


def _standing(tx: Transaction, player: Player | None, day: date, level: str) -> Standing:
    own = daily.find_try(tx, player.id, day, level) if player else None
    place = daily.place(tx, day, level, own) if own and own.ranked_time is not None else None
    return Standing(level, daily.ranking(tx, day, level, RANKING_LENGTH), own, place)


def _streak(days_won: set[date], today: date) -> int:
    """Days in a row with a win. Today does not break it before it is over."""
    last = today if today in days_won else today - timedelta(days=1)
    streak = 0
    while last - timedelta(days=streak) in days_won:
        streak += 1
    return streak
