"""RAWVF, the text form that FreeSweeper and the converters write."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from minesweeper.formats.replays import avf, modes, refusals
from minesweeper.formats.replays.recording import (
    PROGRAM,
    Act,
    Events,
    Recording,
    Rules,
    layout_of,
    read_timestamp,
)
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import BoardError, Size

# Some files begin with their size, and name no version.
SIGNATURE = re.compile(r"^[ \t]*(RawVF_Version|Board)[ \t]*:", re.IGNORECASE | re.MULTILINE)

_ACTS = {
    "mv": Act.MOVE,
    "lc": Act.LEFT_DOWN,
    "lr": Act.LEFT_UP,
    "rc": Act.RIGHT_DOWN,
    "rr": Act.RIGHT_UP,
    "mc": Act.MIDDLE_DOWN,
    "mr": Act.MIDDLE_UP,
    "mt": Act.SWITCH_MARKS,
}
_WORDS = {act: word for word, act in _ACTS.items()}
_ACTS |= {"sc": Act.MIDDLE_DOWN, "pf": Act.EARLY_FLAG, "cc": Act.BOTH_DOWN}
_ENDINGS = {"won": Status.WON} | dict.fromkeys(("boom", "blast", "lost", "loss"), Status.LOST)
# Other lines that may have a time: what cells showed, scrolling, and a converter's remarks.
_REMARK = re.compile("start|s[xy]|solved|nonstandard|number|closed|flag|pressed|question|cell")
# Each writer has its own names for the modes. These are without spaces and punctuation.
_MODES = {
    **dict.fromkeys(
        ("", "classic", "standard", "normal", "density", "win7", "effboards"), modes.STANDARD
    ),
    **dict.fromkeys(("upk", "cheathinted"), modes.KNOWN_BOARD),
    "lucky": modes.LUCKY,
    "cheat": modes.CHEAT,
}
_NO_GUESS_MODE = re.compile(
    "(classic|standard|competitive)?(ng|noguess(ing)?|guessfree|solvable)(mode)?"
)
_NO_GUESS_LEVELS = "easy", "medium", "hard", "evil"
_ON = "on", "yes", "true", "1"
# Settings that change what a click does.
_OTHER_RULES = "SuperFlag", "ElmarTechnique", "NonoMouse", "Autoflag", "Lawnmower"
# Any other setting that is "On" may change the rules too, so only these are let through.
_KNOWN_SWITCHES = {
    *("marks", "questionmarks", "superclick", "flagwin", "noguess", "destructiveopenings"),
    *("lucklibrary", "lucksolver", "boardevents", "official", "nf", "player", "opponent", "skin"),
}
_LEVELS = {
    "beginner": Size(8, 8, 10),
    "intermediate": Size(16, 16, 40),
    "expert": Size(30, 16, 99),
}

_LINE = re.compile(r"\S[^\r\n]*")
_SECONDS = re.compile(r"(-?)(\d{1,7})(?:[.,](\d{1,9}))?", re.ASCII)
# A cell's column and row may stand before the pixels.
_EVENT = re.compile(
    _SECONDS.pattern + r"\s+([a-z]+)(?:[^(]*\(\s*(-?\d{1,6})[\s,]+(-?\d{1,6})\s*\))?", re.ASCII
)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)

Lines = Iterator[re.Match[str]]


def read(text: str) -> Recording:
    """Parse a RAWVF replay's text, or raise `BoardError` if it is damaged or has rules we lack."""
    lines = _LINE.finditer(text)
    header = _header(lines)
    rules, layout = _rules(header), _board(header, lines)
    events, ending = _events(lines)
    stamp, time = header.get("timestamp", ""), _SECONDS.fullmatch(header.get("time", ""))
    return Recording(
        layout=layout,
        rules=rules,
        events=events,
        cell_pixels=_number(header, "SquareSize", 16),
        started=stamp.upper()
        if _ISO_DATE.match(stamp)
        else avf.iso_date(stamp) or read_timestamp(stamp),
        status=_ENDINGS.get(header.get("status", ""), ending),
        milliseconds=_milliseconds(*time.groups()) if time else None,
        # Some writers do not pad the fraction, so their 1.45 is 1.045.
        rough_time=bool(time and len(time[3] or "") < 3),
    )


def _header(lines: Lines) -> dict[str, str]:
    header: dict[str, str] = {}
    for line in islice(lines, 1000):
        key, _, value = (part.strip() for part in line[0].lower().partition(":"))
        if key == "board":
            return header
        header[key] = value
    raise refusals.cut_off("RAWVF")


def _number(header: dict[str, str], key: str, default: int | None) -> int:
    value = header.get(key.lower(), str(default))
    if not re.fullmatch("0*[1-9][0-9]{0,4}", value[:20]):
        raise BoardError(Message("This RAWVF file needs a number for “%(key)s”.", key=key))
    return int(value[:20])


