"""Downloading all of a player's data as one zip file, and restoring it."""
