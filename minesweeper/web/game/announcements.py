"""What a screen reader says after a move."""

from collections.abc import Sequence

from minesweeper.explaining.names import step_count, step_name
from minesweeper.messages import Message, Plural
from minesweeper.play.game.batch import Action, Batch, Presence
from minesweeper.play.game.update import Applied
from minesweeper.rules.events import Control
from minesweeper.rules.minefield import Move
from minesweeper.rules.view import FLAG, QUESTION, is_open
from minesweeper.web.board.words.chords import why_no_chord
from minesweeper.web.game.view import ShownGame
from minesweeper.web.words.catalogue import say
from minesweeper.web.words.joining import in_a_row
from minesweeper.web.words.keys import naming_key
from minesweeper.web.words.names import PAUSED, REASONS
from minesweeper.web.words.notes import as_text
from minesweeper.web.words.numbers import seconds

CONTROLS = {
    Control.RESUME: Message("Resumed."),
    Control.SHOW_ODDS: Message("Odds on. Each covered cell now names its risk."),
    Control.HIDE_ODDS: Message("Odds off."),
    Control.AGREE: Message("Someone else just did that."),
}
HINTING = frozenset([Control.HINT, Control.STEP_BACK, Control.ANSWER])
MOST_MOVES_TOLD = 20
MARKING = Move.FLAG, Move.MARK, Move.AUTO_FLAG
MARKED = {FLAG: Message("Flagged."), QUESTION: Message("Question mark.")}
# What a control that was pressed before the first reveal gets instead.
TOO_EARLY = {
    Control.PAUSE: Message("There is nothing to pause: the clock starts at the first reveal."),
    Control.SHOW_ODDS: Message("There are no odds yet. Ask for them after the first reveal."),
}


def announcement(game: ShownGame, applied: list[Applied], batch: Batch, known: int) -> str:
    """Return what a screen reader says about a request's moves, or "" if there is nothing.

    That is the game's result, a pause, a hint that was asked for, or else what each move did. A
    request that only fetches delayed advice gets that advice. In a room's round, its end, a wait,
    or mines hit since version `known` are told instead.
    """
    sentences = _sentences(game, applied, batch.actions)
    if batch.awaits_advice and not batch.actions:
        sentences = [] if game.later else [as_text(game.note), game.places]
        sentences += [Message("Go!")] if game.mode.in_round and not game.later else []
    elif game.mode.in_round:
        sentences = _in_round(game, sentences, known)
    return in_a_row(say(sentence) for sentence in sentences if sentence)


def _in_round(game: ShownGame, alone: list[Message | str], known: int) -> list[Message | str]:
    """Return what to say in a round: any wait, end or teammate's mine, and otherwise `alone`."""
    hits = [Message("%(nickname)s hit a mine.", nickname=it) for it in game.hitters(known)]
    if game.was_stopped:
        return [Message("The round is over.")]
    if game.status == "won" and not game.team:
        # Others may have been faster.
        time = seconds(game.milliseconds)
        return [Message("You cleared the board in %(seconds)s seconds.", seconds=time)]
    if game.status == "lost" and game.team:
        return [*hits, Message("Game Over")]
    if game.later:
        return [as_text(game.note)]
    if hits and game.lives:
        return [*hits, Plural("%(num)s life left.", "%(num)s lives left.", game.lives)]
    return alone


def too_early(status: str, asked: Sequence[Action]) -> Message | None:
    """Return a refusal if the last action asks for a pause or odds in status "ready", or None."""
    last = asked[-1].kind if asked and status == "ready" else None
    return TOO_EARLY.get(last) if isinstance(last, Control) else None


def _sentences(
    game: ShownGame, applied: list[Applied], asked: Sequence[Action]
) -> list[Message | str]:
    if game.status == "won":
        return [
            Message("You won in %(seconds)s seconds.", seconds=seconds(game.milliseconds)),
            Message("A personal best!") if game.personal_best else "",
            game.forced_guesses or "",
            REASONS[game.no_record] if game.no_record else "",
        ]
    if game.status == "lost":
        return [Message("Game Over. You hit a mine."), as_text(game.note), game.places]
    kinds = [action.kind for action in asked if not isinstance(action.kind, Presence)]
    if game.paused:
        return [naming_key(PAUSED, "pause")] if kinds else []
    # Asking once more repeats the hint, although it adds no event.
    if game.note.sentences and HINTING.intersection(kinds):
        return [step_count(game.note), as_text(game.note), game.places, step_name(game.note)]
    # Moves that were made offline arrive together, and each is told.
    own = [one for one in applied if one.event.kind is not Move.AUTO_FLAG]
    told = own[-MOST_MOVES_TOLD:]
    sentences: list[Message | str] = [_what_happened(one) for one in told]
    if earlier := len(own) - len(told):
        made = Plural("%(num)s earlier move was made.", "%(num)s earlier moves were made.", earlier)
        sentences.insert(0, made)
    if flags := len(applied) - len(own):
        sentences.append(
            Plural("Auto-flag placed %(num)s flag.", "Auto-flag placed %(num)s flags.", flags)
        )
    has_marked = any(one.changed and one.event.kind in MARKING for one in applied)
    if has_marked:
        sentences.append(Plural("%(num)s mine left.", "%(num)s mines left.", game.mines_left))
    if game.odds_on and any(one.event.kind is Control.SHOW_ODDS for one in told):
        sentences.append(as_text(game.note))
    elif game.flag_notice and has_marked:
        sentences.append(game.flag_notice)
    return sentences


def _what_happened(applied: Applied) -> Message | str:
    event, changed, state, opened, flags_around = applied
    if isinstance(event.kind, Control):
        return CONTROLS.get(event.kind, "")
    if not changed:
        if event.kind is Move.CHORD and is_open(state):
            return Message("Nothing opened. %(cause)s", cause=why_no_chord(state, flags_around))
        return Message("Flagged, so not opened.") if state == FLAG else Message("Nothing changed.")
    if event.kind in MARKING:
        return MARKED.get(state) or Message("Mark removed.")
    if len(changed) > 1:
        return Plural("Opened %(num)s cell.", "Opened %(num)s cells.", len(changed))
    if opened:
        return Message("Opened 1 cell: %(number)s.", number=opened)
    return Message("Opened 1 cell: empty.")
