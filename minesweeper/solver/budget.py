"""Limits on work, in steps and not in seconds, so that the same input gives the same answer."""

# A step is about a microsecond. This many go to one position.
POSITION_STEPS = 250_000


class OutOfStepsError(Exception):
    """The work was abandoned. The solver's public functions catch this and answer otherwise."""


class Budget:
    """The steps that a piece of work has left."""

    __slots__ = ("left",)

    def __init__(self, steps: int = POSITION_STEPS) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        """Pay for work before doing it. Work that is refused costs nothing."""
        if steps > self.left:
            raise OutOfStepsError
        self.left -= steps
