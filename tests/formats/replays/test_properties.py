"""Damaged files, and games that go out as files and come back."""

import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.formats.replays import (
    TimedMove,
    play_back,
    read_recording,
    record,
    write_evf,
    write_rawvf,
)
from minesweeper.model import packing
from minesweeper.model.cursor import Path
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.view import HIDDEN, QUESTION
from scripts.catalogues import TOP
from tests.support.needs import sample
from tests.support.replay_files import NAME, STARTED, evf, toollib_reads


def random_game(seed):
    """With wasted clicks, wrong flags, question marks and long waits."""
    rng = Random(seed)
    width, height = rng.randint(2, 9), rng.randint(2, 7)
    cells = range(width * height)
    layout = Layout.of(width, height, rng.sample(cells, rng.randint(1, len(cells) // 4)))
    minefield = Minefield.new(layout.size, layout, flag_win=rng.random() < 0.5)
    marks = rng.choice([[Move.FLAG], [Move.FLAG], [Move.MARK], [Move.FLAG, Move.MARK]])
    moves, clock, points = [], 0, []
    while not minefield.over:
        move, cell = rng.choice([Move.REVEAL, Move.CHORD, rng.choice(marks)]), rng.choice(cells)
        is_fatal = any(layout.counts[it] == MINED for it in minefield.targets(move, cell))
        if is_fatal and rng.random() < 0.85:
            continue
        if minefield.status == "playing":
            clock += rng.choice([0, 1, 255, 256, 700, 70_000])
            points.append((clock, rng.randrange(16 * width), rng.randrange(16 * height)))
        moves.append(TimedMove(clock, move, cell))
        minefield.play(move, cell)
    return minefield, moves, Path.of(points * (seed % 2))


GAMES = [random_game(seed) for seed in range(sample(300, thorough=3000))]


def as_evf(minefield, moves, path):
    recording = record(minefield, moves, path, no_guess=True, assisted=False, for_evf=True)
    return write_evf(recording, STARTED)


def test_a_game_comes_back_from_rawvf_as_it_was():
    for minefield, moves, path in GAMES:
        recording = record(minefield, moves, path, no_guess=True, assisted=True, for_evf=False)
        back = read_recording(write_rawvf(recording, "2021-03-04T05:06:07+00:00").encode())
        game = play_back(back)
        assert (game.moves, game.minefield.view) == (moves, minefield.view)
        assert game.minefield.cells == minefield.cells
        assert (back.rules.no_guess, back.rules.assisted) == (True, True)


def needs_another_form(minefield, moves):
    for _, move, cell in moves:
        on_zero = minefield.cells[cell] == 0
        changed = minefield.play(move, cell)
        early_click = move is Move.REVEAL and minefield.status == "ready"
        yield move is Move.MARK or early_click or (on_zero and changed)


def test_a_game_comes_back_from_evf_with_all_but_its_question_marks():
    unchanged = 0
    for minefield, moves, path in GAMES:
        back = read_recording(as_evf(minefield, moves, path))
        game = play_back(back)
        assert (back.layout, back.started, back.rules.no_guess) == (minefield.layout, STARTED, True)
        assert game.minefield.status == minefield.status
        assert game.minefield.cells == minefield.cells.replace(bytes([QUESTION]), bytes([HIDDEN]))
        assert {it.clock for it in game.moves} == {it.clock for it in moves}
        if not any(needs_another_form(minefield.untouched(), moves)):
            assert game.moves == moves
            unchanged += 1
    assert unchanged > len(GAMES) / 3


def test_ms_toollib_reads_our_evf_to_the_same_board_result_and_time():
    assert {it.status for it, _, _ in GAMES} == {"won", "lost"}
    readings = toollib_reads(as_evf(*game) for game in GAMES)
    for seed, ((minefield, moves, _), read) in enumerate(zip(GAMES, readings, strict=True)):
        assert read == {
            "mines": minefield.layout.mines,
            "status": minefield.status,
            "official": False,
            "milliseconds": moves[-1].clock,
            "3bv": three_bv(minefield.layout, minefield.cells)[1],
        }, seed


def test_ms_toollib_reads_the_versions_of_evf_as_the_tests_build_them():
    files = [evf(version=it).replace(NAME, b"UTF-8") for it in range(5)]
    read = [(it["mines"], it["status"], it["milliseconds"]) for it in toollib_reads(files)]
    assert read == [([10, 14, 22], "won", 3250)] * 5


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(-(2**50), 2**50), st.integers(-300, 300)), min_size=1))
def test_packed_columns_come_back(rows):
    columns = [list(it) for it in zip(*rows, strict=True)]
    assert packing.unpack(packing.pack(*columns), 2) == columns


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_no_damage_crashes_a_reader_or_takes_it_past_its_caps():
    command = [
        sys.executable,
        "-m",
        "tests.formats.replays.fuzz",
        sample("4000", thorough="200000"),
    ]
    done = subprocess.run(command, cwd=TOP, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    read, refused = map(int, done.stdout.split())
    assert min(read, refused) > 200
