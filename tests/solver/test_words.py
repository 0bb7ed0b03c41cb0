from random import Random

import pytest
from flask import Flask

from minesweeper.play.advice import Advice, WrongChord
from minesweeper.play.judging import GradedMove
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Hint, Judgement, hint, judge
from minesweeper.web.words.advice import Mark, explain, note_on
from minesweeper.web.words.numbers import percent
from tests.solver.positions import EXPERT, TANGLED, covered, drawn, small_position


@pytest.fixture(autouse=True)
def as_a_stranger():
    with Flask("words").app_context():
        yield


def hinted(view, *, explained=True):
    return note_on(Advice(hint(view), explained), view)


def verdict(view, *cells):
    return explain(GradedMove.of(judge(view, cells), cells[0], view.size))


@pytest.mark.parametrize(
    ("view", "prompt", "text"),
    [
        (
            drawn(2, "1F1..."),
            "Look at the highlighted 1.",
            "This 1 already touches 1 mine. So its other covered neighbour is safe.",
        ),
        (
            drawn(2, "1.1..."),
            "Look at the highlighted 1.",
            "Other numbers already prove 1 mine nearby. This 1 already touches 1 mine. "
            "So its other covered neighbour is safe.",
        ),
        (
            drawn(3, "11...", ".....", "....."),
            "Look at the highlighted numbers together.",
            "One 1 needs 1 mine. Every cell it can use also touches the other 1. "
            "That gives the other 1 all it needs, so the marked cells are safe.",
        ),
        (
            drawn(5, ".13.", "....", "...."),
            "Look at the highlighted 1 and 3 together.",
            "The 3 needs 3 mines. The cells it shares with the 1 can hold only 1 mine. "
            "So it has 2 mines outside them, as marked. "
            "The shared cells then give the 1 all it needs, so its remaining neighbours are safe.",
        ),
        (
            drawn(1, ".1..."),
            "Count the mines that are left. Look at the highlighted 1.",
            "The board holds 1 mine. Try every way to place exactly that many and satisfy the "
            "highlighted 1. In each of them, the marked cells are safe.",
        ),
        (
            drawn(1, "F1."),
            "No cell is certainly safe.",
            "No cell is certainly safe. The best guess is marked: its chance of a mine is 50%. "
            "Nothing proves your flag on it.",
        ),
        (
            View.covered(EXPERT),
            "Nothing is open yet, so there is nothing to work out.",
            "The marked cell is a good place to start.",
        ),
        (drawn(1, "1F"), "Every safe cell is open.", "Every safe cell is open."),
    ],
)
def test_a_hint_says_where_to_look_and_then_why(view, prompt, text):
    assert (hinted(view, explained=False).text, hinted(view).text) == (prompt, text)


def test_a_hint_marks_its_numbers_first_and_its_answer_second():
    view = drawn(2, "1.1...")
    assert hinted(view, explained=False).marks == {2: Mark.CLUE}
    assert hinted(view).marks == {1: Mark.KNOWN_MINE, 2: Mark.CLUE, 3: Mark.SAFE}
    assert hinted(drawn(2, "1F1...")).marks == {2: Mark.CLUE, 3: Mark.SAFE}


def test_a_wrong_flag_is_named_and_marked():
    note = hinted(drawn(2, "1.1..1.F"))
    assert [cell for cell, mark in note.marks.items() if mark is Mark.WRONG_FLAG] == [7]
    assert note.text.endswith("The marked flag is wrong: remove it.")


def test_a_guess_admits_a_safer_cell_or_an_estimate():
    riskier = Advice(Hint(guess=0, chance=0.5, best_chance=0.2), explained=True)
    assert "Another cell is safer" in note_on(riskier, drawn(2, ".1......")).text
    assert "an estimated" in hinted(TANGLED).text
    assert verdict(TANGLED, 0).text.endswith("too tangled to count exactly.")


def test_a_blunder_says_why():
    note = verdict(drawn(2, "1...."), 1)
    assert note.marks == {0: Mark.CLUE}
    assert note.text == (
        "That was provably a mine. This 1 touches only 1 covered cell, so that cell is a mine."
    )


def test_a_chord_that_must_hit_a_mine_highlights_only_the_numbers_beside_it():
    note = verdict(drawn(2, ".1...1."), 0, 2)
    assert note.marks == {1: Mark.CLUE}
    assert note.text.endswith("no layout with all these cells safe.")


def test_a_blunder_without_a_proof_was_proved_earlier():
    note = explain(GradedMove(Judgement(Grade.BLUNDER, 1, 0, None), 0))
    assert note.text.endswith("earlier in the game.")


def test_a_chord_counts_its_wrong_flags():
    note = note_on(Advice(verdict=WrongChord(1, [0, 2])), drawn(2, "F2F", "..."))
    assert note.text == "Your chord on the highlighted 2 trusted 2 wrong flags, now crossed out."


def test_any_position_gets_finished_sentences_that_count_something():
    rng = Random(1)
    for _ in range(2000):
        view = small_position(rng)
        for note in hinted(view), verdict(view, rng.choice(covered(view))):
            assert all(sentence[0].isupper() for sentence in note.text.split(". "))
            assert note.text.endswith(".")
            assert not any(f" 0 {noun}" in note.text for noun in ("mine", "more", "cell", "safe"))


@pytest.mark.parametrize(
    ("chance", "text"), [(1e-300, "<1%"), (0.01, "1%"), (0.5, "50%"), (0.9949, ">99%"), (1, "100%")]
)
def test_percent(chance, text):
    assert percent(chance) == text
