"""Uploads as curl sends them, with each file's name as the disk has it."""

from http.client import HTTPConnection

import pytest

from minesweeper.web import uploads
from minesweeper.web.history.forms import posted_files
from tests.support.replay_files import LOSS, avf, evf
from tests.support.visitor import Page

LATIN_NAME = b"caf\xe9"
TYPE = "multipart/form-data; boundary=cut"


def form(*files):
    part = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="%s"\r\n\r\n%s\r\n'
    return b"".join(part % it for it in files) + b"--cut--\r\n"


def upload(visitor, url, *files):
    return Page(visitor.client.post(url, data=form(*files), content_type=TYPE))


# After its events an AVF file may hold anything, even what looks like the start of a part.
REPLAYS = (LATIN_NAME, avf() + b" --cut\r\n\xff\r\n"), ("né".encode(), evf(LOSS, won=False))


def test_a_name_that_is_not_utf8_loses_no_replay(player):
    lines = upload(player, "/imports", *REPLAYS).all("li[data-outcome=added] bdi")
    assert [line.text for line in lines] == ["caf\ufffd", "né"]


def test_a_board_or_a_position_may_have_a_name_that_is_not_utf8(player):
    assert upload(player, "/games", (LATIN_NAME, b"*..\n...")).code == 303
    assert upload(player, "/analyse", (LATIN_NAME, b"3x1x1\n1HH")).code == 303


@pytest.mark.parametrize("piece", [1, 7, 100, uploads.PIECE])
def test_only_the_names_of_files_are_changed_and_never_their_content(app, monkeypatch, piece):
    monkeypatch.setattr(uploads, "PIECE", piece)
    with app.test_request_context(
        "/imports", method="POST", data=form(*REPLAYS), content_type=TYPE
    ):
        replays, zips = posted_files()
    assert ([data for _, data in replays], zips) == ([data for _, data in REPLAYS], [])


def test_the_real_server_takes_a_name_that_is_not_utf8(serve):
    connection = HTTPConnection("127.0.0.1", serve().port, timeout=60)
    connection.request("POST", "/imports", form(*REPLAYS), {"Content-Type": TYPE})
    answer = connection.getresponse()
    assert (answer.status, answer.read().count(b'data-outcome="added"')) == (200, 2)
    connection.request("POST", "/games", form((LATIN_NAME, b"*..\n...")), {"Content-Type": TYPE})
    assert connection.getresponse().status == 303
    connection.close()


def test_a_zip_file_too_large_for_memory_may_have_a_name_that_is_not_utf8(app):
    data = b"PK\x03\x04" + bytes(20 * 2**20)
    with app.test_request_context(
        "/imports", method="POST", data=form((LATIN_NAME, data)), content_type=TYPE
    ):
        [(name, file)] = posted_files()[1]
    with file:
        file.seek(0)
        assert (name, file.read() == data) == ("caf\ufffd", True)
