"""Importing replay files, restoring a data.zip, and removing what was imported."""

import time
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from typing import IO, NamedTuple

from flask import Blueprint, flash, redirect, render_template, request, stream_with_context, url_for
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from minesweeper.formats import archive
from minesweeper.formats.archive import ArchiveError
from minesweeper.formats.replays import LARGEST_FILE, TOO_LARGE
from minesweeper.messages import ExplainedError, Figure, Message
from minesweeper.model.player import Player
from minesweeper.play.history import imports
from minesweeper.play.history.archive.player_json import Choices
from minesweeper.play.history.archive.restore import STOPPED, Restore, Summary
from minesweeper.play.history.imports import Outcome, Report
from minesweeper.runtime.workers import Share
from minesweeper.store import StoreError
from minesweeper.web import visitor
from minesweeper.web.errors import UNAVAILABLE
from minesweeper.web.guards import request_queue
from minesweeper.web.history.forms import MOST_FILES, posted_files, posted_zone
from minesweeper.web.players import forms as settings
from minesweeper.web.services import database, from_htmx, services
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("imports", __name__)

# One request removes games for this long, which is well within what a proxy waits for an answer.
REMOVING_SECONDS = 20
# A restore that takes longer starts its answer, and reports its progress.
SILENT_SECONDS = 3
SETTING_CHOICES: Choices = {
    "theme": settings.THEMES,
    "cell_size": settings.CELL_SIZES,
    "hold_time": settings.HOLD_TIMES,
    "language": settings.LANGUAGE_NAMES,
}
TOO_MUCH = Message(
    "One upload can hold at most %(most)s replay files and 16 MB, or a zip file of 256 MB. "
    "Send fewer at a time.",
    most=Figure(MOST_FILES),
)


class Line(NamedTuple):
    """One uploaded file's name and what became of it, for the report."""

    name: str
    report: Report | Summary

    @property
    def summary(self) -> Summary | None:
        """The report if the file is a data.zip that could be opened, and otherwise None."""
        return self.report if isinstance(self.report, Summary) else None

    @property
    def counts(self) -> Counter[str]:
        """The file's games counted by outcome (added or already known), and its refused entries."""
        if not self.summary:
            return Counter([self.report.outcome])
        return Counter({**self.summary.games, Outcome.REFUSED: len(self.summary.problems)})


@blueprint.get("/imports")
def page() -> Response:
    """Show the Import page."""
    return _render()


@blueprint.post("/imports")
def bring() -> Response:
    """Import the uploaded replay files, restore any data.zip, and answer with a report.

    A restore that takes more than a few seconds streams its progress before the report.
    """
    request_queue.step_aside()
    try:
        # An upload may be large, and reading it is mostly waiting for the disk.
        with request_queue.given_up():
            files, zips = posted_files()
    except RequestEntityTooLarge:
        return _render(error=TOO_MUCH, status=413)
    if not (files or zips):
        return _render(error=Message("Choose one or more replay files."), status=422)
    zone, player = posted_zone() or services().zone, visitor.ensure_player()
    share, lines = services().limits.import_share(player.id), list[Line]()
    with request_queue.given_up():
        reports = imports.import_files(database(), player, [data for _, data in files], zone, share)
        lines += [Line(name, report) for (name, _), report in zip(files, reports, strict=True)]
        steps = _restore_each(zips, player, share, lines)
        deadline = time.monotonic() + SILENT_SECONDS
        if any(time.monotonic() >= deadline for _ in steps):
            # nginx would otherwise hold the progress back.
            headers = {"X-Accel-Buffering": "no"}
            body = stream_with_context(_with_progress(steps, lines))
            response = Response(body, 200, headers, "text/html")
            response.call_on_close(steps.close)
            return response
    return _report(lines)


def _restore_each(
    zips: Sequence[tuple[str, IO[bytes]]], player: Player, share: Share, lines: list[Line]
) -> Generator[int, None, None]:
    """Restore each zip file and add its line to `lines`, yielding the percentage that is done."""
    db = database()
    with ExitStack() as opened:
        for _, file in zips:
            opened.enter_context(file)
        for name, file in zips:
            try:
                restore = Restore(file)
            except ArchiveError as error:
                lines.append(Line(name, Report(Outcome.REFUSED, remark=error.message)))
            else:
                lines.append(Line(name, restore.summary))
                yield from restore.steps(db, player, SETTING_CHOICES, share)


def _with_progress(steps: Iterator[int], lines: list[Line]) -> Iterator[str]:
    """Yield progress as HTML comments, which keep a proxy from timing out, and then the report."""
    try:
        for percent in steps:
            yield f"<!--{percent}%-->"
    except (ExplainedError, StoreError) as error:
        # It is too late for an error page.
        cause = UNAVAILABLE if isinstance(error, StoreError) else error.message
        summary = lines[-1].report
        assert isinstance(summary, Summary)
        again = Message("%(cause)s To go on, bring the same file again.", cause=cause)
        summary.problems.append((STOPPED, again))
    yield _report(lines).get_data(as_text=True)


def _report(lines: list[Line]) -> Response:
    all_refused = all(line.report.outcome is Outcome.REFUSED for line in lines)
    if from_htmx():
        return Response(render_template("history/imported.html", lines=lines), mimetype="text/html")
    return _render(lines=lines, status=422 if all_refused else 200)


@blueprint.post("/imports/remove")
def remove() -> Response:
    """Remove all the player's imported games and redirect to Import, or answer 422 without `sure`.

    If some are left after 20 seconds, a 307 makes the browser post the form again.
    """
    if "sure" not in request.form:
        unsure = Message("Tick the box to confirm. Nothing has been deleted.")
        return _render(removal_error=unsure, status=422)
    if player := visitor.known_player():
        with request_queue.given_up():
            if not imports.remove_all(database(), player, REMOVING_SECONDS):
                return redirect(url_for(".remove"), 307)
    flash(say(Message("Your imported games have been removed.")))
    return redirect(url_for(".page"), 303)


def _render(
    *,
    lines: Sequence[Line] = (),
    status: int = 200,
    error: Message | None = None,
    removal_error: Message | None = None,
) -> Response:
    html = render_template(
        "history/imports.html",
        lines=lines,
        counts=sum((line.counts for line in lines), Counter[str]()),
        error=error,
        removal_error=removal_error,
        kept=imports.count(database(), visitor.player_or_stranger()),
        largest=LARGEST_FILE,
        too_large=TOO_LARGE,
        largest_zip=archive.LARGEST_ZIP,
        zip_too_large=archive.TOO_LARGE,
    )
    return Response(html, status, mimetype="text/html")
