"""Turning a proof into notes: one for each scene, with marks on the cells that it relies on."""

from collections.abc import Sequence
from dataclasses import replace

from minesweeper.explaining import steps
from minesweeper.explaining.cell_names import LETTERED
from minesweeper.explaining.notes import Chip, Chips, Mark, Note
from minesweeper.explaining.scenes import Part, Scene, scenes
from minesweeper.explaining.steps import Number
from minesweeper.messages import Message, Plural
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, HIDDEN, View
from minesweeper.solver import Fault, Proof, Rule

LETTERS = "ABCDEFGHIJKL"
SUPPOSED_LETTERS = "XYZ"
# The first press of Hint highlights all of a proof's numbers if there are at most this many.
MOST_POINTED_AT = 5


def where_to_look(proof: Proof) -> Note:
    """Return a note that points to the numbers or mine count that a proof uses, not its answer."""
    last = proof.conclusion
    numbers = {number for step in proof.steps for number in step.numbers}
    numbers = numbers if len(numbers) <= MOST_POINTED_AT else set(last.numbers)
    sentences = []
    if last.uses_mine_count and any(step.mines for step in proof.steps[:-1]):
        sentences.append(Message("First find the sure mines, then count how many are left."))
    elif last.uses_mine_count:
        sentences.append(Message("Count the mines that are left."))
    if not all(proof.view.cells[it] for it in numbers):  # An empty cell shows no number.
        look = Plural(
            "Look at the highlighted cell.", "Look at the highlighted cells.", len(numbers)
        )
        sentences.append(look)
    elif len(numbers) == 1:
        number = Chip(str(proof.view.cells[min(numbers)]))
        sentences.append(Message("Look at the highlighted %(number)s.", number=number))
    elif numbers:
        sentences.append(Message("Look at the highlighted numbers."))
    return Note(sentences, dict.fromkeys(sorted(numbers), Mark.CLUE), steps=len(scenes(proof)))


def step_note(proof: Proof, step: int) -> Note:
    """Return the note for a proof's step, counted from 1 or back from -1, and kept in range."""
    shown = scenes(proof)
    step = min(max(step if step > 0 else len(shown) + 1 + step, 1), len(shown))
    return replace(_NoteBuilder(proof.view, shown[step - 1]).note(), step=step, steps=len(shown))


def all_notes(proof: Proof) -> list[Note]:
    """Return a note for each step of a proof, in order."""
    return [_NoteBuilder(proof.view, scene).note() for scene in scenes(proof)]


