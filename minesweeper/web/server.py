"""Running an app under waitress."""

import gc
import socket

from flask import Flask
from waitress.server import create_server

from minesweeper.web.guards.limits import LARGEST_BODY
from minesweeper.web.services import database

# Enough that a few slow solver calls leave room for moves.
THREADS = 8


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve until Ctrl+C or `SystemExit`, then let the requests under way finish."""
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        ident="",
        # A browser keeps several connections open, and a classroom has many browsers.
        connection_limit=500,
        asyncore_use_poll=True,
        # Above our own limit, so that an ordinary mistake gets our answer, which says what to do.
        max_request_body_size=32 * LARGEST_BODY,
        # The app decides whether to believe these.
        clear_untrusted_proxy_headers=False,
    )
    # What start-up made lives for ever, so the collector need not pause to look through it.
    gc.freeze()
    server.run()
    # Closing folds SQLite's write-ahead log back in, so that the one file holds everything.
    with app.app_context():
        database().close()
