"""Proofs as a player gets them: every scene is judged by its marks alone, by brute force."""

import re
from collections import Counter
from random import Random

import pytest

from minesweeper import solver
from minesweeper.explaining.notes import Chip, Chips, Mark
from minesweeper.explaining.proofs import all_notes
from minesweeper.explaining.scenes import Part, scenes
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import Size
from minesweeper.rules.view import FLAG, HIDDEN, View, is_open
from minesweeper.solver import Grade, ProofStep, Rule, hint, judge, odds
from minesweeper.solver.proofs import search
from tests.solver.positions import (
    EXPERT,
    assert_proved,
    covered,
    drawn,
    follows,
    lattice,
    played_views,
    satisfiable,
    showing,
    small_position,
)
from tests.support.needs import sample

# What a sentence speaks of, and the marks of which one must then be on the board.
MENTIONS = {
    "outlined": {Mark.SHARED},
    "highlighted": {Mark.CLUE},
    "in red": {Mark.FAILS},
    "which (is|are) marked|Counting known mines": {Mark.KNOWN_MINE, Mark.IF_MINE},
    "ticked as safe": {Mark.KNOWN_SAFE},
    "crossed": {Mark.WRONG_FLAG},
    "faded": {Mark.UNPROVED, Mark.SHARED},
    "(is|are) safe": {Mark.SAFE, Mark.WRONG_FLAG},
    "would be safe": {Mark.IF_SAFE},
    "would be (a mine|mines)": {Mark.IF_MINE},
    "(?<!at least one )(is a mine|are mines)": {Mark.MINE},
}


def proofs_of(views, rng):
    """The proof of each view's hint, of one of its mines, and of a chord that is doomed."""
    for view in views:
        if proof := hint(view).proof:
            yield proof
        found = odds(view)
        if mines := sorted(found.mines):
            proof = solver.proof_of_blunder(view, [mine := rng.choice(mines)])
            assert all_notes(proof)[-1].marks[mine] is Mark.MINE
            yield proof
        halves = [cell for cell, chance in found.chances.items() if chance == 0.5][:2]
        if len(halves) == 2 and judge(view, halves).grade is Grade.BLUNDER:
            yield solver.proof_of_blunder(view, halves)


def assert_drawn(proof):
    """Returns the kinds of scene that were seen."""
    view, seen = proof.view, Counter()
    assert_proved(view, proof)
    for scene, note in zip(scenes(proof), all_notes(proof), strict=True):
        marks, step = note.marks, scene.step
        text = " ".join(map(str, note.sentences))
        for words, wanted in MENTIONS.items():
            assert not re.search(words, text) or wanted & set(marks.values()), (text, marks)
        assert_chips_match(note, view)
        assert_sums_add_up(note, view, scene.known)
        assert len(re.findall("[a-z]+", " ".join(map(str, note.sentences[:2])))) <= 29, text

        numbers = tuple(cell for cell in marks if marks[cell] in (Mark.CLUE, Mark.FAILS))
        fresh = () if scene.part in (Part.SUPPOSED, Part.FAILED) else (*step.safe, *step.mines)
        known = {cell: 1 for cell in proof.flags if cell not in marks} | {
            cell: int(mark.endswith("mine"))
            for cell, mark in marks.items()
            if mark.endswith(("mine", "safe")) and cell not in fresh
        }
        assert known == dict.fromkeys(scene.known.safe, 0) | dict.fromkeys(scene.known.mines, 1)
        counted = "board has" in text or "Mines left" in text
        if scene.part is Part.FAILED:
            assert not satisfiable(view, numbers, known, counted=counted), (proof, text)
        elif not step.case:
            shown = ProofStep(step.rule, step.pattern, numbers, step.safe, step.mines)
            # Under a supposition the numbers may already contradict, which proves anything.
            fits = satisfiable(view, numbers, known, counted=counted)
            assert follows(view, shown._replace(uses_mine_count=counted), known) or (
                scene.known.supposed and not fits
            ), (proof, text)
        assert all(cell in marks for cell in fresh)
        seen[scene.part if step.case else step.rule, len(scene.known.supposed)] += 1
    return seen


def assert_chips_match(note, view):
    """A number in the words is on the board, with the same letter."""
    values = [value for sentence in note.sentences for value in sentence.values.values()]
    values += [part for value in values if isinstance(value, Chips) for part in value.parts]
    for chip in (value for value in values if isinstance(value, Chip)):
        cells = [cell for cell in note.marks if note.letters.get(cell, "") == chip.letter]
        assert cells
        if str(chip)[0].isdigit():
            [number] = (cell for cell in cells if is_open(view.cells[cell]))
            assert view.cells[number] == int(str(chip)[0]) != 0


def assert_sums_add_up(note, view, known):
    """The mine counter takes off every flag, so a flag that the sum leaves out is marked."""
    mines = known.mines
    for sentence in note.sentences:
        values = sentence.values
        if "left" in values:
            assert values["proved"] == len(mines - known.doubtful)
            flags = {cell for cell, state in enumerate(view.cells) if state == FLAG}
            assert flags - mines <= note.marks.keys()
            assert values["left"] == view.size.mines - len(mines)
        if "sum" in values:
            sides = [it for it in str(values["sum"]).split("=") if re.search(r"\d", it)]
            terms = [re.findall(r"(−?)\s*(\d+)", side) for side in sides]
            assert len({sum(-int(n) if less else int(n) for less, n in it) for it in terms}) == 1


