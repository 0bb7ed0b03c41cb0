"""The sentences for each kind of step in a proof.

With `supposing`, a step follows from a supposition, so its cells only "would be" safe or mines.
Every variant is a whole sentence, so that it can be translated.
"""

from typing import NamedTuple

from minesweeper.explaining.notes import Chip, Chips
from minesweeper.messages import Message, Plural
from minesweeper.rules.size import Cell

TOO_LONG = Message("This reasoning is too long to draw.")


class Number(NamedTuple):
    """An open number that a step uses, and what is known of the cells around it."""

    chip: Chip
    shown: int
    need: int  # The mines that it still needs, besides those already known.
    cells: frozenset[Cell]  # Its neighbours that are neither known mines nor known safe.
    ticked: int  # How many of its covered neighbours are known to be safe.

    @property
    def reduced(self) -> bool:
        """Whether some of its mines are already known."""
        return self.need != self.shown


class Count(NamedTuple):
    """The figures for a step that counts the mines left on the board."""

    total: int
    proved: int  # Known mines, flagged or not.
    supposed: int  # Mines that follow only from a supposition.
    numbers: int  # How many numbers are added up.
    formula: Chips | None  # The sum of the mines that those numbers need.
    others: int  # How many undecided cells touch none of those numbers.


def satisfied(one: Number, safe: int, *, supposing: bool) -> list[Message]:
    """Return sentences saying that a number has all its mines, so its other neighbours are safe.

    `safe` counts those, for the plural. With `supposing`, they only "would be" safe.
    """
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
            "This %(number)s already has its one mine, which is marked.",
            "This %(number)s already has its %(num)s mines, which are marked.",
            one.shown,
            number=one.chip,
        )
    if supposing:
        so = Plural(
            "So its other covered neighbour would be safe.",
            "So its other covered neighbours would be safe.",
            safe,
        )
    else:
        so = Plural(
            "So its other covered neighbour is safe.",
            "So its other covered neighbours are safe.",
            safe,
        )
    return [has, so]


def all_mines(one: Number, *, supposing: bool) -> Message:
    """Return the sentence that a number's remaining cells are mines, or "would be" if supposing."""
    if supposing and one.reduced:
        return Plural(
            "Then this %(number)s has only one cell left for its last mine, so that would be "
            "a mine.",
            "Then this %(number)s has only %(num)s cells left for its last %(num)s mines, so "
            "they would be mines.",
            one.need,
            number=one.chip,
        )
    if supposing:
        return Plural(
            "Then this %(number)s has only one cell left, so that would be a mine.",
            "Then this %(number)s has only %(num)s cells left, so they would be mines.",
            one.need,
            number=one.chip,
        )
    if one.ticked:
        return Plural(
            "Apart from cells ticked as safe, this %(number)s touches only one covered cell, so "
            "that is a mine.",
            "Apart from cells ticked as safe, this %(number)s touches only %(num)s covered cells, "
            "so each is a mine.",
            one.shown,
            number=one.chip,
        )
    if one.reduced:
        return Plural(
            "Counting known mines, this %(number)s needs one more mine. It has only one cell "
            "left, so that is a mine.",
            "Counting known mines, this %(number)s needs %(num)s more mines. It has only "
            "%(num)s cells left, so each is a mine.",
            one.need,
            number=one.chip,
        )
    return Plural(
        "This %(number)s touches only one covered cell, so it is a mine.",
        "This %(number)s touches only %(num)s covered cells, so each is a mine.",
        one.shown,
        number=one.chip,
    )


def several_numbers(*, safe: bool, supposing: bool) -> Message:
    """Return the sentence that each highlighted number proves its other neighbours safe, or mines.

    `safe` picks which. With `supposing`, they only "would be" so.
    """
    if safe and supposing:
        return Message(
            "Then each highlighted number has all its mines, so its other neighbours would be safe."
        )
    if safe:
        return Message(
            "Each highlighted number has all its mines, so its other neighbours are safe."
        )
    if supposing:
        return Message(
            "Then each highlighted number has just as many cells left as it needs, so those "
            "would be mines."
        )
    return Message(
        "Each highlighted number has just as many covered cells left as it needs, so those "
        "are mines."
    )


