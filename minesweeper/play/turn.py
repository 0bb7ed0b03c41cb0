"""Adding events to a stored game: its log, its snapshot and its player's records together."""

from minesweeper.play import clock, records
from minesweeper.play.errors import TooManyError
from minesweeper.rules.attempt import Control, Event
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.size import Cell
from minesweeper.store import Transaction, games, log
from minesweeper.store.games import Origin, SavedGame

MOVES_PER_GAME = 50_000


def play_one(tx: Transaction, saved: SavedGame, kind: Move | Control, cell: Cell = 0) -> None:
    """Add one event to a locked game, on the server's own account."""
    turn = Turn(saved)
    turn.add(kind, cell)
    if turn.entries:
        turn.save(tx)


class Turn:
    """The events that one transaction adds to a locked game."""

    def __init__(self, saved: SavedGame) -> None:
        self.saved = saved
        self.now = clock.now()
        self.status_before = saved.game.status
        self.entries: list[log.Entry] = []
        self.applied: list[tuple[Event, list[Cell]]] = []

    def add(self, kind: Move | Control, cell: Cell = 0) -> None:
        saved, attempt = self.saved, self.saved.attempt
        ranked = saved.origin is Origin.DAILY
        if not attempt.admits(kind) or (ranked and isinstance(kind, Control)):
            return
        if attempt.version >= MOVES_PER_GAME and isinstance(kind, Move):
            raise TooManyError(f"A game holds at most {MOVES_PER_GAME:,} moves. Start a new one.")
        if attempt.version >= MOVES_PER_GAME and kind is not Control.RESUME:
            return
        had_help = attempt.odds or attempt.hint_step > 0
        event = Event(self.now, kind, cell)
        changed = attempt.apply(event)
        # A pause, the odds and a hint that goes away each change more than the cells played.
        everything = (had_help and changed) if isinstance(kind, Move) else kind is not Control.HINT
        self.entries.append(log.Entry(attempt.version, event, None if everything else changed))
        self.applied.append((event, changed))

    def save(self, tx: Transaction) -> None:
        saved = self.saved
        status_changed = saved.game.status is not self.status_before
        if status_changed and self.status_before is Status.READY:
            records.note_start(tx, saved, self.now)
        if status_changed and saved.game.over:
            records.note_result(tx, saved, self.now)
        games.save(tx, saved, status_changed=status_changed)
        log.append(tx, saved.id, self.entries)
