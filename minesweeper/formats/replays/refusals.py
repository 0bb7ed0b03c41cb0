"""The limits and errors that the readers of replay files share."""

from minesweeper.messages import Figure, Message
from minesweeper.rules.size import LONGEST_SIDE, BoardError

MOST_EVENTS = 250_000


def unsupported_rule(rule: Message | str) -> BoardError:
    """Return the error to raise for a game played by a rule that we do not have."""
    return BoardError(
        Message("This game was played by rules that we do not have: %(rule)s.", rule=rule)
    )


def unsupported_version(name: str, version: int) -> BoardError:
    """Return the error to raise for a version of the format `name` that we cannot read."""
    return BoardError(
        Message(
            "This is version %(version)s of %(format)s, which we cannot read yet.",
            version=version,
            format=name,
        )
    )


def cut_off(name: str) -> BoardError:
    """Return the error to raise when a file in the format `name` ends early."""
    return BoardError(Message("This %(format)s file is cut off.", format=name))


def too_many_events() -> BoardError:
    """Return the error to raise for a file with more than `MOST_EVENTS` events."""
    most = Figure(MOST_EVENTS)
    return BoardError(Message("A replay file can hold at most %(most)s events.", most=most))


def check_longest_side(width: int, height: int) -> None:
    """Raise `BoardError` if a side of the board is longer than `LONGEST_SIDE`."""
    if max(width, height) > LONGEST_SIDE:
        raise BoardError(
            Message(
                "This board is %(width)s×%(height)s, and a side can have at most %(most)s cells.",
                width=width,
                height=height,
                most=LONGEST_SIDE,
            )
        )
