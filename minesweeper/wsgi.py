"""The entry point for a WSGI server: `minesweeper.wsgi:app`, set up from the environment."""

from minesweeper.web import create_app
from minesweeper.web.guards.access_log import log_to_stderr

log_to_stderr()
app = create_app()
