"""Minesweeper in the browser. `docs/reference.md` lists the public surface."""
