"""Turning what the core returns into whole sentences, in the player's language and theme."""

from minesweeper.web.words.catalogue import say

__all__ = ["say"]
