"""Drawing a board, for games, replays, lessons and puzzles alike."""
