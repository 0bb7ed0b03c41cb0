"""AVF, from Minesweeper Arbiter. It has no specification, and filler of no fixed length."""

import re

from minesweeper.formats.replays.binary import Reader, column
from minesweeper.formats.replays.recording import Act, Events, Recording, Rules, layout_of
from minesweeper.formats.replays.refusals import MOST_EVENTS, too_many_events

# The program's minor version, four random bytes, and the level.
SIGNATURE = re.compile(rb"[\x20-\x3f].{4}[\x03-\x06]", re.DOTALL)
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_MARKS_ON = b"\x11"
# The filler before it may hold a bracket too.
_SUMMARY = re.compile(rb"([\x11\x7f]).\[[0-3]\|([^\]]{1,200})\]", re.DOTALL)
_MOST_FILLER = 300
_SCORE = re.compile(rb"B(\d{1,5})(/\d+)?T(\d{1,5})[.,](\d\d)$")
_DATE = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)(?::\d?(\d{3}))?", re.ASCII)

_ACTS = {
    1: Act.MOVE,
    3: Act.LEFT_DOWN,
    5: Act.LEFT_UP,
    9: Act.RIGHT_DOWN,
    11: Act.MIDDLE_DOWN,  # Left with Shift, which chords.
    17: Act.RIGHT_UP,
    21: Act.LEFT_UP,
    33: Act.MIDDLE_DOWN,
    65: Act.MIDDLE_UP,
    145: Act.RIGHT_UP,
    193: Act.MIDDLE_UP,
}
_TO_ACT = bytes(_ACTS.get(code, 0) for code in range(256))
# An event has eight bytes: its code, x high, seconds low, x low, hundredths, y high, seconds high,
# y low. Arbiter's clock starts at 1, so the first is in that second, and second 0 ends the list.
_FIRST_EVENT = re.compile(b"[%s][\0-\7]\1.[\0-\x63][\0-\7]\0" % re.escape(bytes(_ACTS)), re.DOTALL)


def read(data: bytes) -> Recording:
    """Parse a Minesweeper Arbiter replay (AVF), or raise `BoardError` if damaged or too large."""
    file = Reader(data, "AVF")
    level = file.take(6)[5]
    if level in _LEVELS:
        width, height, mines = _LEVELS[level]
    else:
        last_col, last_row, mines = file.fields("BBH")
        width, height = last_col + 1, last_row + 1
    places = file.take(2 * mines)
    rows_and_cols = zip(places[::2], places[1::2], strict=True)
    layout = layout_of(width, height, mines, [(row - 1, col - 1) for row, col in rows_and_cols])

    summary = _find(file, _SUMMARY)
    if not (score := _SCORE.search(summary[2])):
        raise file.damaged(summary.start(2))
    three_bv, two_counts, seconds, hundredths = score.groups()
    file.at = summary.end()
    file.at = _find(file, _FIRST_EVENT).start()
    events = _events(file)
    file.until(b"cs=")
    return Recording(
        layout=layout,
        rules=Rules(question_marks=summary[1] == _MARKS_ON),
        events=events,
        started=iso_date(summary[2].decode("latin-1")),
        # Now and then Arbiter writes a time that is far below that of its own last event.
        milliseconds=max(1000 * int(seconds) + 10 * int(hundredths), events.times[-1]) - 1000,
        three_bv=None if two_counts else int(three_bv),
    )


def iso_date(text: str) -> str | None:
    """Return the first DAY.MONTH.YEAR.H:M:S in `text` as ISO with milliseconds, or None if none."""
    if not (found := _DATE.search(text)):
        return None
    day, month, year, hour, minute, second, fraction = map(int, found.groups("0"))
    return f"{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{fraction:03}"


def _find(file: Reader, pattern: re.Pattern[bytes]) -> re.Match[bytes]:
    end = file.at + _MOST_FILLER
    if found := pattern.search(file.data, file.at, end):
        return found
    raise file.cut_off() if end > len(file.data) else file.damaged()


def _events(file: Reader) -> Events:
    planes = [file.data[file.at + n :: 8] for n in range(8)]
    whole = len(planes[7])
    either = int.from_bytes(planes[2][:whole]) | int.from_bytes(planes[6][:whole])
    count = either.to_bytes(whole).find(0)
    if count < 0:
        raise file.cut_off()
    if count > MOST_EVENTS:
        raise too_many_events()
    codes, x_high, low, x_low, hundredths, y_high, high, y_low = (it[:count] for it in planes)
    acts = codes.translate(_TO_ACT)
    if 0 in acts:
        raise file.damaged(file.at + 8 * acts.index(0))
    file.at += 8 * count
    seconds = column(count, "H", high, low)
    times = [1000 * whole + 10 * part for whole, part in zip(seconds, hundredths, strict=True)]
    return Events(acts, times, column(count, "h", x_high, x_low), column(count, "h", y_high, y_low))
