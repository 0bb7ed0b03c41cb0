"""Puzzles: their kinds, their answers and difficulty, and making new ones from random games."""