def test_every_scene_follows_from_what_is_drawn_on_small_positions():
    rng, seen = Random(1), Counter()
    views = (small_position(rng) for _ in range(sample(2000, thorough=20_000)))
    for proof in proofs_of(views, rng):
        seen += assert_drawn(proof)
    assert min(seen[it, 0] for it in (Rule.ONE_NUMBER, Rule.PAIR, Rule.SUM, Part.CONCLUDED)) > 100
    assert min(seen[it, 1] for it in (Rule.ONE_NUMBER, Rule.PAIR, Part.FAILED)) > 5


def test_every_scene_follows_from_what_is_drawn_in_play():
    seen, scale = Counter(), sample(1, thorough=10)
    views = played_views(EXPERT, 150 * scale, 2) + played_views(Size(9, 9, 20), 500 * scale, 3)
    for proof in proofs_of(views, Random(4)):
        seen += assert_drawn(proof)
        seen[Rule.RUN, 0] += any(step.rule is Rule.RUN for step in proof.steps)
        assert len(scenes(proof)) <= 30
    assert min(seen[it, 0] for it in (Rule.PAIR, Rule.RUN, Rule.SUM, Part.CONCLUDED)) > 3


def test_the_mines_of_a_count_are_found_a_few_at_a_time_with_a_running_total():
    # Lone mines all over an open board, and a walled corner that only the count decides.
    lone = [row * 19 + col for row in (4, 7, 10) for col in range(1, 19, 3)]
    layout = Layout.of(19, 12, [1, 19, 20, *lone])
    view = showing(layout, set(range(19 * 12)) - {0, *layout.mines})
    proof = hint(view).proof
    assert_drawn(proof)
    *finding, count = all_notes(proof)
    found = set()
    for note in finding:
        fresh = {cell for cell, mark in note.marks.items() if mark is Mark.MINE}
        assert 0 < len(fresh) <= 8
        assert max(view.size.distance(min(fresh), it) for it in fresh) <= 8
        found |= fresh
        assert str(note.sentences[-1]) == f"Mines proved so far: {len(found)} of 21."
    assert str(count.sentences[0]) == "Mines left: 21 − 21 proved = 0."


def test_a_supposition_splits_into_cases_where_it_must():
    seen = Counter()
    for seed in sample([359, 402, 448], thorough=range(450)):
        _, view = lattice(7, 7, 14, seed)
        for cell in sorted(odds(view).safe)[-2:]:
            proof = solver.proof_of_safety(view, [cell])
            if proof.conclusion.rule is Rule.SUPPOSE:
                seen += assert_drawn(proof)
    assert seen[Part.FAILED, 2] > 0


def test_reasoning_that_is_too_long_to_find_gives_way_to_all_layouts(monkeypatch):
    monkeypatch.setattr(search, "POSITION_STEPS", 0)
    rng, rules = Random(1), Counter()
    for view in (small_position(rng) for _ in range(400)):
        if (proof := hint(view).proof) and proof.pattern in ("suppose", "count"):
            assert_proved(view, proof)
            [rule] = [it.rule for it in proof.steps if it.pattern in ("suppose", "count")]
            rules[rule] += 1
            said = any("too long" in str(note.sentences[0]) for note in all_notes(proof))
            assert said is (rule is not Rule.SUM)
    assert rules.keys() == {Rule.SUM, Rule.ALL_LAYOUTS, Rule.ALL_LAYOUTS_OF_BOARD}


def test_a_flag_that_cannot_be_proved_is_faded_and_not_used():
    proof = hint(drawn(3, "11...", "F....", ".....")).proof
    [note] = all_notes(proof)
    assert (proof.flags, note.marks[5]) == ((), Mark.SHARED)
    assert "does not count" in str(note.sentences[-1])


def test_a_clash_names_numbers_that_cannot_all_hold_and_none_to_spare():
    rng, kinds = Random(2), Counter()
    for _ in range(500):
        view = small_position(rng)
        cells = bytearray(view.cells.replace(bytes([FLAG]), bytes([HIDDEN])))
        changed = rng.choice([cell for cell in range(len(cells)) if cell not in covered(view)])
        cells[changed] = max(cells[changed] + rng.choice([-1, 1]), 0)
        view = View(view.size, bytes(cells))
        every = [cell for cell, state in enumerate(cells) if is_open(state)]
        if satisfiable(view, every, {}, counted=True):
            continue
        with pytest.raises(solver.ContradictionError):
            odds(view)
        numbers, counted = solver.clash(view)
        assert counted == satisfiable(view, every, {}, counted=False)
        assert not satisfiable(view, numbers, {}, counted=counted)
        for spare in numbers:
            assert satisfiable(view, set(numbers) - {spare}, {}, counted=counted)
        kinds[counted, min(len(numbers), 2)] += 1
    assert min(kinds[False, 1], kinds[False, 2], kinds[True, 2]) > 5
