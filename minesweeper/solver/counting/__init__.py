"""How many layouts fit a position, and so the chance of a mine in each cell."""
