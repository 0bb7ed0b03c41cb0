"""The grades of no-guess boards. See "Graded boards" in docs/solver.md."""

from enum import StrEnum


class Logic(StrEnum):
    """How much reasoning a no-guess board takes from its start cell. The values are stored."""

    ANY = "any"  # Whatever the board happens to take.
    EASY = "easy"  # Single numbers clear it.
    MEDIUM = "medium"  # It needs pairs of numbers several times, and nothing harder.
    HARD = "hard"  # It needs more than pairs several times.
