"""Turning what the core returns into whole sentences, in the player's language and theme."""
