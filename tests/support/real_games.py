"""Games that people played, from the file that MINESWEEPER_REAL_GAMES names."""

import json
import os
from pathlib import Path

import pytest


def real_games(*names):
    """Parameters for a test: the named games, or all. Without the file, one skip."""
    path = os.environ.get("MINESWEEPER_REAL_GAMES")
    if not path:
        return [
            pytest.param(None, marks=pytest.mark.skip(reason="MINESWEEPER_REAL_GAMES is unset"))
        ]
    games = {game["name"]: game for game in map(json.loads, Path(path).read_text().splitlines())}
    return [pytest.param(games[name], id=name) for name in names or games]
