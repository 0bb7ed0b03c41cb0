"""Static files, under an address that changes whenever any of them does."""

import hashlib
from pathlib import Path

from flask import Flask, Response, abort
from rcssmin import cssmin
from rjsmin import jsmin

from minesweeper.rules.size import LONGEST_SIDE
from minesweeper.web import bundles

# Stated here, since the system's own table can be wrong (Windows calls scripts text/plain).
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
SIZES = "css/sizes.css"
# What the game's page loads, besides the files of every page.
GAME_FILES = (
    "css/game-page.css",
    "fonts/segments.woff2",
    "js/game/early-input.js",
    "js/game/page.js",
    "vendor/htmx/htmx.min.js",
)


def install(app: Flask, folder: Path) -> None:
    """Read the files in `folder`, and serve them from memory at /static/VERSION/.

    Each of our scripts and style sheets is joined with all that it imports, and minified.
    Browsers may keep the current version for good. Any other version gets the same files, uncached.
    Templates get `game_files`, the list of what the game's page loads.
    """
    paths = sorted(filter(Path.is_file, folder.rglob("*")))
    files = {it.relative_to(folder).as_posix(): it.read_bytes() for it in paths}
    files[SIZES] = app.jinja_env.get_template("sizes.css").render(longest=LONGEST_SIDE).encode()
    for kind, join, minify in ("js/", bundles.script, jsmin), ("css/", bundles.style_sheet, cssmin):
        sources = {name: data.decode() for name, data in files.items() if name.startswith(kind)}
        files |= {name: minify(join(name, sources)).encode() for name in sources}
    # All files share one version. It is in the path, so the images that styles name carry it too.
    version = hashlib.sha256(repr(files).encode()).hexdigest()[:10]
    app.config["STATIC_VERSION"] = version

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["asked"] = version

    @app.get("/static/<asked>/<path:filename>")
    def static(asked: str, filename: str) -> Response:
        if filename not in files:
            abort(404)
        mimetype = TYPES.get(Path(filename).suffix, "text/plain")
        response = Response(files[filename], mimetype=mimetype)
        forever = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = forever if asked == version else "no-cache"
        return response

    app.jinja_env.globals["game_files"] = GAME_FILES
