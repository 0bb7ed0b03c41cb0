"""Taking what a page or a program sends to a game, and saying what its answer must hold."""

from dataclasses import dataclass
from functools import partial

from minesweeper import solver
from minesweeper.errors import (
    NO_SUCH_GAME,
    NotFoundError,
    RefusedError,
    RetryLaterError,
    TooManyError,
)
from minesweeper.messages import Message
from minesweeper.model.game import Game, Seat
from minesweeper.model.player import Player
from minesweeper.play.game import game_clock, redraw, rulings
from minesweeper.play.game.actions import ActionPlayer, Deal, RulingsNeededError
from minesweeper.play.game.batch import ACTIONS_PER_BATCH, Action, Batch
from minesweeper.play.game.rulings import Rulings
from minesweeper.play.game.solver_tasks import lay_mines
from minesweeper.play.game.update import Applied, GameUpdate
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.size import BoardError, Cell
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job, Solve
from minesweeper.runtime.workers import BUSY
from minesweeper.store import Database, Transaction, games, players, rooms

DISCONNECTED = Message(
    "This device is no longer connected to those games: the private link was replaced, or the "
    "data was deleted. A new private link connects it again."
)

# A batch may need mines, and then a worker's rulings. It needs more of those only if the game has
# changed meanwhile, or it was paused.
_MOST_RETRIES = 5


@dataclass(slots=True)
class Outcome:
    """A game after a request, and what the answer must tell the page."""

    game: Game
    seat: Seat
    player: Player
    redraw: redraw.Redraw
    applied: list[Applied]  # The events that this request added.
    at: int  # The time up to which the page has now been heard.
    problem: Message | str | None  # Why the first reveal could not be made.

    @property
    def before(self) -> int:
        """The game's version before this request."""
        return self.game.version - len(self.applied)


class _MinesNeededError(RetryLaterError):
    """The batch has a first reveal at `start`, for which no mines have been laid."""

    def __init__(self, game: Game, start: Cell) -> None:
        super().__init__(BUSY)
        self.game, self.start = game, start


def send(db: Database, key: str, game_id: str, batch: Batch, solve: Solve) -> Outcome:
    """Apply and save a batch of actions from the login `key`, and return what to answer.

    Actions apply in order, and numbered ones only once. If the batch needs mines for a first reveal
    or a worker's rulings in a fair game, they are got with no lock held, and it is applied again.

    Raises `RetryLaterError` if the solver is busy or another request has moved that reveal
    meanwhile, `TooManyError` for over 500 actions, `BoardError` for a cell off the board,
    `NotFoundError` for another's game, and `RefusedError` if the player has left its round.
    """
    if len(batch.actions) > ACTIONS_PER_BATCH:
        raise TooManyError(
            Message("Send at most %(most)s moves in one request.", most=ACTIONS_PER_BATCH)
        )
    if not batch.actions and (news := _team_news(db, key, game_id, batch)):
        return news
    deal, ruled = Deal(), Rulings()
    for _ in range(_MOST_RETRIES):
        try:
            return _apply(db, key, game_id, batch, deal, ruled)
        except _MinesNeededError as needed:
            if deal.start is not None:
                raise
            deal = _lay_mines(needed.game, needed.start, solve)
        except RulingsNeededError as needed:
            job = rulings.job(needed.game, needed.actions, auto_flag=needed.auto_flag)
            ruled.known |= solve(job)
    return _apply(db, key, game_id, batch, deal, ruled)


def look(db: Database, key: str, game_id: str) -> Game:
    """Return a room's game for the login `key`. In co-op, store that they have seen this version.

    A racer's start cell is first revealed if the countdown is over. Raises `NotFoundError` if it is
    not their game, and `RefusedError` if they have left it and it is not over.
    """
    with db.read() as tx:
        game, seat, _ = _find(tx, key, game_id, lock=False)
    if not (GameUpdate(game, seat).start_is_due or (game.team and seat.seen != game.version)):
        return game
    with db.write(durable=False) as tx:
        game, seat, _ = _find(tx, key, game_id, lock=True)
        update = GameUpdate(game, seat)
        update.open_start_if_due()
        seat.seen = game.version
        update.save(tx)
    return game


