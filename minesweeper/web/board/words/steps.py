"""The sentences of a proof's steps. Under a supposition, cells only "would be" safe or mines."""

from typing import NamedTuple

from minesweeper.messages import Message, Plural
from minesweeper.rules.size import Cell
from minesweeper.web.board.words.notes import Chip, Chips


class Number(NamedTuple):
    chip: Chip
    shown: int
    need: int  # Beyond the mines that are drawn.
    cells: frozenset[Cell]  # Its undecided ones.
    ticked: int

    @property
    def reduced(self) -> bool:
        return self.need != self.shown


class Count(NamedTuple):
    total: int
    flagged: int  # By the player, as the mine counter has them.
    found: int  # By the steps so far.
    numbers: int
    formula: Chips | None  # What the outlined cells hold.
    others: int  # The undecided cells outside them.


class Supposed(NamedTuple):
    chip: Chip
    mine: bool
    several: bool
    is_case: bool  # It is made within another.


def satisfied(one: Number, safe: int, *, supposing: bool) -> list[Message]:
    if not one.shown:
        has = Message("An empty cell touches no mine.")
    elif supposing:
        has = Plural(
            "Then this %(number)s has its mine.",
            "Then this %(number)s has all its mines.",
            one.shown,
            number=one.chip,
        )
    else:
        has = Plural(
            "This %(number)s already has its one mine, under the flag.",
            "This %(number)s already has its %(num)s mines, under the flags.",
            one.shown,
            number=one.chip,
        )
    if supposing:
        return [
            has,
            Plural(
                "So its other covered neighbour would be safe.",
                "So its other covered neighbours would be safe.",
                safe,
            ),
        ]
    return [
        has,
        Plural(
            "So its other covered neighbour is safe.",
            "So its other covered neighbours are safe.",
            safe,
        ),
    ]


def crowded(one: Number, *, supposing: bool) -> list[Message]:
    if supposing and one.reduced:
        return [
            Plural(
                "Then this %(number)s has only one cell left for its last mine, so that would be "
                "a mine.",
                "Then this %(number)s has only %(num)s cells left for its last %(num)s mines, so "
                "they would be mines.",
                one.need,
                number=one.chip,
            )
        ]
    if supposing:
        return [
            Plural(
                "Then this %(number)s has only one cell left, so that would be a mine.",
                "Then this %(number)s has only %(num)s cells left, so they would be mines.",
                one.need,
                number=one.chip,
            )
        ]
    if one.ticked:
        return [
            Plural(
                "Leaving out the ticks, this %(number)s touches only one covered cell, so it is a "
                "mine.",
                "Leaving out the ticks, this %(number)s touches only %(num)s covered cells, so "
                "each is a mine.",
                one.shown,
                number=one.chip,
            )
        ]
    if one.reduced:
        return [
            Plural(
                "Counting flags, this %(number)s needs one more mine. It has only one cell left, "
                "so that is a mine.",
                "Counting flags, this %(number)s needs %(num)s more mines. It has only %(num)s "
                "cells left, so each is a mine.",
                one.need,
                number=one.chip,
            )
        ]
    return [
        Plural(
            "This %(number)s touches only one covered cell, so it is a mine.",
            "This %(number)s touches only %(num)s covered cells, so each is a mine.",
            one.shown,
            number=one.chip,
        )
    ]


def several(*, safe: bool, supposing: bool) -> list[Message]:
    if safe and supposing:
        return [
            Message(
                "Then each highlighted number has all its mines, so its other neighbours would be "
                "safe."
            )
        ]
    if safe:
        return [
            Message("Each highlighted number has all its mines, so its other neighbours are safe.")
        ]
    if supposing:
        return [
            Message(
                "Then each highlighted number has just as many cells left as it needs, so those "
                "would be mines."
            )
        ]
    return [
        Message(
            "Each highlighted number has just as many covered cells left as it needs, so those "
            "are mines."
        )
    ]


