"""Connecting to SQLite or PostgreSQL, and their transactions. Nothing here knows the game."""