def _team_news(db: Database, key: str, game_id: str, batch: Batch) -> Outcome | None:
    """Return what a page lacks of a co-op game, with no lock or write. None for other games."""
    with db.read() as tx:
        game, seat, player = _find(tx, key, game_id, lock=False)
        if not game.team or batch.shows_board:
            return None
        changes = redraw.for_page(tx, game, seat, batch, [])
    return Outcome(game, seat, player, changes, [], game_clock.time_now(game), None)


def _apply(
    db: Database, key: str, game_id: str, batch: Batch, deal: Deal, ruled: Rulings
) -> Outcome:
    """Lock the game, play the actions that are new to it, and save it, in one transaction."""
    # A page that only reports its time loses nothing that its next report does not bring.
    with db.write(durable=bool(batch.actions)) as tx:
        game, seat, player = _find(tx, key, game_id, lock=True)
        actions = _new_actions(game, seat, player, batch)
        start = _first_reveal(game, actions)
        if start is not None and start != deal.start and not deal.problem:
            raise _MinesNeededError(game, start)
        update = GameUpdate(game, seat)
        update.open_start_if_due()
        heard_at = update.now
        if _stop_if_late(tx, update):
            update.save(tx)
        is_heard = batch.actions or batch.at is not None or (game.team and batch.shows_board)
        if not game.over and (is_heard or update.rows or seat.unseen):
            # The answer shows the board, so no later page may start the clock afresh.
            seat.unseen = False
            heard_at = ActionPlayer(
                tx, update, batch, deal, ruled, auto_flag=player.settings.auto_flag
            ).play(actions)
            if game.team and batch.shows_board:
                seat.seen = game.version
            update.save(tx)
        changes = redraw.for_page(tx, game, seat, batch, update.rows)
    return Outcome(game, seat, player, changes, update.applied, heard_at, deal.problem)


def _stop_if_late(tx: Transaction, update: GameUpdate) -> bool:
    """Stop a racer's game at its round's closing time, if that has passed. Return whether it did.

    A round that no page follows is still open then, since nobody has come to end it.
    """
    game = update.game
    if game.round_id is None or game.team or game.status is not Status.PLAYING:
        return False
    closes_at = rooms.closing_time(tx, game.round_id)
    if closes_at is None or update.now < closes_at + game.time_shift:
        return False
    update.stop(closes_at)
    return True


def _find(tx: Transaction, key: str, game_id: str, *, lock: bool) -> tuple[Game, Seat, Player]:
    """Return a game at which the login's player may move, with their seat and that player."""
    found = games.find_with_player(tx, key, game_id, lock=lock)
    if found is None:
        raise NotFoundError(
            DISCONNECTED if key and not players.find_login(tx, key) else NO_SUCH_GAME
        )
    game, seat, _ = found
    if seat.vacated and not game.over:
        raise RefusedError(Message("You are no longer playing in this round."))
    return found


def _new_actions(game: Game, seat: Seat, player: Player, batch: Batch) -> list[Action]:
    """Return the actions that have not been applied before, as the player's settings mean them."""
    for _, row, col, *_ in batch.actions:
        if not game.size.contains(row, col):
            raise BoardError(
                Message("The cell %(row)s,%(col)s is not on this board.", row=row, col=col)
            )
    page = seat.pages.get(batch.page)
    flag = Move.MARK if player.settings.question_marks and not game.team else Move.FLAG
    return [
        it._replace(kind=flag) if it.kind is Move.FLAG else it
        for it in batch.after(page.done if page else 0)
    ]


def _first_reveal(game: Game, actions: list[Action]) -> Cell | None:
    """Return the cell at which the actions would start a game that has no mines yet."""
    if game.minefield.layout:
        return None
    trial = game.minefield.copy()
    for kind, row, col, *_ in actions:
        if isinstance(kind, Move):
            cell = trial.size.cell(row, col)
            if trial.targets(kind, cell):
                return cell
            trial.play(kind, cell)
    return None


def _lay_mines(game: Game, start: Cell, solve: Solve) -> Deal:
    lay = partial(lay_mines, game.options, start)
    if not game.options.no_guess:
        return Deal(start, lay())
    try:
        return Deal(start, solve(Job(jobs.LAYOUT, game, start, lambda: lay)))
    except solver.OutOfBudgetError as error:
        return Deal(start, problem=error.message)