def all_shared(inner: Number, outer: Number, safe: int, *, supposing: bool) -> list[Message]:
    if inner.reduced:
        needs = Plural(
            "Counting flags, the %(number)s has its last mine in the outlined cells.",
            "Counting flags, the %(number)s has its last %(num)s mines in the outlined cells.",
            inner.need,
            number=inner.chip,
        )
    else:
        needs = Plural(
            "The %(number)s has its mine in the outlined cells.",
            "The %(number)s has its %(num)s mines in the outlined cells.",
            inner.need,
            number=inner.chip,
        )
    if supposing:
        so = Plural(
            "That completes the %(number)s too, so its other cell would be safe.",
            "That completes the %(number)s too, so its other cells would be safe.",
            safe,
            number=outer.chip,
        )
    elif outer.reduced:
        so = Plural(
            "They touch the %(number)s too and give it the %(need)s it still needs, so its other "
            "cell is safe.",
            "They touch the %(number)s too and give it the %(need)s it still needs, so its other "
            "cells are safe.",
            safe,
            number=outer.chip,
            need=outer.need,
        )
    else:
        so = Plural(
            "They touch the %(number)s too and give it all it needs, so its other cell is safe.",
            "They touch the %(number)s too and give it all it needs, so its other cells are safe.",
            safe,
            number=outer.chip,
        )
    return [needs, so]


def too_few_shared(more: Number, less: Number, mines: int, *, supposing: bool) -> list[Message]:
    values = {"number": more.chip, "need": more.need}
    if supposing:
        so = Plural(
            "The %(number)s still needs %(need)s, so its other cell would be a mine.",
            "The %(number)s still needs %(need)s, so its other %(num)s cells would be mines.",
            mines,
            **values,
        )
    elif more.reduced:
        so = Plural(
            "The %(number)s needs %(need)s more, so its one other cell is a mine.",
            "The %(number)s needs %(need)s more, so its %(num)s other cells are mines.",
            mines,
            **values,
        )
    else:
        so = Plural(
            "The %(number)s needs %(need)s, so its one other cell is a mine.",
            "The %(number)s needs %(need)s, so its %(num)s other cells are mines.",
            mines,
            **values,
        )
    return [_allows(less), so]


def _allows(less: Number) -> Message:
    if less.reduced:
        return Plural(
            "Counting flags, the %(number)s allows only one more mine in the outlined cells.",
            "Counting flags, the %(number)s allows only %(num)s more mines in the outlined cells.",
            less.need,
            number=less.chip,
        )
    return Plural(
        "The %(number)s allows only one mine in the outlined cells.",
        "The %(number)s allows only %(num)s mines in the outlined cells.",
        less.need,
        number=less.chip,
    )


def _left(count: Count) -> Message:
    total, flagged, found = count.total, count.flagged, count.found
    ends = {"total": total, "left": total - flagged - found}
    if flagged and found:
        return Message(
            "Mines left: %(total)s − %(flagged)s flagged − %(found)s just found = %(left)s.",
            flagged=flagged,
            found=found,
            **ends,
        )
    if flagged:
        return Message(
            "Mines left: %(total)s − %(flagged)s flagged = %(left)s.", flagged=flagged, **ends
        )
    if found:
        return Message(
            "Mines left: %(total)s − %(found)s just found = %(left)s.", found=found, **ends
        )
    return Plural("The board has %(num)s mine.", "The board has %(num)s mines.", total)


def by_sum(count: Count, decided: int, *, safe: bool, supposing: bool) -> list[Message]:
    formula = count.formula
    if not formula and safe:
        so = (
            Message("So every other cell would be safe.")
            if supposing
            else Message("So every other covered cell is safe.")
        )
    elif not formula:
        so = (
            Message("Just as many cells are left, so each would be a mine.")
            if supposing
            else Message("Just as many cells are left, so each is a mine.")
        )
    elif safe and supposing:
        so = Message(
            "The outlined cells take that many (%(sum)s), so every other cell would be safe.",
            sum=formula,
        )
    elif safe:
        so = Plural(
            "The highlighted number still needs that many in the outlined cells: "
            "%(sum)s. So every other covered cell is safe.",
            "The highlighted numbers still need that many in the outlined cells: "
            "%(sum)s. So every other covered cell is safe.",
            count.numbers,
            sum=formula,
        )
    elif supposing:
        so = Plural(
            "The outlined cells take only %(sum)s, so the other cell would be a mine.",
            "The outlined cells take only %(sum)s, so the other %(num)s cells would be mines.",
            decided,
            sum=formula,
        )
    else:
        so = Plural(
            "The outlined cells hold only %(sum)s, so the one other cell is a mine.",
            "The outlined cells hold only %(sum)s, so the %(num)s other cells are mines.",
            decided,
            sum=formula,
        )
    return [_left(count), so]


