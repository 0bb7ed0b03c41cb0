import re
from dataclasses import replace
from random import Random

import pytest
from flask import Flask

from minesweeper.explaining.notes import Mark
from minesweeper.model.game import ANSWER
from minesweeper.play.game.advice import Advice, WrongChord
from minesweeper.play.game.solver_tasks import GradedMove, with_proof
from minesweeper.rules.view import FLAG, View
from minesweeper.solver import Hint, Reason, Rule, easiest_proof_near, hint, judge
from minesweeper.solver.proofs.hints import _effort
from minesweeper.web.board.words.advice import note_on
from minesweeper.web.board.words.verdicts import explain
from minesweeper.web.words.notes import as_text
from minesweeper.web.words.numbers import percent
from tests.solver.positions import EXPERT, TANGLED, covered, drawn, picture, small_position


@pytest.fixture(autouse=True)
def as_a_stranger():
    with Flask("words").app_context():
        yield


def hinted(view, step=ANSWER):
    return note_on(Advice(hint(view), step), view)


def told(view):
    """Where to look, and then each step."""
    return [as_text(hinted(view, step)) for step in range(hinted(view).steps + 1)]


def verdict(view, *cells):
    return explain(with_proof(GradedMove.of(judge(view, cells), cells[0], view.size), view, cells))


@pytest.mark.parametrize(
    ("view", "texts"),
    [
        (
            drawn(2, "1.1..."),
            [
                "Look at the highlighted numbers.",
                "This 1 touches only one covered cell, so it is a mine.",
                "This 1 already has its one mine, which is marked. So its other covered neighbour "
                "is safe.",
            ],
        ),
        (
            drawn(2, "1F1..."),
            [
                "Look at the highlighted 1.",
                "This 1 already has its one mine, which is marked. So its other covered neighbour "
                "is safe.",
            ],
        ),
        (
            drawn(5, ".13.", "....", "...."),
            [
                "Look at the highlighted numbers.",
                "The 1 (A) allows only one mine in the outlined cells. The 3 (B) needs 3, so its "
                "2 other cells are mines.",
                "Counting known mines, the 3 (B) has its last mine in the outlined cells. They "
                "touch the 1 (A) too and give it all it needs, so its other cells are safe.",
            ],
        ),
        (
            picture("#!.... *F.... oF.F.. *F.... #!.F.."),
            [
                "Count the mines that are left. Look at the highlighted numbers.",
                "Mines left: 7 − 5 proved = 2. The highlighted numbers still need that many in "
                "the outlined cells: A + B = (2\xa0−\xa01) + (2\xa0−\xa01) = 2. So every other "
                "covered cell is safe.",
            ],
        ),
        (
            picture("#!.... *F.... o*.F.. *F.... #!.F.."),
            [
                "First find the sure mines, then count how many are left. Look at the "
                "highlighted numbers.",
                "Counting known mines, this 3 needs one more mine. It has only one cell left, so "
                "that is a mine. Mines proved so far: 5 of 7.",
                "Mines left: 7 − 5 proved = 2. The highlighted numbers still need "
                "that many in the outlined cells: A + B = (2\xa0−\xa01) + (2\xa0−\xa01) = 2. So "
                "every other covered cell is safe.",
            ],
        ),
        (
            drawn(1, "F1."),
            [
                "No cell is certainly safe.",
                "No cell is certainly safe. The marked cell has the lowest risk, 50%. Played out "
                "to the end, no other choice wins more often. Nothing proves your flag on it.",
            ],
        ),
        (
            View.covered(EXPERT),
            [
                "Nothing is open yet, so there is nothing to work out.",
                "The marked cell is a good place to start.",
            ],
        ),
        (drawn(1, "1F"), ["Every safe cell is open."]),
    ],
)
def test_a_hint_says_where_to_look_and_then_why(view, texts):
    assert told(view) == texts


def test_a_supposition_is_followed_to_the_number_that_fails():
    view = picture("####*# #o...* **!... *#!!.# #*#*.#")
    _, supposed, *followed, failed, concluded = told(view)
    assert supposed.startswith("Suppose this cell, X, were a mine.")
    assert [text.startswith("Then this") for text in followed] == [True, True]
    assert failed.startswith("But then this")
    assert concluded.endswith("So X is safe.")
    assert Mark.SAFE not in hinted(view, -2).marks.values()


def test_a_hint_marks_its_numbers_first_and_its_answer_last():
    view = drawn(2, "1.1...")
    assert hinted(view, 0).marks == {0: Mark.CLUE, 2: Mark.CLUE}
    assert hinted(view, 1).marks == {0: Mark.CLUE, 1: Mark.MINE}
    assert hinted(view, 99).marks == {1: Mark.KNOWN_MINE, 2: Mark.CLUE, 3: Mark.SAFE}


def test_a_hint_never_calls_an_empty_cell_0():
    assert told(drawn(1, "0F..."))[0] == "Look at the highlighted cell."
    rng = Random(5)
    texts = " ".join(text for _ in range(200) for text in told(small_position(rng)))
    assert "An empty cell" in texts
    assert re.findall(r"(?i)(?:the|this|highlighted) 0", texts) == []


