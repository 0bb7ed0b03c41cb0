"""Random names for players, games and links."""

import secrets


def new_token(size: int = 12) -> str:
    """Return `size` random bytes as text that is safe in a URL and cannot be guessed."""
    return secrets.token_urlsafe(size)