class _NoteBuilder:
    """Builds the note for one scene, marking each cell as a sentence comes to mention it."""

    def __init__(self, view: View, scene: Scene) -> None:
        self.view, self.part, self.step, self.known = view, scene.part, scene.step, scene.known
        self.supposing, self.leads_to_count = bool(scene.known.supposed), scene.leads_to_count
        self.marks: dict[Cell, Mark] = {}
        self.letters: dict[Cell, str] = {}

    def note(self) -> Note:
        sentences = self._sentences()
        if self.leads_to_count:
            proved = len(self.known.mines.union(self.step.mines))
            sentences.append(steps.mines_so_far(proved, self.view.size.mines))
        if self.part not in (Part.SUPPOSED, Part.FAILED):
            self._mark_conclusion()
        flags = [mark for cell, mark in self.marks.items() if self.view.cells[cell] == FLAG]
        if Mark.UNPROVED in flags or Mark.SHARED in flags:
            sentences.append(Message("A faded flag is unproved, and does not count."))
        if wrong := flags.count(Mark.WRONG_FLAG):
            crossed = Plural("The crossed flag is wrong.", "The crossed flags are wrong.", wrong)
            sentences.append(crossed)
        self._mark_what_is_known()
        named = self.part in (Part.CONCLUDED, Part.SUPPOSED) or not self.supposing
        pattern = self.step.pattern if named else None
        return Note(sentences, self.marks, self.letters, pattern=pattern, reduced=self.step.reduced)

    def _sentences(self) -> list[Message]:
        step, supposing = self.step, self.supposing
        decided = len(step.safe or step.mines)
        if step.case:
            return self._supposition()
        if step.rule is Rule.ONE_NUMBER and len(step.numbers) > 1:
            self._numbers(step.numbers, lettered=False)
            return [steps.several_numbers(safe=bool(step.safe), supposing=supposing)]
        if step.rule is Rule.ONE_NUMBER:
            [one] = self._numbers(step.numbers, lettered=False)
            if step.safe:
                return steps.satisfied(one, decided, supposing=supposing)
            return [steps.all_mines(one, supposing=supposing)]
        if step.rule is Rule.PAIR:
            more, less = self._pair(step.numbers)
            words = steps.pair_proves_safe if step.safe else steps.pair_proves_mines
            return words(more, less, decided, supposing=supposing)
        if step.rule is Rule.SUM:
            count = self._count(step.numbers)
            return steps.by_mine_count(count, decided, safe=bool(step.safe), supposing=supposing)
        self._numbers(step.numbers, lettered=False)
        outcome = steps.all_layouts(safe=bool(step.safe), counted=step.uses_mine_count)
        return [steps.TOO_LONG, outcome]

    def _supposition(self) -> list[Message]:
        assert self.step.case
        safe, mines, _, fault, numbers = self.step.case
        depth = len(self.known.supposed) - (self.part is not Part.CONCLUDED)
        letter = SUPPOSED_LETTERS[depth]
        self.letters.update(dict.fromkeys(safe + mines, letter))
        supposed = {"mine": bool(mines), "several": len(safe) > 1, "nested": depth > 0}
        counted = fault in (Fault.NEED_MORE, Fault.NO_ROOM)
        if self.part is Part.SUPPOSED:
            return [steps.suppose(Chip(letter, letter), **supposed)]
        if self.part is Part.CONCLUDED:
            self.marks.update(dict.fromkeys(() if counted else numbers, Mark.FAILS))
            return [steps.conclude(Chip(letter, letter), **supposed, counted=counted)]
        if counted:
            return steps.count_fails(self._count(numbers), too_many=fault is Fault.NEED_MORE)
        if fault is Fault.PAIR:
            return steps.pair_fails(*self._pair(numbers))
        [one] = self._numbers(numbers, lettered=False)
        self.marks[numbers[0]], self.letters[numbers[0]] = Mark.FAILS, "!"
        return [steps.number_fails(one._replace(chip=Chip(str(one.shown), "!")))]

    def _numbers(self, cells: tuple[Cell, ...], *, lettered: bool) -> list[Number]:
        """Mark and describe some numbers, and mark the known cells around them."""
        letters = dict(zip(sorted(cells), LETTERS, strict=False)) if lettered else {}
        self.letters.update(letters)
        found, known = [], self.known
        for cell in cells:
            self.marks[cell], shown = Mark.CLUE, self.view.cells[cell]
            covered = {
                it for it in self.view.size.neighbours(cell) if self.view.cells[it] >= HIDDEN
            }
            mines, safe = covered & known.mines, covered & known.safe
            unknown = covered - mines - safe
            self.marks.update(dict.fromkeys(sorted(mines - known.doubtful), Mark.KNOWN_MINE))
            self.marks.update(dict.fromkeys(sorted(safe - known.doubtful), Mark.KNOWN_SAFE))
            self.marks.update((it, Mark.UNPROVED) for it in unknown if self.view.cells[it] == FLAG)
            letter = letters.get(cell, "")
            chip = Chip(
                LETTERED.having(cell=shown, letter=letter) if letter else str(shown), letter
            )
            found.append(Number(chip, shown, shown - len(mines), frozenset(unknown), len(safe)))
        return found

    def _pair(self, cells: tuple[Cell, ...]) -> list[Number]:
        more, less = pair = self._numbers(cells, lettered=True)
        self.marks.update(dict.fromkeys(sorted(more.cells & less.cells), Mark.SHARED))
        return pair

    def _count(self, cells: tuple[Cell, ...]) -> steps.Count:
        """Outline each number's cells in its colour, and write the sum out."""
        lettered = len(cells) <= len(LETTERS)
        numbers = self._numbers(tuple(sorted(cells)), lettered=lettered)
        for number in numbers:
            self.marks.update(dict.fromkeys(sorted(number.cells), Mark.SHARED))
            self.letters.update(dict.fromkeys(number.cells if lettered else (), number.chip.letter))
        total = sum(number.need for number in numbers)
        names = [Chip(number.chip.letter, number.chip.letter) for number in numbers if lettered]
        needs = [_need(number, bracketed=len(numbers) > 1) for number in numbers]
        result = [] if needs == [str(total)] else [str(total)]
        sides = [_added(names), _added(needs), _added(result)]
        formula = Chips([part for side in sides if side for part in ("=", *side)][1:])
        covered = sum(state >= HIDDEN for state in self.view.cells)
        mines = self.known.mines
        # The counter takes off every flag, so those that this sum leaves out must stand out.
        for cell, state in enumerate(self.view.cells):
            if state == FLAG and cell not in mines and cell not in self.known.safe:
                self.marks.setdefault(cell, Mark.UNPROVED)
        return steps.Count(
            total=self.view.size.mines,
            proved=len(mines - self.known.doubtful),
            supposed=len(mines & self.known.doubtful),
            numbers=len(numbers),
            formula=formula if numbers else None,
            others=covered - len(mines | self.known.safe) - sum(len(it.cells) for it in numbers),
        )

    def _mark_conclusion(self) -> None:
        step, states = self.step, self.view.cells
        for cell in step.safe:
            certain = Mark.WRONG_FLAG if states[cell] == FLAG else Mark.SAFE
            self.marks[cell] = Mark.IF_SAFE if self.supposing else certain
        self.marks.update(dict.fromkeys(step.mines, Mark.IF_MINE if self.supposing else Mark.MINE))
        self.marks.update(dict.fromkeys(step.not_all_safe, Mark.SHARED))

    def _mark_what_is_known(self) -> None:
        known = self.known
        for cell in sorted(known.doubtful):
            self.marks[cell] = Mark.IF_MINE if cell in known.mines else Mark.IF_SAFE
        for letter, cells in zip(SUPPOSED_LETTERS, known.supposed, strict=False):
            self.letters.update(dict.fromkeys(cells, letter))
        for cell in known.safe:
            self.marks.setdefault(cell, Mark.EARLIER_SAFE)
        for cell in known.mines:
            if self.view.cells[cell] != FLAG:
                self.marks.setdefault(cell, Mark.EARLIER_MINE)


def _need(number: Number, *, bracketed: bool) -> str:
    """Write what a number needs as "3 − 2", since "A = 1" alone would seem to contradict the 3."""
    if not number.reduced:
        return str(number.need)
    difference = f"{number.shown}\u00a0−\u00a0{number.shown - number.need}"
    return f"({difference})" if bracketed else difference


def _added(terms: Sequence[Chip | str]) -> list[Chip | str]:
    return [part for term in terms for part in ("+", term)][1:]