def suppose(it: Supposed) -> list[Message]:
    if it.several:
        return [Message("Suppose that the cells marked %(cell)s were all safe.", cell=it.chip)]
    if it.is_case and it.mine:
        return [
            Message(
                "Now there are two cases. First, suppose that %(cell)s were a mine.", cell=it.chip
            )
        ]
    if it.is_case:
        return [
            Message(
                "Now there are two cases. First, suppose that %(cell)s were safe.", cell=it.chip
            )
        ]
    if it.mine:
        return [
            Message(
                "Suppose this cell, %(cell)s, were a mine. Follow what that would mean.",
                cell=it.chip,
            )
        ]
    return [
        Message(
            "Suppose this cell, %(cell)s, were safe. Follow what that would mean.", cell=it.chip
        )
    ]


def fails(one: Number) -> list[Message]:
    touched = one.shown - one.need
    if one.need < 0:
        return [
            Plural(
                "But then this %(number)s would touch %(num)s mine, which is too many.",
                "But then this %(number)s would touch %(num)s mines, which is too many.",
                touched,
                number=one.chip,
            )
        ]
    if room := touched + len(one.cells):
        return [
            Plural(
                "But then this %(number)s could touch only %(num)s mine, which is too few.",
                "But then this %(number)s could touch only %(num)s mines, which is too few.",
                room,
                number=one.chip,
            )
        ]
    return [
        Message("But then this %(number)s would have no cell left for a mine.", number=one.chip)
    ]


def starved(more: Number, less: Number) -> list[Message]:
    own = len(more.cells - less.cells)
    if not own:
        return [
            _allows(less),
            Message(
                "But the %(number)s would need %(need)s there.", number=more.chip, need=more.need
            ),
        ]
    return [
        _allows(less),
        Plural(
            "But the %(number)s would still need %(need)s, with only one other cell.",
            "But the %(number)s would still need %(need)s, with only %(num)s other cells.",
            own,
            number=more.chip,
            need=more.need,
        ),
    ]


def wrong_sum(count: Count, *, too_many: bool) -> list[Message]:
    if too_many and not count.formula:
        return [
            Message(
                "But that makes %(flagged)s mines, and the board has only %(total)s.",
                flagged=count.flagged + count.found,
                total=count.total,
            )
        ]
    if too_many:
        return [
            _left(count),
            Message("But the outlined cells would need more: %(sum)s.", sum=count.formula),
        ]
    if not count.formula:
        return [
            _left(count),
            Message("But fewer cells would be left for them: %(cells)s.", cells=count.others),
        ]
    return [
        _left(count),
        Message(
            "But there would be too little room: %(sum)s in the outlined cells, and %(cells)s "
            "elsewhere.",
            sum=count.formula,
            cells=count.others,
        ),
    ]


def conclude(it: Supposed, *, counted: bool) -> list[Message]:
    if it.is_case and it.mine:
        return [
            Message(
                "That case fails. So take the second, in which %(cell)s would be safe.",
                cell=it.chip,
            )
        ]
    if it.is_case:
        return [
            Message(
                "That case fails. So take the second, in which %(cell)s would be a mine.",
                cell=it.chip,
            )
        ]
    if it.several:
        return [
            Message(
                "The cells marked %(cell)s cannot all be safe, so at least one is a mine.",
                cell=it.chip,
            )
        ]
    if counted and it.mine:
        return [
            Message("A mine on %(cell)s breaks the mine count. So %(cell)s is safe.", cell=it.chip)
        ]
    if counted:
        return [
            Message(
                "With %(cell)s safe, the mine count fails. So %(cell)s is a mine.", cell=it.chip
            )
        ]
    if it.mine:
        return [
            Message(
                "A mine on %(cell)s leads to a failure, marked in red. So %(cell)s is safe.",
                cell=it.chip,
            )
        ]
    return [
        Message(
            "With %(cell)s safe, what is marked in red would fail. So %(cell)s is a mine.",
            cell=it.chip,
        )
    ]


def all_layouts(*, safe: bool, counted: bool) -> list[Message]:
    """For the rare position whose reasoning is too long to show."""
    too_long = Message("This reasoning is too long to draw.")
    if safe and counted:
        return [
            too_long,
            Message(
                "No layout that fits the numbers and the mine count has a mine on the ticked cell."
            ),
        ]
    if safe:
        return [
            too_long,
            Message("No layout that fits the highlighted numbers has a mine on the ticked cell."),
        ]
    if counted:
        return [
            too_long,
            Message(
                "Every layout that fits the numbers and the mine count has a mine where marked."
            ),
        ]
    return [
        too_long,
        Message("Every layout that fits the highlighted numbers has a mine where marked."),
    ]