def test_a_fair_chord_is_shown_the_easiest_safe_cell_that_it_did_not_open():
    # Cell 3 is nearer to the move, but takes two steps. Cell 13 takes one.
    view = drawn(3, "1.1...........1F1")
    judgement = judge(view, [5])
    move = GradedMove.of(judgement, 6, view.size, fair=True)
    assert with_proof(move, view, [5, 7]).proof.conclusion.safe == (13,)
    opened_by_it = GradedMove.of(replace(judgement, safe=(3,)), 6, view.size, fair=True)
    assert with_proof(opened_by_it, view, [5, 13]).proof.conclusion.safe == (3,)


def test_a_wrong_flag_is_named_and_marked():
    note = hinted(drawn(2, "1.1..1.F"))
    assert [cell for cell, mark in note.marks.items() if mark is Mark.WRONG_FLAG] == [7]
    assert as_text(note).endswith("The crossed flag is wrong.")


def test_a_guess_admits_a_safer_cell_or_an_estimate():
    riskier = Hint(guess=0, chance=0.5, best_chance=0.2, reason=Reason.OUTLOOK, safest=5)
    note = note_on(Advice(riskier, ANSWER), drawn(2, ".1......"))
    assert "B has the lowest risk, 20%, but the best guess is A, at 50%. Its number" in as_text(
        note
    )
    assert (note.marks, note.letters) == ({0: Mark.GUESS, 5: Mark.SAFER}, {0: "A", 5: "B"})
    assert "an estimated" in as_text(hinted(TANGLED))
    assert as_text(verdict(TANGLED, 0)).endswith("too tangled to count exactly.")


def test_a_blunder_says_why():
    note = verdict(drawn(2, "1...."), 1)
    assert note.marks == {0: Mark.CLUE, 1: Mark.MINE}
    assert as_text(note) == (
        "That was provably a mine. This 1 touches only one covered cell, so it is a mine."
    )


def test_a_needless_guess_proves_the_cell_that_was_safe():
    note = verdict(drawn(2, "1F1..."), 5)
    assert note.marks == {1: Mark.KNOWN_MINE, 2: Mark.CLUE, 3: Mark.SAFE}
    assert as_text(note).startswith(
        "A needless guess, with a risk of 50%: there was a safe cell. This 1"
    )


def test_a_needless_guess_proves_the_easiest_safe_cell_and_the_nearest_of_equals():
    # Cell 3 is nearer, but takes two steps. Beside the flag, cell 9 takes one.
    note = verdict(drawn(3, "1.1.......1F1"), 5)
    assert (note.steps, note.marks[9]) == (1, Mark.SAFE)
    view = drawn(3, "1F1.......1F1")
    assert [verdict(view, it).marks.get(safe) for it, safe in [(5, 3), (7, 9)]] == [Mark.SAFE] * 2


def test_a_verdict_is_no_harder_than_the_hint_whatever_the_proof_takes():
    rng, rules = Random(3), set()
    for view in (small_position(rng) for _ in range(400)):
        if FLAG not in view.cells and (hinted_at := hint(view).proof):
            proof = easiest_proof_near(view, rng.choice(covered(view)))
            assert _effort(proof.steps) <= _effort(hinted_at.steps)
            rules.add(proof.conclusion.rule)
    assert rules >= {Rule.ONE_NUMBER, Rule.PAIR, Rule.SUM}


def test_a_proof_does_not_speak_of_flags_to_a_player_who_placed_none():
    rng = Random(2)
    views = [it for it in (small_position(rng) for _ in range(200)) if FLAG not in it.cells]
    texts = " ".join(text for view in views for text in told(view))
    assert ("Counting known mines" in texts, "flag" in texts.lower()) == (True, False)


def test_a_chord_that_must_hit_a_mine_is_refuted_as_a_whole():
    note = verdict(drawn(2, ".1...1."), 0, 2)
    assert note.marks == {0: Mark.SHARED, 1: Mark.FAILS, 2: Mark.SHARED}
    assert as_text(note).endswith("cannot all be safe, so at least one is a mine.")


def test_a_chord_counts_its_wrong_flags():
    note = note_on(Advice(verdict=WrongChord(1, [0, 2])), drawn(2, "F2F", "..."))
    assert (
        as_text(note) == "Your chord on the highlighted 2 trusted 2 wrong flags, now crossed out."
    )


def test_any_position_gets_finished_sentences_that_count_something():
    rng = Random(1)
    for _ in range(600):
        view = small_position(rng)
        for note in hinted(view), verdict(view, rng.choice(covered(view))):
            assert all(sentence[0].isupper() for sentence in as_text(note).split(". "))
            assert as_text(note).endswith(".")
            assert not any(
                f" 0 {noun}" in as_text(note) for noun in ("mine", "more", "cell", "safe")
            )


@pytest.mark.parametrize(
    ("chance", "text"), [(1e-300, "<1%"), (0.01, "1%"), (0.5, "50%"), (0.9949, ">99%"), (1, "100%")]
)
def test_a_chance_is_written_as_a_percentage(chance, text):
    assert percent(chance) == text
