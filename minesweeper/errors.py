"""The errors with which a use case refuses a request."""

from minesweeper.messages import ExplainedError, Message

NO_SUCH_GAME = Message(
    "There is no such game of yours. It may have been deleted, or cleared as unplayed."
)


class NotFoundError(ExplainedError):
    """What was asked for does not exist, or belongs to someone else."""


class RefusedError(ExplainedError):
    """What was asked for exists, but the rules do not allow this now."""


class RetryLaterError(ExplainedError):
    """The request cannot be served now. Asking again after `retry_after` seconds may work."""

    def __init__(self, message: Message, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class TooManyError(ExplainedError):
    """A request or a game is past one of the stated limits."""


class StoreError(Exception):
    """The database cannot be used, for now or at all. The message is one line for the host."""
