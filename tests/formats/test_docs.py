"""The examples in docs/formats.md are true."""

import doctest
import re
from pathlib import Path

import pytest

from minesweeper.formats import read_board, read_position
from minesweeper.rules.size import Size
from tests.formats.samples import LAYOUT

PAGE = Path(__file__).parents[2] / "docs" / "formats.md"
EXAMPLES = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))


@pytest.mark.parametrize("name", ["grid", "hex", "link", "id"])
def test_the_layouts_are_one_board(name):
    assert read_board(EXAMPLES[name]).layout == LAYOUT


def test_the_position_example_is_read():
    assert read_position(EXAMPLES["position"].encode()).size == Size(4, 3, 2)


def test_the_python_example_prints_what_it_shows():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
