import gzip
import mimetypes
import re
from pathlib import Path

import pytest
from flask import Flask

from minesweeper.config import Config
from minesweeper.web import assets, create_app
from minesweeper.web.app import ROOT

HTMX = "vendor/htmx/htmx.min.js"
GZIP = {"Accept-Encoding": "br, gzip"}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """On one kind of database, since these files need none."""
    app = create_app(Config(database=str(tmp_path_factory.mktemp("db") / "games.db")))
    yield app
    app.extensions["minesweeper"].db.close()


def address(app, name):
    with app.test_request_context():
        return app.url_for("static", filename=name)


def app_for(folder):
    app = Flask("test", root_path=str(ROOT), static_folder=None)
    assets.install(app, folder)
    return app


def test_pages_and_static_files_are_compressed_on_request(player):
    for url in "/help", player.get("/")["script[src*=htmx]"]["src"]:
        zipped = player.client.get(url, headers=GZIP)
        assert gzip.decompress(zipped.data) == player.client.get(url).data
        assert "Accept-Encoding" in zipped.vary


def test_every_file_arrives_whole_or_minified_and_as_small_as_gzip_makes_it(app, player):
    folder = ROOT / "static"
    for path in filter(Path.is_file, folder.rglob("*")):
        name = path.relative_to(folder)
        url = address(app, name.as_posix())
        content = player.client.get(url).data
        if name.parts[0] in ("js", "css"):
            assert content
            assert not re.search(rb"^\s*(//|/\*)|^ ", content, re.MULTILINE)
        else:
            assert content == path.read_bytes()
        answer = player.client.get(url, headers=GZIP)
        assert (gzip.decompress(answer.data) if answer.content_encoding else answer.data) == content
        assert answer.content_length == min(len(content), len(gzip.compress(content, 9)))
        assert not {"Content-Disposition", "ETag", "Last-Modified"} & set(answer.headers.keys())


def test_no_script_nests_template_literals():
    """The minifier would take the inner one for code, and drop its spaces."""
    for path in (ROOT / "static/js").rglob("*.js"):
        assert not re.findall(r"\$\{[^}]*`", path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize("name", [HTMX, "css/sizes.css"])
def test_files_are_cached_for_good_only_under_their_own_version(app, player, name):
    current = player.client.get(address(app, name))
    assert current.headers.getlist("Cache-Control") == ["public, max-age=31536000, immutable"]
    answer = player.client.get(f"/static/older/{name}")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-cache")
    assert answer.data == current.data


@pytest.mark.parametrize(
    "name", ["../../pyproject.toml", "../pyproject.toml", "", "css", "gone.js", "a%00", "a" * 5000]
)
def test_anything_else_is_not_found_and_not_cached(app, player, name):
    for url in address(app, "") + name, f"/static/x/{name}":
        answer = player.client.get(url)
        assert (answer.status_code, answer.headers["Cache-Control"]) == (404, "no-store")


@pytest.mark.parametrize(
    ("name", "mimetype"),
    [
        (HTMX, "text/javascript"),
        ("css/base.css", "text/css"),
        ("css/sizes.css", "text/css"),
        ("images/icon.svg", "image/svg+xml"),
        ("images/icon-192.png", "image/png"),
        ("fonts/segments.woff2", "font/woff2"),
    ],
)
def test_types_do_not_come_from_the_system(app, player, monkeypatch, name, mimetype):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    assert player.client.get(address(app, name)).mimetype == mimetype


def test_every_side_has_a_rule(app, player):
    rules = player.client.get(address(app, "css/sizes.css")).text
    for side in range(1, 101):
        assert f'[data-cols="{side}"]{{--cols:{side}}}' in rules
        assert f'[data-rows="{side}"]{{--rows:{side}}}' in rules


def test_changing_any_file_changes_every_address(tmp_path):
    def address_with(content):
        (tmp_path / "other.js").write_text(content)
        return address(app_for(tmp_path), "css/sizes.css")

    assert address_with("one") == address_with("one") != address_with("two")


def test_the_game_takes_five_scripts_and_style_sheets_which_import_nothing_more(player):
    """A browser fetches six at once."""
    urls = re.findall(r'/static/[^"]+\.(?:css|js)', player.client.get("/").text)
    assert len(urls) == 5
    for url in urls:
        assert not re.search(r'\bimport ?["{*]', player.client.get(url).text)


def test_the_daily_fetches_all_that_a_game_will_load(player):
    def loaded(url):
        html = player.client.get(url).text
        return set(re.findall(r'/static/[^"]+\.(?:css|js)', html))

    assert loaded("/") - loaded("/help")
    assert loaded("/") <= loaded("/daily")
