"""Downloading a data.zip, reading it and changing it."""

import io
import json
import zipfile

from tests.support.replay_files import bring

GAMES = "games/0001.jsonl"


def download(visitor):
    with visitor.client.get("/data.zip") as answer:
        assert answer.status_code == 200, answer.text
        return answer.data


def restore(visitor, data, **options):
    """Returns how many games were added and known, and the problems."""
    report = bring(visitor, ("data.zip", data), **options)
    line = report["#restored li"]
    problems = [" ".join(it.text.split()) for it in line.select(".problem")]
    return int(line["data-added"]), int(line["data-known"]), problems


def unzip(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zip_up(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def games_in(data):
    return [json.loads(line) for line in unzip(data)[GAMES].splitlines()]


def with_lines(data, values, name=GAMES):
    return zip_up(unzip(data) | {name: "\n".join(map(json.dumps, values))})
