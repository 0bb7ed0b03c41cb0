"""Games on the layout of another: from its start, or from one of its moves."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import filterfalse
from operator import attrgetter

from minesweeper.errors import RefusedError
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.model.ghost import Ghost
from minesweeper.model.player import Player
from minesweeper.play.game import events, games, secrecy
from minesweeper.rules import modes
from minesweeper.rules.events import MOVES_PER_GAME, Control, Event
from minesweeper.rules.minefield import NEXT_MARK, Minefield, Move, Status
from minesweeper.rules.modes import Mode
from minesweeper.rules.size import Cell
from minesweeper.rules.view import EXPLODED
from minesweeper.store import Database, log

# A take-back copies a longer log without its idle moves, which leaves room to play on.
LONGEST_COPY = 5000


def repeat(db: Database, player: Player, original: Game, ghost: Ghost | None = None) -> Game:
    """Store and return a new current game on another's layout, start cell and time to beat.

    It races against `ghost`, or else against one that this player failed to beat in the original.
    Raises `RefusedError` while the layout is secret, which a pasted or uploaded one never is.
    """
    if not original.mode.is_players_own:
        secrecy.check_layout_is_public(db, original)
    game = against(db, player, _own_mode(player, original) or modes.REPEAT, original)
    game.ghost = ghost
    if not ghost and original.player_id == player.id and trails_its_ghost(original):
        game.ghost = original.ghost
        game.time_to_beat, game.beats_assisted = original.time_to_beat, original.beats_assisted
    with db.write() as tx:
        games.make_current(tx, player, game)
    return game


def against(db: Database, player: Player, mode: Mode, original: Game) -> Game:
    """Return an unstored game with one life, on another's layout and with its start cell.

    The time to beat is the original's time if it was won, and otherwise its own time to beat.
    """
    game = _on_same_layout(player, mode, original)
    game.start = games.start_cell(db, original)
    game.time_to_beat, game.beats_assisted = original.time_to_beat, original.beats_assisted
    if original.status is Status.WON:
        game.time_to_beat, game.beats_assisted = original.clock, original.assisted
    return game


def take_back(db: Database, player: Player, lost: Game) -> Game:
    """Store and return a new current, assisted game from just before a game's losing move.

    Its clock is as it was then. Raises `RefusedError` if the game was not lost, was in a room, is
    still secret or is too long.
    """
    if lost.status is not Status.LOST or lost.mode.in_round:
        raise RefusedError(Message("Only the move that lost a game can be taken back."))
    secrecy.check_layout_is_public(db, lost)
    with db.read() as tx:
        *copied, fatal = log.read(tx, lost.id)
    return _go_on(db, player, lost, copied, fatal.clock, lost.ghost)


def play_from(db: Database, player: Player, original: Game, moves: int) -> Game:
    """Store and return a new current, assisted game from after `moves` moves of anyone's game.

    It has one life, and flags on any mines hit so far. Raises `RefusedError` if the original is
    unfinished, secret or too long, or was over by that move.
    """
    secrecy.check_layout_is_public(db, original)
    with db.read() as tx:
        made = [event for event in log.read(tx, original.id) if isinstance(event.kind, Move)]
    if moves >= len(made):
        raise RefusedError(Message("The game was over by then. Go back a move."))
    copied = _alone(original.minefield.untouched(), made[:moves])
    return _go_on(db, player, original, copied, made[moves - 1].clock)


def _go_on(
    db: Database,
    player: Player,
    original: Game,
    copied: list[Event],
    at: int,
    ghost: Ghost | None = None,
) -> Game:
    """Start a game from some events of another, with its clock reading `at`."""
    if len(copied) > LONGEST_COPY:
        copied = essential(original.minefield.untouched(), copied)
    game = _on_same_layout(player, _own_mode(player, original) or modes.TAKE_BACK, original)
    game.ghost = ghost
    game.minefield.tested_flags = original.minefield.untouched().tested_flags
    copied.append(Event(game.stopwatch.latest, at, 0, Control.TAKE_BACK))
    for event in copied:
        events.apply(game, event)
    game.forced_guesses = tuple(filterfalse(game.minefield.covers, original.forced_guesses))
    # It can be over if all that kept its flags from winning was one of the marks left out.
    if game.over or game.version > MOVES_PER_GAME - LONGEST_COPY:
        raise RefusedError(Message("This game is too long to go on from. Play its board afresh."))
    game.stopwatch.counted = game.clock
    if game.status is Status.PLAYING:
        game.started_at = game.created_at
    with db.write() as tx:
        games.make_current(tx, player, game)
        log.append(tx, game.id, [log.Row(n, event, None) for n, event in enumerate(copied, 1)])
    return game


def trails_its_ghost(game: Game) -> bool:
    """Return whether it raced against another game, and was not won or was won no sooner."""
    if game.ghost is None:
        return False
    return game.status is not Status.WON or game.ghost.progress(game.clock) == 100


def _own_mode(player: Player, original: Game) -> Mode | None:
    """Return the original's mode if it is a board that this player gave, which stays their own."""
    is_own = original.mode.is_players_own and original.player_id == player.id
    return original.mode if is_own else None


def _on_same_layout(player: Player, mode: Mode, original: Game) -> Game:
    minefield = Minefield.of(replace(original.options, lives=1), original.minefield.layout)
    game = games.new_game(player, mode, minefield)
    game.start = original.start
    return game


def _alone(minefield: Minefield, moves: Iterable[Event]) -> list[Event]:
    """Return the moves as one player with one life would make them: a hit mine gets a flag."""
    kept = []
    for event in moves:
        assert isinstance(event.kind, Move)
        targets, hits = minefield.targets(event.kind, event.cell), minefield.hits
        was_hit = minefield.cells[event.cell] == EXPLODED
        minefield.play(event.kind, event.cell)
        if minefield.hits > hits:
            for cell in targets:
                move = Move.FLAG if minefield.cells[cell] == EXPLODED else Move.REVEAL
                kept.append(event._replace(seat=0, kind=move, cell=cell))
        elif not was_hit:
            kept.append(event._replace(seat=0))
    return kept


def essential(minefield: Minefield, made: Iterable[Event]) -> list[Event]:
    """Play the events on an untouched minefield, and return only the moves needed for the result.

    Left out are controls, moves that changed nothing, and marks undone before the next reveal.
    """
    kept: list[Event] = []
    # For each cell marked since the last reveal: its states so far, and the moves between them.
    marked: dict[Cell, tuple[list[int], list[Event]]] = {}

    def keep_marks() -> None:
        kept.extend(sorted((it for _, moves in marked.values() for it in moves), key=by_time))
        marked.clear()

    by_time = attrgetter("clock", "at")
    for event in made:
        before = minefield.cells[event.cell]
        if not (isinstance(event.kind, Move) and minefield.play(event.kind, event.cell)):
            continue
        if event.kind in NEXT_MARK:
            states, moves = marked.setdefault(event.cell, ([before], []))
            states.append(after := minefield.cells[event.cell])
            moves.append(event)
            since = states.index(after)
            del states[since + 1 :], moves[since:]
        else:
            keep_marks()
            kept.append(event)
    keep_marks()
    return kept
