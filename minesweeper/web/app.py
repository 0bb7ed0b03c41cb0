"""The app factory."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Flask, Request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import MapAdapter

from minesweeper.config import Config
from minesweeper.store import Database, RateCounts
from minesweeper.web import assets, cookie, errors, network, routing, visitor
from minesweeper.web.blueprints import BLUEPRINTS
from minesweeper.web.board.words.patterns import lesson_url, pattern_lesson_url
from minesweeper.web.guards import access_log, headers, json_body, origin, request_queue
from minesweeper.web.guards.limits import LARGEST_BODY
from minesweeper.web.rooms.room_page import qr_code
from minesweeper.web.services import Services, database, services
from minesweeper.web.uploads import AnyNameParser
from minesweeper.web.words import templates

PACKAGE = Path(__file__).parents[1]
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


class LimitedRequest(Request):
    """A request of limited size, whose uploaded files may have names in any encoding."""

    form_data_parser_class = AnyNameParser
    max_content_length = max_form_memory_size = LARGEST_BODY
    max_form_parts = 1000


class App(Flask):
    """Flask, with answers that wait for the disk and with underscores allowed in host names."""

    request_class = LimitedRequest

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Return the view or hook as it is. None is async, so Flask need not check each time."""
        return func

    def dispatch_request(self) -> ResponseReturnValue:
        """Run the view, and return its answer once all that it wrote or read is safely on the disk.

        While it waits for the disk, the request gives up its place in the request queue.
        """
        with database().answering(before_waiting=request_queue.end):
            return super().dispatch_request()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Bind the routes to a request as Flask does, with what `routing.py` changes."""
        if request and (bound := routing.for_move(self, request)):
            return bound
        bound = super().create_url_adapter(request)
        if bound and request:
            routing.allow_underscore(bound, request)
        return bound


def create_app(config: Config | None = None, counts: RateCounts | None = None) -> Flask:
    """Open and migrate the database, and build the app. Settings default to the environment's.

    Apps whose `counts` are in the same file share their rate limits. Each closes its own.
    """
    config = config or Config.load()
    db = Database(config.database)
    secret = db.prepare()

    app = App("minesweeper", root_path=str(ROOT), static_folder=None)
    app.extensions["minesweeper"] = Services(db, config, counts)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.url_map.converters["token"] = routing.TokenConverter

    access_log.install(app)
    origin.install(app, config)
    json_body.install(app)
    request_queue.install(app, local_database=db.is_sqlite)
    headers.install(app)
    cookie.install(app, secret)
    for function in visitor.settings, network.public_url, qr_code, lesson_url, pattern_lesson_url:
        app.add_template_global(function)
    app.jinja_env.globals["is_private"] = lambda: network.is_private(services().config)
    errors.install(app)
    templates.install(app)
    assets.install(app, ROOT / "static")
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)

    if trusted := config.proxies:
        # Each proxy adds an address, but scheme, host and prefix are set once, by the outermost.
        proxied = ProxyFix(app.wsgi_app, x_for=trusted, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    return app