def pair_proves_safe(inner: Number, outer: Number, safe: int, *, supposing: bool) -> list[Message]:
    """Return sentences saying that `inner`'s mines satisfy `outer`, whose other cells are safe.

    `safe` counts those, for the plural. With `supposing`, they only "would be" safe.
    """
    if inner.reduced:
        needs = Plural(
            "Counting known mines, the %(number)s has its last mine in the outlined cells.",
            "Counting known mines, the %(number)s has its last %(num)s mines in the outlined "
            "cells.",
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


def pair_proves_mines(more: Number, less: Number, mines: int, *, supposing: bool) -> list[Message]:
    """Return sentences saying that `less` limits the shared cells, so `more`'s others are mines.

    `mines` counts those. With `supposing`, they only "would be" mines.
    """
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
            "Counting known mines, the %(number)s allows only one more mine in the outlined cells.",
            "Counting known mines, the %(number)s allows only %(num)s more mines in the "
            "outlined cells.",
            less.need,
            number=less.chip,
        )
    return Plural(
        "The %(number)s allows only one mine in the outlined cells.",
        "The %(number)s allows only %(num)s mines in the outlined cells.",
        less.need,
        number=less.chip,
    )


def mines_so_far(proved: int, total: int) -> Message:
    """Return the running count of mines, for a step on the way to the mine count."""
    return Message("Mines proved so far: %(proved)s of %(total)s.", proved=proved, total=total)


def _mines_left(count: Count) -> Message:
    total, proved, supposed = count.total, count.proved, count.supposed
    terms = {"total": total, "proved": proved, "supposed": supposed}
    terms["left"] = total - proved - supposed
    if proved and supposed:
        return Message(
            "Mines left: %(total)s − %(proved)s proved − %(supposed)s supposed = %(left)s.", **terms
        )
    if proved:
        return Message("Mines left: %(total)s − %(proved)s proved = %(left)s.", **terms)
    if supposed:
        return Message("Mines left: %(total)s − %(supposed)s supposed = %(left)s.", **terms)
    return Plural("The board has %(num)s mine.", "The board has %(num)s mines.", total)


def by_mine_count(count: Count, decided: int, *, safe: bool, supposing: bool) -> list[Message]:
    """Return two sentences: how many mines are left, and that the other cells are safe, or mines.

    `safe` picks which, and `decided` counts the cells. With `supposing`, they only "would be" so.
    """
    formula = count.formula
    if not formula and safe and supposing:
        so = Message("So every other cell would be safe.")
    elif not formula and safe:
        so = Message("So every other covered cell is safe.")
    elif not formula and supposing:
        so = Message("Just as many cells are left, so each would be a mine.")
    elif not formula:
        so = Message("Just as many cells are left, so each is a mine.")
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
    return [_mines_left(count), so]


def suppose(cell: Chip, *, mine: bool, several: bool, nested: bool) -> Message:
    """Return the sentence that supposes the `cell` so marked to be a `mine`, or else safe.

    `several` cells may share the mark. A `nested` supposition is made within another.
    """
    if several:
        return Message("Suppose that the cells marked %(cell)s were all safe.", cell=cell)
    if nested and mine:
        return Message(
            "Now there are two cases. First, suppose that %(cell)s were a mine.", cell=cell
        )
    if nested:
        return Message(
            "Now there are two cases. First, suppose that %(cell)s were safe.", cell=cell
        )
    if mine:
        return Message(
            "Suppose this cell, %(cell)s, were a mine. Follow what that would mean.",
            cell=cell,
        )
    return Message(
        "Suppose this cell, %(cell)s, were safe. Follow what that would mean.", cell=cell
    )


