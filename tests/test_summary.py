"""What a run of the tests leaves out is counted at its end."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).parents[1]
TESTS = """
import pytest
from tests.support.needs import sample

@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
@pytest.mark.sqlite_suffices
def test_marked(kind):
    assert sample(3, thorough=50)

@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_unmarked(kind):
    pass
"""


def test_skips_and_samples_in_a_worker_reach_the_summary(tmp_path):
    (tmp_path / "test_it.py").write_text(TESTS)
    for name in "pyproject.toml", "tests/conftest.py":
        shutil.copy(TOP / name, tmp_path)
    command = [sys.executable, "-m", "pytest", "-q", "--numprocesses=1", "test_it.py"]
    environment = os.environ | {"PYTHONPATH": str(TOP), "MINESWEEPER_THOROUGH": "0"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "3 passed, 1 skipped" in done.stdout
    assert "   1 SQLite suffices" in done.stdout
    assert "test_it.py:8: 3 in place of 50" in done.stdout
