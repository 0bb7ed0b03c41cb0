"""The catalogue that a request is answered from."""

from minesweeper.messages import ENGLISH, Message


def say(message: Message | str) -> str:
    """A message in the words of the player who is asking. Plain text is left as it is."""
    return message if isinstance(message, str) else message.translated(ENGLISH)
