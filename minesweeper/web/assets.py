"""Static files, under an address that changes whenever any of them does."""

import gzip
import hashlib
from pathlib import Path

from flask import Flask, Response, abort, request

from minesweeper.rules.size import LONGEST_SIDE

# Stated here, since the system's own table can be wrong (Windows calls scripts text/plain).
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def install(app: Flask, folder: Path) -> None:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    sizes = app.jinja_env.get_template("sizes.css").render(longest=LONGEST_SIDE)
    files["css/sizes.css"] = sizes.encode()
    zipped = {name: gzip.compress(content) for name, content in files.items()}
    # One version for all, in the path, so that relative imports and images carry it too.
    version = hashlib.sha256(repr(files).encode()).hexdigest()[:10]

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["filename"] = f"{version}/{values['filename']}"

    @app.get("/static/<path:filename>")
    def static(filename: str) -> Response:
        asked, _, name = filename.partition("/")
        if filename in files:
            name = filename
        if name not in files:
            abort(404)
        response = Response(files[name], mimetype=TYPES.get(Path(name).suffix, "text/plain"))
        if request.accept_encodings["gzip"] and len(zipped[name]) < len(files[name]):
            response.set_data(zipped[name])
            response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
        forever = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = forever if asked == version else "no-cache"
        return response

    scripts = [name for name in files if name.startswith("js/")]
    app.jinja_env.globals["scripts"] = scripts
