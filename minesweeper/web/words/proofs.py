"""A proof's conclusion in whole sentences. Numbers are "highlighted", covered cells "marked"."""

from collections.abc import Collection, Iterator

from minesweeper.messages import Message, Plural
from minesweeper.rules.size import Cell
from minesweeper.solver import Proof, ProofStep, Rule


def highlighted(proof: Proof) -> list[Cell]:
    """The numbers that the sentences speak of, in reading order."""
    step = proof.conclusion
    if step.not_all_safe:  # It cites every number in play, which would point at nothing.
        beside = {near for cell in step.not_all_safe for near in proof.view.size.neighbours(cell)}
        return sorted(beside.intersection(step.numbers))
    return sorted(step.numbers)


def prompt(proof: Proof) -> Iterator[Message]:
    """Where to look, without the answer."""
    shown = _shown(proof)
    if proof.conclusion.uses_mine_count:
        yield Message("Count the mines that are left.")
    if len(shown) == 1:
        yield Message("Look at the highlighted %(number)s.", number=shown[0])
    elif len(shown) == 2 and shown[0] != shown[1]:
        yield Message(
            "Look at the highlighted %(low)s and %(high)s together.",
            low=min(shown),
            high=max(shown),
        )
    elif shown:
        yield Message("Look at the highlighted numbers together.")


def reasoning(proof: Proof, flagged: Collection[Cell] = ()) -> Iterator[Message]:
    """Why the conclusion holds. Known mines go without saying if all of them are `flagged`."""
    step = proof.conclusion
    if step.not_all_safe:
        yield Message("The numbers and the mines left allowed no layout with all these cells safe.")
    elif step.uses_mine_count:
        yield from _mine_count(proof)
    else:
        yield from _givens(proof, flagged)
        if step.rule is Rule.ONE_NUMBER:
            yield from _one_number(proof)
        elif step.rule is Rule.PAIR:
            yield from _pair(proof)
        else:
            yield Message("Try every way to give the highlighted numbers their mines.")
            yield from _in_every_way(step)


def _shown(proof: Proof) -> list[int]:
    return [proof.view.cells[number] for number in proof.conclusion.numbers]


def _givens(proof: Proof, flagged: Collection[Cell]) -> Iterator[Message]:
    """What the earlier steps prove."""
    mines, safe = len(proof.known_mines), len(proof.known_safe)
    unflagged = any(mine not in flagged for mine in proof.known_mines)
    if unflagged:
        yield Plural(
            "Other numbers already prove %(num)s mine nearby.",
            "Other numbers already prove %(num)s mines nearby.",
            mines,
        )
    if safe and unflagged:
        yield Plural(
            "They also prove %(num)s safe cell.", "They also prove %(num)s safe cells.", safe
        )
    elif safe:
        yield Plural(
            "Other numbers already prove %(num)s safe cell nearby.",
            "Other numbers already prove %(num)s safe cells nearby.",
            safe,
        )


def _one_number(proof: Proof) -> Iterator[Message]:
    [number], safe = _shown(proof), len(proof.conclusion.safe)
    if not number:
        yield Plural(
            "This 0 touches no mines, so its covered neighbour is safe.",
            "This 0 touches no mines, so its covered neighbours are safe.",
            safe,
        )
    elif safe:
        yield Plural(
            "This %(num)s already touches %(num)s mine.",
            "This %(num)s already touches %(num)s mines.",
            number,
        )
        yield Plural(
            "So its other covered neighbour is safe.",
            "So its other covered neighbours are safe.",
            safe,
        )
    elif proof.known_safe:
        yield Plural(
            "This %(num)s touches only %(num)s other covered cell, so that cell is a mine.",
            "This %(num)s touches only %(num)s other covered cells, so each of them is a mine.",
            number,
        )
    else:
        yield Plural(
            "This %(num)s touches only %(num)s covered cell, so that cell is a mine.",
            "This %(num)s touches only %(num)s covered cells, so each of them is a mine.",
            number,
        )


def _pair(proof: Proof) -> Iterator[Message]:
    step, known = proof.conclusion, set(proof.known_mines)
    number, other = _shown(proof)
    need, other_need = (
        proof.view.cells[cell] - len(known.intersection(proof.view.size.neighbours(cell)))
        for cell in step.numbers
    )
    alike = number == other
    yield _needs(number, need, alike=alike)
    if not step.mines:
        yield from _all_shared(other, len(step.safe), alike=alike)
        return
    yield _shared_limit(other, other_need, alike=alike)
    yield Plural(
        "So it has %(num)s mine outside them, as marked.",
        "So it has %(num)s mines outside them, as marked.",
        len(step.mines),
    )
    if step.safe:
        yield _satisfied(other, len(step.safe), alike=alike)


