"""The lesson, puzzle and analysis pages."""