def number_fails(one: Number) -> Message:
    """Return the sentence that a supposition gives one number too many mines, or too few."""
    touched = one.shown - one.need
    if one.need < 0:
        return Plural(
            "But then this %(number)s would touch %(num)s mine, which is too many.",
            "But then this %(number)s would touch %(num)s mines, which is too many.",
            touched,
            number=one.chip,
        )
    if room := touched + len(one.cells):
        return Plural(
            "But then this %(number)s could touch only %(num)s mine, which is too few.",
            "But then this %(number)s could touch only %(num)s mines, which is too few.",
            room,
            number=one.chip,
        )
    return Message("But then this %(number)s would have no cell left for a mine.", number=one.chip)


def pair_fails(more: Number, less: Number) -> list[Message]:
    """Return sentences saying that a supposition leaves two numbers that cannot both be met."""
    but: Message
    if own := len(more.cells - less.cells):
        but = Plural(
            "But the %(number)s would still need %(need)s, with only one other cell.",
            "But the %(number)s would still need %(need)s, with only %(num)s other cells.",
            own,
            number=more.chip,
            need=more.need,
        )
    else:
        but = Message(
            "But the %(number)s would need %(need)s there.", number=more.chip, need=more.need
        )
    return [_allows(less), but]


def count_fails(count: Count, *, too_many: bool) -> list[Message]:
    """Return sentences saying that a supposition needs `too_many` mines, or else lacks room."""
    if too_many and not count.formula:
        return [
            Message(
                "But that makes %(flagged)s mines, and the board has only %(total)s.",
                flagged=count.proved + count.supposed,
                total=count.total,
            )
        ]
    if too_many:
        but = Message("But the outlined cells would need more: %(sum)s.", sum=count.formula)
    elif not count.formula:
        but = Message("But fewer cells would be left for them: %(cells)s.", cells=count.others)
    else:
        but = Message(
            "But there would be too little room: %(sum)s in the outlined cells, and %(cells)s "
            "elsewhere.",
            sum=count.formula,
            cells=count.others,
        )
    return [_mines_left(count), but]


def conclude(cell: Chip, *, mine: bool, several: bool, nested: bool, counted: bool) -> Message:
    """Return the sentence that concludes the opposite of a failed supposition about `cell`.

    `counted` is true if it failed on the mine count. The other flags say what was supposed.
    """
    if nested and mine:
        return Message(
            "That case fails. So take the second, in which %(cell)s would be safe.",
            cell=cell,
        )
    if nested:
        return Message(
            "That case fails. So take the second, in which %(cell)s would be a mine.",
            cell=cell,
        )
    if several:
        return Message(
            "The cells marked %(cell)s cannot all be safe, so at least one is a mine.",
            cell=cell,
        )
    if counted and mine:
        return Message("A mine on %(cell)s breaks the mine count. So %(cell)s is safe.", cell=cell)
    if counted:
        return Message(
            "With %(cell)s safe, the mine count fails. So %(cell)s is a mine.", cell=cell
        )
    if mine:
        return Message(
            "A mine on %(cell)s leads to a failure, marked in red. So %(cell)s is safe.",
            cell=cell,
        )
    return Message(
        "With %(cell)s safe, what is marked in red would fail. So %(cell)s is a mine.",
        cell=cell,
    )


def all_layouts(*, safe: bool, counted: bool) -> Message:
    """Return the sentence that every fitting layout has the marked cell `safe`, or else a mine.

    With `counted`, it says that the layouts fit the mine count as well as the numbers.
    """
    if safe and counted:
        return Message(
            "No layout that fits the numbers and the mine count has a mine on the ticked cell."
        )
    if safe:
        return Message("No layout that fits the highlighted numbers has a mine on the ticked cell.")
    if counted:
        return Message(
            "Every layout that fits the numbers and the mine count has a mine where marked."
        )
    return Message("Every layout that fits the highlighted numbers has a mine where marked.")
