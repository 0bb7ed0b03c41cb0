import os

import pytest

THOROUGH = os.environ.get("MINESWEEPER_THOROUGH") == "1"


def missing(what):
    """Skip for want of a program. CI installs them all, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}.")
    pytest.skip(f"needs {what}")


def sample(usual, *, thorough):
    """The sample that every run has time for, or the full one with MINESWEEPER_THOROUGH=1."""
    return thorough if THOROUGH else usual
