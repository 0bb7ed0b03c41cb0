"""The solver's proofs as sentences with marked cells, for the pages and for `minesweeper solve`."""