def _needs(number: int, need: int, *, alike: bool) -> Message:
    """What the first number of a pair still needs. Two numbers are `alike` if they are equal."""
    if alike and need == number:
        return Plural("One %(num)s needs %(num)s mine.", "One %(num)s needs %(num)s mines.", need)
    if alike:
        return Plural(
            "One %(number)s needs %(num)s more mine.",
            "One %(number)s needs %(num)s more mines.",
            need,
            number=number,
        )
    if need == number:
        return Plural("The %(num)s needs %(num)s mine.", "The %(num)s needs %(num)s mines.", need)
    return Plural(
        "The %(number)s needs %(num)s more mine.",
        "The %(number)s needs %(num)s more mines.",
        need,
        number=number,
    )


def _all_shared(other: int, safe: int, *, alike: bool) -> Iterator[Message]:
    if alike:
        yield Message("Every cell it can use also touches the other %(number)s.", number=other)
        yield Plural(
            "That gives the other %(number)s all it needs, so the marked cell is safe.",
            "That gives the other %(number)s all it needs, so the marked cells are safe.",
            safe,
            number=other,
        )
    else:
        yield Message("Every cell it can use also touches the %(number)s.", number=other)
        yield Plural(
            "That gives the %(number)s all it needs, so the marked cell is safe.",
            "That gives the %(number)s all it needs, so the marked cells are safe.",
            safe,
            number=other,
        )


def _shared_limit(other: int, most: int, *, alike: bool) -> Message:
    if alike:
        return Plural(
            "The cells it shares with the other %(number)s can hold only %(num)s mine.",
            "The cells it shares with the other %(number)s can hold only %(num)s mines.",
            most,
            number=other,
        )
    return Plural(
        "The cells it shares with the %(number)s can hold only %(num)s mine.",
        "The cells it shares with the %(number)s can hold only %(num)s mines.",
        most,
        number=other,
    )


def _satisfied(other: int, safe: int, *, alike: bool) -> Message:
    if alike:
        return Plural(
            "The shared cells then give the other %(number)s all it needs, so its remaining "
            "neighbour is safe.",
            "The shared cells then give the other %(number)s all it needs, so its remaining "
            "neighbours are safe.",
            safe,
            number=other,
        )
    return Plural(
        "The shared cells then give the %(number)s all it needs, so its remaining neighbour is "
        "safe.",
        "The shared cells then give the %(number)s all it needs, so its remaining neighbours are "
        "safe.",
        safe,
        number=other,
    )


def _mine_count(proof: Proof) -> Iterator[Message]:
    step, shown = proof.conclusion, _shown(proof)
    left = proof.view.size.mines - len(proof.known_mines)
    if not left:
        yield Plural(
            "The numbers account for all the mines on the board, so the marked cell is safe.",
            "The numbers account for all the mines on the board, so the marked cells are safe.",
            len(step.safe),
        )
        return
    if proof.known_mines:
        yield Plural(
            "Besides the mines that the numbers prove, the board holds %(num)s mine.",
            "Besides the mines that the numbers prove, the board holds %(num)s mines.",
            left,
        )
    else:
        yield Plural("The board holds %(num)s mine.", "The board holds %(num)s mines.", left)
    if not shown:
        yield Plural(
            "No other cell is left, so the marked cell is a mine.",
            "No other cell is left, so the marked cells are mines.",
            len(step.mines),
        )
        return
    if len(shown) == 1:
        yield Message(
            "Try every way to place exactly that many and satisfy the highlighted %(number)s.",
            number=shown[0],
        )
    else:
        yield Message(
            "Try every way to place exactly that many and satisfy the highlighted numbers."
        )
    yield from _in_every_way(step)


def _in_every_way(step: ProofStep) -> Iterator[Message]:
    safe, mines = len(step.safe), len(step.mines)
    if safe and mines:
        yield Plural(
            "In each of them, %(num)s cell is safe, as marked.",
            "In each of them, %(num)s cells are safe, as marked.",
            safe,
        )
        yield Plural(
            "Likewise, %(num)s cell is always a mine.",
            "Likewise, %(num)s cells are always mines.",
            mines,
        )
    elif safe:
        yield Plural(
            "In each of them, the marked cell is safe.",
            "In each of them, the marked cells are safe.",
            safe,
        )
    else:
        yield Plural(
            "In each of them, the marked cell is a mine.",
            "In each of them, the marked cells are mines.",
            mines,
        )
