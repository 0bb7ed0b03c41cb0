"""One game: starting it, its moves and clock, advice, and its result."""
