"""Random names for players, games and links."""

import secrets


def new_token(size: int = 12) -> str:
    """`size` random bytes, written so that they are safe in a URL."""
    return secrets.token_urlsafe(size)
