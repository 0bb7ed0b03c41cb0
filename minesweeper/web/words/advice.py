"""Hints and verdicts in words, with the cells that they speak of."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from minesweeper.messages import Message, Plural
from minesweeper.play.advice import Advice, SafeStart, WrongChord
from minesweeper.play.errors import PutOffError
from minesweeper.play.judging import GradedMove, ShownOdds
from minesweeper.rules.size import Cell
from minesweeper.rules.view import EXPLODED, FLAG, View, is_open
from minesweeper.solver import Grade, Hint, Judgement, Proof
from minesweeper.web.words import proofs
from minesweeper.web.words.catalogue import say
from minesweeper.web.words.numbers import percent

ESTIMATE = Message("The odds are an estimate: this position is too tangled to count exactly.")


class Mark(StrEnum):
    CLUE = "clue"
    SAFE = "safe"
    MINE = "mine"
    KNOWN_MINE = "known-mine"
    GUESS = "guess"
    WRONG_FLAG = "wrong"
    PLAYED = "played"
    START = "start"


@dataclass(frozen=True)
class Note:
    """Some words, and the cells that they speak of."""

    text: str = ""
    marks: Mapping[Cell, Mark] = field(default_factory=dict)


NO_NOTE = Note()


def note_on(advice: Advice, view: View) -> Note:
    """What to say and mark on the board that `advice` is about."""
    if advice.wait:
        return _note([_wait(advice.wait, hit=EXPLODED in view.cells)])
    if advice.put_off:
        return _note([_later(advice.put_off, lost=EXPLODED in view.cells)])
    if isinstance(advice.verdict, GradedMove):
        return explain(advice.verdict)
    if advice.verdict:
        return _wrong_chord(advice.verdict, view)
    if isinstance(advice.hint, SafeStart):
        return _safe_start(advice.hint)
    note = _hint(advice.hint, view, explained=advice.explained) if advice.hint else NO_NOTE
    if not advice.odds:
        return note
    odds = _note(_about_odds(advice.odds, after_hint=bool(note.text)))
    return Note(f"{note.text} {odds.text}".strip(), note.marks)


def _wait(milliseconds: int, *, hit: bool) -> Message:
    if hit:
        return Message("You hit a mine. Wait %(seconds)s s.", seconds=-(-milliseconds // 1000))
    return Message("Get ready. The board opens in a moment.")


def _later(put_off: PutOffError, *, lost: bool) -> Message:
    if put_off.retry_after > 1:
        return Message(
            "The solver has done its share for this minute. It goes on in %(seconds)s s.",
            seconds=put_off.retry_after,
        )
    if lost:
        return Message("The server is busy. The verdict on this move will follow.")
    return Message("The server is busy. Hints and odds will follow, and you can play on.")


def _about_odds(shown: ShownOdds, *, after_hint: bool) -> Iterator[Message]:
    if shown.far is not None and not shown.far_is_drawn:
        yield Message("Cells with no figure: %(chance)s each.", chance=percent(shown.far))
    if not (shown.exact or after_hint):
        yield ESTIMATE


def explain(move: GradedMove) -> Note:
    """Why a move got its grade."""
    judgement = move.judgement
    match judgement.grade:
        case Grade.BLUNDER:
            return _blunder(judgement.proof)
        case Grade.NEEDLESS:
            return _needless_guess(judgement)
        case Grade.FORCED:
            return _forced_guess(judgement)
    return _note([Message("That was provably safe.")])


def _note(sentences: Iterable[Message], marks: Mapping[Cell, Mark] | None = None) -> Note:
    return Note(" ".join(map(say, sentences)), marks or {})


def _marks(mark: Mark, cells: Iterable[Cell]) -> dict[Cell, Mark]:
    return dict.fromkeys(cells, mark)


def _blunder(proof: Proof | None) -> Note:
    verdict = Message("That was provably a mine.")
    if proof is None:
        return _note([verdict, Message("The numbers had proved this mine earlier in the game.")])
    return _note([verdict, *proofs.reasoning(proof)], _marks(Mark.CLUE, proofs.highlighted(proof)))


def _needless_guess(judgement: Judgement) -> Note:
    safe = judgement.safe
    verdict = Plural(
        "A needless guess, with a %(chance)s risk: the ticked cell was provably safe.",
        "A needless guess, with a %(chance)s risk: the ticked cells were provably safe.",
        len(safe),
        chance=percent(judgement.chance),
    )
    return _note([verdict] if judgement.exact else [verdict, ESTIMATE], _marks(Mark.SAFE, safe))


def _forced_guess(judgement: Judgement) -> Note:
    chance, marks = percent(judgement.chance), {}
    if judgement.best is None or judgement.chance <= judgement.best_chance + 1e-9:
        risk = Message("The risk was %(chance)s, and no cell had better odds.", chance=chance)
    else:
        risk = Message(
            "The risk was %(chance)s; the best available, on the marked cell, was %(best)s.",
            chance=chance,
            best=percent(judgement.best_chance),
        )
        marks[judgement.best] = Mark.GUESS
    sentences = [Message("A forced guess: no cell was provably safe."), risk]
    return _note(sentences if judgement.exact else [*sentences, ESTIMATE], marks)


def _wrong_chord(chord: WrongChord, view: View) -> Note:
    verdict = Plural(
        "Your chord on the highlighted %(number)s trusted a wrong flag, now crossed out.",
        "Your chord on the highlighted %(number)s trusted %(num)s wrong flags, now crossed out.",
        len(chord.wrong_flags),
        number=view.cells[chord.cell],
    )
    return _note([verdict], {chord.cell: Mark.CLUE} | _marks(Mark.WRONG_FLAG, chord.wrong_flags))


def _safe_start(start: SafeStart) -> Note:
    if start.cell is None:
        return _note([Message("Start anywhere: the first reveal is always safe.")])
    return _note([Message("Start on the marked cell: it is safe.")], {start.cell: Mark.START})


def _hint(hint: Hint, view: View, *, explained: bool) -> Note:
    """Where to look, or, once `explained`, the reasoning and the answer."""
    proof, guess = hint.proof, hint.guess
    if proof is None and guess is None:
        return _note([Message("Every safe cell is open.")])
    marks = _marks(Mark.CLUE, proofs.highlighted(proof)) if proof else {}
    if not explained:
        return _note(proofs.prompt(proof) if proof else [_why_guess(hint, view)], marks)
    sentences: list[Message] = []
    if proof:
        sentences += _proof_sentences(proof, view)
        marks |= _proof_marks(proof, view)
    if guess is not None:
        sentences += _guess_sentences(hint, guess, view)
        marks[guess] = Mark.GUESS
    return _note(sentences, marks)


def _proof_sentences(proof: Proof, view: View) -> Iterator[Message]:
    flagged = [cell for cell in proof.known_mines if view.cells[cell] == FLAG]
    yield from proofs.reasoning(proof, flagged)
    if wrong := sum(view.cells[cell] == FLAG for cell in proof.conclusion.safe):
        yield Plural(
            "The marked flag is wrong: remove it.",
            "The marked flags are wrong: remove them.",
            wrong,
        )


def _proof_marks(proof: Proof, view: View) -> dict[Cell, Mark]:
    marks = {cell: Mark.KNOWN_MINE for cell in proof.known_mines if view.cells[cell] != FLAG}
    for cell in proof.conclusion.safe:
        marks[cell] = Mark.WRONG_FLAG if view.cells[cell] == FLAG else Mark.SAFE
    return marks | _marks(Mark.MINE, proof.conclusion.mines)


def _why_guess(hint: Hint, view: View) -> Message:
    if _nothing_open(view):
        return Message("Nothing is open yet, so there is nothing to work out.")
    if hint.exact:
        return Message("No cell is certainly safe.")
    return Message("This position is too tangled to work out in full, and no safe cell was found.")


def _guess_sentences(hint: Hint, guess: Cell, view: View) -> Iterator[Message]:
    chance = percent(hint.chance)
    if _nothing_open(view):
        yield Message("The marked cell is a good place to start.")
    elif hint.exact:
        yield _why_guess(hint, view)
        yield Message(
            "The best guess is marked: its chance of a mine is %(chance)s.", chance=chance
        )
        if percent(hint.best_chance) != chance:
            yield Message("Another cell is safer for now, but this one does more to win the game.")
    else:
        yield _why_guess(hint, view)
        yield Message(
            "The best guess is marked: its chance of a mine is an estimated %(chance)s.",
            chance=chance,
        )
    if view.cells[guess] == FLAG:
        yield Message("Nothing proves your flag on it.")


def _nothing_open(view: View) -> bool:
    return not any(map(is_open, view.cells))
