"""Challenging friends to a finished game's board, with a link that does not show it."""

import math
from contextlib import suppress
from dataclasses import dataclass

from minesweeper.errors import NO_SUCH_GAME, NotFoundError, RefusedError
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.play import nicknames
from minesweeper.play.game import games, practice, secrecy
from minesweeper.rules import modes
from minesweeper.rules.minefield import Status
from minesweeper.runtime.tokens import new_token
from minesweeper.store import Database, Transaction, challenges, players
from minesweeper.store import games as stored_games
from minesweeper.store.challenges import Attempt

MOST_ATTEMPTS = 500
MOST_LISTED = 10


@dataclass(frozen=True)
class Challenge:
    """A challenge's board and everyone's tries at it. `own` is the try of the player who asks."""

    first: Game  # The challenger's, or if they have deleted it the oldest that is left.
    attempts: list[Attempt]  # The best first.
    own: Attempt | None


def make(db: Database, player: Player, game_id: str) -> str:
    """Make a player's finished game a challenge, unless it is in one, and return the token.

    Raises `RefusedError` if its board is still secret, or its kind of game cannot be a challenge.
    """
    game = games.find(db, player, game_id)
    secrecy.check_layout_is_public(db, game)
    if game.mode.in_round:
        raise RefusedError(Message("A room’s game cannot be a challenge. Play its board first."))
    if not game.mode.may_set_challenge:
        raise RefusedError(Message("An imported game cannot be a challenge. Play its board first."))
    with db.write() as tx:
        locked = stored_games.find(tx, player.id, game_id, lock=True)
        if locked is None:
            raise NotFoundError(NO_SUCH_GAME)
        if locked.challenge:
            return locked.challenge
        challenges.name(tx, game_id, token := new_token(), player.nickname)
    return token


def channel(token: str) -> str:
    """Return the name of the notification channel for a challenge's results."""
    return f"challenge {token}"


def read(db: Database, player: Player | None, token: str) -> Challenge:
    """Return the challenge with this token as a player sees it, or raise `NotFoundError`."""
    with db.read() as tx:
        return _read(tx, player, token)


def latest(db: Database, player: Player) -> dict[str, Challenge]:
    """Return by token the last ten challenges that a player set or took up, the latest first."""
    found = {}
    with db.read() as tx:
        for token in challenges.tokens_of(tx, player.id, MOST_LISTED):
            # Another of their devices may be deleting their data just now.
            with suppress(NotFoundError):
                found[token] = _read(tx, player, token)
    return found


def take_up(db: Database, player: Player, token: str, nickname: str) -> Attempt | Game:
    """Store and return the player's one game in a challenge as their current one, under a nickname.

    If they already have a try, it is renamed in the store and its `Attempt` returned instead.
    Raises `NicknameError` for a bad or taken name, `NotFoundError` for an unknown token, and
    `RefusedError` if the challenge is full.
    """
    nickname, first = nicknames.clean(nickname), read(db, player, token).first
    game = practice.against(db, player, modes.CHALLENGE, first)
    game.challenge, game.seats[0].nickname = token, nickname
    with db.write() as tx:
        games.lock_player(tx, player)
        challenges.lock(tx, token)  # So that two cannot take one name at once.
        now = _read(tx, player, token)
        nicknames.check_free(nickname, (it.nickname or "" for it in now.attempts if it != now.own))
        players.change(tx, player.id, nickname=nickname)
        if now.own:
            challenges.name(tx, now.own.game_id, token, nickname)
            return now.own
        if len(now.attempts) >= MOST_ATTEMPTS:
            raise RefusedError(Message("A challenge takes %(most)s players.", most=MOST_ATTEMPTS))
        games.make_current(tx, player, game)
    return game


def _read(tx: Transaction, player: Player | None, token: str) -> Challenge:
    attempts = challenges.attempts(tx, token)
    first = stored_games.find_any(tx, attempts[0].game_id) if attempts else None
    if first is None:
        raise NotFoundError(Message("There is no such challenge. Its player may have deleted it."))
    attempts = _first_tries(attempts)
    own = next((it for it in attempts if player and it.player_id == player.id), None)
    return Challenge(first, sorted(attempts, key=_order), own)


def _first_tries(attempts: list[Attempt]) -> list[Attempt]:
    """Keep one try for each player. Of linked devices' tries, the one that ended first counts."""
    first: dict[str, Attempt] = {}
    for attempt in sorted(attempts, key=lambda it: it.finished_at or math.inf):
        first.setdefault(attempt.player_id, attempt)
    return [it for it in attempts if first[it.player_id] is it]


def _order(attempt: Attempt) -> tuple[int, int]:
    """Sort wins first, then assisted or paused wins, losses by progress, and unfinished games."""
    if attempt.status == Status.WON:
        return int(attempt.assisted or bool(attempt.was_paused)), attempt.clock
    return (2, -(attempt.solved or 0)) if attempt.replay else (3, 0)
