"""The web app. A view parses the request, calls `play`, and renders."""

from minesweeper.web.app import create_app

__all__ = ["create_app"]
