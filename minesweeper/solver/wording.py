"""Proofs and chances in plain words. Numbers are "highlighted", and covered cells "marked"."""

from minesweeper.solver.cell_sets import Bit, CellSet
from minesweeper.solver.deduction import Deduction, Rule
from minesweeper.solver.proofs.search import Proof

_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]


def percent(chance: float) -> str:
    """A chance as a whole percentage that never rounds a doubt away.

    >>> [percent(chance) for chance in (0, 0.004, 0.123, 0.996, 1)]
    ['0%', '<1%', '12%', '>99%', '100%']
    """
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def prompt(deduction: Deduction) -> str:
    """Where to look, without the answer."""
    shown = [deduction.before.states[number] for number in deduction.numbers]
    if deduction.rule is Rule.MINE_COUNT:
        also = f", and look at {_highlighted(shown)}" if shown else ""
        return f"Count the mines that are left{also}."
    together = " together" if len(shown) > 1 else ""
    return f"Look at {_highlighted(shown)}{together}."


def reasoning(proof: Proof, flags: CellSet = 0) -> str:
    explain = {
        Rule.ONE_NUMBER: _one_number,
        Rule.PAIR: _pair,
        Rule.GROUP: _group,
        Rule.MINE_COUNT: _mine_count,
    }[proof.deduction.rule]
    return _premise(proof, flags) + explain(proof)


def _premise(proof: Proof, flags: CellSet) -> str:
    """What other numbers prove first, unless the player's flags show it all."""
    if proof.deduction.rule is Rule.MINE_COUNT:
        return ""
    parts = []
    if proof.known_mines & ~flags:
        parts.append(_amount(proof.known_mines.bit_count(), "mine"))
    if proof.known_safe:
        parts.append(_amount(proof.known_safe.bit_count(), "safe cell"))
    return f"Other numbers already prove {' and '.join(parts)} nearby. " if parts else ""


def _one_number(proof: Proof) -> str:
    deduction = proof.deduction
    shown = deduction.before.states[deduction.numbers[0]]
    if deduction.safe:
        neighbours = "neighbour is" if deduction.safe.bit_count() == 1 else "neighbours are"
        if not shown:
            return f"This 0 touches no mines, so its covered {neighbours} safe."
        return (
            f"This {shown} already touches {_amount(shown, 'mine')}, "
            f"so its other covered {neighbours} safe."
        )
    cells = _amount(shown, "other covered cell" if proof.known_safe else "covered cell")
    verdict = {1: "that cell is a mine", 2: "both are mines"}.get(shown, "they are all mines")
    return f"This {shown} touches only {cells}, so {verdict}."


def _pair(proof: Proof) -> str:
    deduction = proof.deduction
    before = deduction.before
    more, less = deduction.numbers
    hungry, modest = f"the {before.states[more]}", f"the {before.states[less]}"
    hungry_at_first, modest_at_first = hungry, modest
    if hungry == modest:
        hungry_at_first = f"one {before.states[more]}"
        modest_at_first = modest = f"the other {before.states[less]}"
        hungry = "the first"

    def needs(number: Bit) -> str:
        need = before.clue(number)[1]
        return _amount(need, "mine" if need == before.states[number] else "more mine")

    start = f"{hungry_at_first.capitalize()} needs {needs(more)}"
    safe = _marked(deduction.safe, 0)
    if not deduction.mines:
        return (
            f"{start}, and every cell it can use also touches {modest_at_first}. "
            f"That gives {modest} all it needs, so {safe}."
        )
    text = (
        f"{start}, but the cells it shares with {modest_at_first} can hold only "
        f"{_WORDS[before.clue(less)[1]]}, so {hungry} has "
        f"{_amount(deduction.mines.bit_count(), 'mine')} outside them, as marked."
    )
    if deduction.safe:
        cells = "neighbour is" if deduction.safe.bit_count() == 1 else "neighbours are"
        text += f" The shared cells then give {modest} all it needs, so its remaining {cells} safe."
    return text


def _group(proof: Proof) -> str:
    deduction = proof.deduction
    return (
        f"Try every way to give these {_amount(len(deduction.numbers), 'number')} their mines: "
        f"in each of them, {_marked(deduction.safe, deduction.mines)}."
    )


def _mine_count(proof: Proof) -> str:
    deduction = proof.deduction
    left = deduction.before.mines_left
    verdict = _marked(deduction.safe, deduction.mines)
    if not left:
        return f"The numbers account for all the mines on the board, so {verdict}."
    start = "Besides the mines that the numbers prove, the" if proof.known_mines else "The"
    start += f" board holds {_amount(left, 'mine')}"
    if not deduction.numbers:
        return f"{start}, with no other cell to lie in, so {verdict}."
    shown = [deduction.before.states[number] for number in deduction.numbers]
    return (
        f"{start}. In every way to place exactly that many and satisfy {_highlighted(shown)}, "
        f"{verdict}."
    )


def _highlighted(shown: list[int]) -> str:
    if len(shown) == 1:
        return f"the highlighted {shown[0]}"
    if len(shown) == 2 and shown[0] != shown[1]:
        return f"the highlighted {min(shown)} and {max(shown)}"
    return f"the {_amount(len(shown), 'highlighted number')}"


def _marked(safe: CellSet, mines: CellSet) -> str:
    if safe and mines:
        return f"{_are(safe, 'safe', 'safe')} and {_are(mines, 'a mine', 'mines')}, as marked"
    cells = "cell is" if (safe | mines).bit_count() == 1 else "cells are"
    what = "safe" if safe else "a mine" if mines.bit_count() == 1 else "mines"
    return f"the marked {cells} {what}"


def _are(cells: CellSet, singular: str, plural: str) -> str:
    count = cells.bit_count()
    return f"{_amount(count, 'cell')} " + (f"is {singular}" if count == 1 else f"are {plural}")


def _amount(count: int, noun: str) -> str:
    number = _WORDS[count] if count < len(_WORDS) else str(count)
    return f"{number} {noun}{'' if count == 1 else 's'}"
