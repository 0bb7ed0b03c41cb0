import os
import sys

import pytest

THOROUGH = os.environ.get("MINESWEEPER_THOROUGH") == "1"
# Where this process has taken a sample, and how large a one. The run's summary lists them.
samples_taken = {}


def missing(what):
    """Skip for want of a program. CI installs them all, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}.")
    pytest.skip(f"needs {what}")


def sample(usual, *, thorough):
    """The sample that every run has time for, or the full one with MINESWEEPER_THOROUGH=1."""
    if THOROUGH:
        return thorough
    caller = sys._getframe(1)
    place = f"{os.path.relpath(caller.f_code.co_filename)}:{caller.f_lineno}"
    samples_taken[place] = f"{_amount(usual)} in place of {_amount(thorough)}"
    return usual


def _amount(cases):
    return cases if isinstance(cases, int | str) else len(cases)
