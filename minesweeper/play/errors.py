"""Why a use case says no. Each message is a sentence for the player."""


class NotFoundError(Exception):
    """There is no such thing, or it is someone else's."""


class RefusedError(Exception):
    """The thing exists, but the rules do not allow this now."""


class TooManyError(Exception):
    """A request or a game is past one of the stated limits."""
