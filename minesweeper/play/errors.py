"""Why a use case says no."""

from minesweeper.messages import ExplainedError, Message

NO_SUCH_GAME = Message(
    "There is no such game of yours. It may have been deleted, or cleared as unplayed."
)


class NotFoundError(ExplainedError):
    """There is no such thing, or it is someone else's."""


class RefusedError(ExplainedError):
    """The thing exists, but the rules do not allow this now."""


class TooManyError(ExplainedError):
    """A request or a game is past one of the stated limits."""
