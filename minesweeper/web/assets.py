"""Static files, under an address that changes whenever any of them does."""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from flask import Flask, Response, abort
from rcssmin import cssmin
from rjsmin import jsmin

from minesweeper.rules.size import LONGEST_SIDE

# Stated here, since the system's own table can be wrong (Windows calls scripts text/plain).
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
SIZES = "css/sizes.css"
# The game's page loads these and what they import, besides the style sheets of every page.
GAME_FILES = (
    "js/site.js",
    "js/game/page.js",
    "vendor/htmx/htmx.min.js",
    "fonts/segments.woff2",
    *(f"css/{sheet}.css" for sheet in ("sizes", "frame", "cells", "game", "menus")),
)
IMPORT = re.compile(rb'^import [^";]*"(.+)";', re.MULTILINE)


def install(app: Flask, folder: Path) -> None:
    """Read and minify the files in `folder`, and serve them from memory at /static/VERSION/.

    Browsers may keep the current version for good. Any other version gets the same files, uncached.
    Templates get `game_files`, the list of what the game's page loads.
    """
    paths = sorted(filter(Path.is_file, folder.rglob("*")))
    sources = {SIZES: app.jinja_env.get_template("sizes.css").render(longest=LONGEST_SIDE).encode()}
    sources |= {it.relative_to(folder).as_posix(): it.read_bytes() for it in paths}
    files = {name: _minified(name, source) for name, source in sources.items()}
    # All files share one version. It is in the path, so relative imports and images carry it too.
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

    game_files = _with_imports(GAME_FILES, sources)
    app.jinja_env.globals["game_files"] = [name for name in files if name in game_files]


def _with_imports(names: Iterable[str], sources: Mapping[str, bytes]) -> set[str]:
    """Return these files and the scripts that they import, directly or not."""
    found = list(names)
    for name in found:
        for relative in IMPORT.findall(sources.get(name, b"")):
            imported = posixpath.normpath(f"{name}/../{relative.decode()}")
            if imported not in found:
                found.append(imported)
    return set(found)


def _minified(name: str, source: bytes) -> bytes:
    """Strip comments and spaces from our own scripts and styles. Return other files unchanged."""
    minify = {"js": jsmin, "css": cssmin}.get(name.partition("/")[0])
    return minify(source) if minify else source
