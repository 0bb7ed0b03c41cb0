"""Past games: the list, progress, imports, and the archive of all a player's data."""