def _rules(header: dict[str, str]) -> Rules:
    switched_on = {key for key, value in header.items() if value in _ON}
    for name in _OTHER_RULES:
        if name.lower() in switched_on:
            raise refusals.unsupported_rule(name)
    for key, value in header.items():
        if value == "on" and key not in _KNOWN_SWITCHES:
            raise refusals.unsupported_rule(ascii(key[:30]))
    if header.get("level") == "marathon":
        raise refusals.unsupported_rule("Marathon")
    if header.get("lives", "") not in ("", "0", "1", "off"):
        raise refusals.unsupported_rule("Lives")
    rules = modes.rules_of_mode(
        _mode(header),
        question_marks=bool(switched_on & {"marks", "questionmarks"}),
        flag_win="flagwin" in switched_on,
    )
    return replace(
        rules,
        click_chords="superclick" in switched_on,
        no_guess=rules.no_guess or "noguess" in switched_on,
        destructive_openings="destructiveopenings" in switched_on,
    )


def _mode(header: dict[str, str]) -> int:
    """Return the header's mode as the number that EVF gives it."""
    written = header.get("mode", "")
    name = re.sub(r"[\W_]", "", written)
    if _NO_GUESS_MODE.fullmatch(name) or (not name and header.get("level") in _NO_GUESS_LEVELS):
        return modes.NO_GUESS
    if name not in _MODES:
        raise refusals.unsupported_rule(Message("mode %(number)s", number=ascii(written[:20])))
    return _MODES[name]


def _board(header: dict[str, str], lines: Lines) -> Layout:
    level = _LEVELS.get(header.get("level", ""))
    width = _number(header, "Width", level.width if level else None)
    height = _number(header, "Height", level.height if level else None)
    refusals.check_longest_side(width, height)
    places = []
    for row in range(height):
        if (line := next(lines, None)) is None:
            raise refusals.cut_off("RAWVF")
        if len(cells := line[0].rstrip()) != width:
            raise _unreadable(line)
        places += [(row, col) for col, cell in enumerate(cells) if cell == "*"]
    return layout_of(width, height, _number(header, "Mines", len(places)), places)


def _events(lines: Lines) -> tuple[Events, Status | None]:
    rows, ending = list[tuple[int, int, int, int]](), None
    for line in islice(lines, refusals.MOST_EVENTS):
        text = line[0][:200].lower()
        if text[0] not in "-0123456789":
            ending = _ENDINGS.get(text.split()[0], ending)
            continue
        if not (event := _EVENT.match(text)):
            raise _unreadable(line)
        sign, seconds, fraction, word, x, y = event.groups()
        act = _ACTS.get(word)
        if act and (x or act is Act.SWITCH_MARKS):
            rows.append((act, _milliseconds(sign, seconds, fraction), int(x or -1), int(y or -1)))
        elif word in _ENDINGS:
            ending = _ENDINGS[word]
        elif not _REMARK.match(word):
            raise _unreadable(line)
    if next(lines, None):
        raise refusals.too_many_events()
    return Events.of(rows), ending


def _milliseconds(sign: str, seconds: str, fraction: str | None) -> int:
    return int(sign + seconds + (fraction or "")[:3].ljust(3, "0"))


def _unreadable(line: re.Match[str]) -> BoardError:
    if line.end() == len(line.string):
        return refusals.cut_off("RAWVF")
    before = line.string[: line.start()]
    number = 1 + before.count("\n") + before.count("\r") - before.count("\r\n")
    return BoardError(Message("Line %(line)s of this RAWVF file cannot be read.", line=number))


def write_rawvf(recording: Recording, started: str) -> str:
    """Return a recording as the text of a RAWVF file. `started` is an ISO date and time."""
    size, rules, pixels = recording.layout.size, recording.rules, recording.cell_pixels
    seconds = f"{(recording.milliseconds or 0) / 1000:.3f}"
    ending = "won" if recording.status is Status.WON else "boom"
    header = {
        "RawVF_Version": "Rev6",
        "Program": PROGRAM,
        "Official": "No",
        "Timestamp": started,
        "Level": next((name for name, it in _LEVELS.items() if it == size), "custom").title(),
        "Width": size.width,
        "Height": size.height,
        "Mines": size.mines,
        "SquareSize": pixels,
        "Marks": "On" if rules.question_marks else "Off",
        "FlagWin": "On" if rules.flag_win else "Off",
        "NoGuess": "On" if rules.no_guess else "Off",
        "Mode": "Lucky" if rules.fair else "UPK" if rules.assisted else "Classic",
        "Time": seconds,
        "BBBV": recording.three_bv,
        "Status": ending,
    }
    lines = [f"{key}: {value}" for key, value in header.items()]
    lines += ["Board:", *recording.layout.rows("*", "0"), "Events:", "0.000 start"]
    lines += [
        f"{time / 1000:.3f} {_WORDS[Act(act)]} {x // pixels + 1} {y // pixels + 1} ({x} {y})"
        for act, time, x, y in zip(*recording.events, strict=True)
    ]
    return "\n".join([*lines, f"{seconds} {ending}", ""])
