"""Use cases: what a player can do, each joining the rules, the solver and the store."""
