"""Static files, under an address that changes whenever any of them does."""

import hashlib
import re
from pathlib import Path

from flask import Flask, Response, send_from_directory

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
# What the game's page loads beyond what every page does.
GAME_FILE = re.compile(
    r"js/(?!.*/(replay|settings|tables|away|room|round|live)\.).*|"
    r"css/(sizes|frame|cells|game|menus)\.css|.*\.(min\.js|woff2)"
)


def install(app: Flask, folder: Path) -> None:
    names = sorted(it.relative_to(folder).as_posix() for it in folder.rglob("*") if it.is_file())
    sizes = app.jinja_env.get_template("sizes.css").render(longest=LONGEST_SIDE)
    # One version for all, in the path, so that relative imports and images carry it too.
    contents = [sizes, *((name, (folder / name).read_bytes()) for name in names)]
    version = hashlib.sha256(repr(contents).encode()).hexdigest()[:10]

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["filename"] = f"{version}/{values['filename']}"

    @app.get("/static/<path:filename>")
    def static(filename: str) -> Response:
        asked, _, name = filename.partition("/")
        if filename in (SIZES, *names):
            name = filename
        response = Response(sizes, mimetype="text/css") if name == SIZES else _send(folder, name)
        forever = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = forever if asked == version else "no-cache"
        return response

    app.jinja_env.globals["game_files"] = [it for it in (SIZES, *names) if GAME_FILE.fullmatch(it)]


def _send(folder: Path, name: str) -> Response:
    # The address says which version a file is, so headers that describe it would be wasted bytes.
    mimetype = TYPES.get(Path(name).suffix, "text/plain")
    response = send_from_directory(folder, name, mimetype=mimetype, conditional=False, etag=False)
    del response.headers["Content-Disposition"], response.headers["Last-Modified"]
    return response
