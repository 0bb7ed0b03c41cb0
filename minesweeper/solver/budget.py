"""Limits on work, in steps and not in seconds, so that the same input gives the same answer."""

# The steps allowed for one position. A step takes about a microsecond.
POSITION_STEPS = 250_000


class OutOfStepsError(Exception):
    """A budget has run out. The solver's public functions catch this, so callers never see it."""


class Budget:
    """The steps that a piece of work has left."""

    def __init__(self, steps: int = POSITION_STEPS) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        """Take `steps` from the budget, or take none and raise `OutOfStepsError`."""
        if steps > self.left:
            raise OutOfStepsError
        self.left -= steps
