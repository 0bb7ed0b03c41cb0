"""EVF, from Metasweeper. Versions 0 to 4 are read, and 4 is written."""

import re
import struct
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from minesweeper.formats.bits import to_bits, to_bytes
from minesweeper.formats.replays import refusals
from minesweeper.formats.replays.binary import Reader, column
from minesweeper.formats.replays.modes import mode_of_rules, rules_of_mode
from minesweeper.formats.replays.recording import (
    PROGRAM,
    Act,
    Events,
    Recording,
    layout_of,
    read_timestamp,
)
from minesweeper.rules.minefield import Status

NEWEST = 4
LONGEST_GAME = 2**32 - 1
# Bits of the summary. Those for "official" and "fair" lie between, and we never set them.
_WON, _NO_FLAGS, _CONVERTED = 0x80, 0x10, 0x08
_WITH_FLAG_WIN = f"{PROGRAM} (flag win)".encode()

_NO_MOUSE_EVENT = re.compile(rb"[^\x01-\x0c]")
_CHECKSUM_FOLLOWS, _NO_CHECKSUM, _OLD_CHECKSUM_SIZE = 0, 255, 32
# Version 4 has more kinds of event, and each holds changes from the one before.
_END, _NUMBER, _TEXT, _WAIT = 0, 200, 201, 255
_GAME_STATES = range(80, 100)
# Matches mouse events, and events that say what a cell shows, which here only move the cursor.
_PLACED_EVENTS = re.compile(rb"(?:[\x01-\x0c\x64-\x79].....){1,1000}", re.DOTALL)
_TO_ACT = bytes(code if code <= Act.MIDDLE else Act.MOVE for code in range(256))
_CHANGE = struct.Struct(">BBhh")
_OFF_BOARD = -32768
# A bundle's version and the size of its checksums, then the name and the size of its first file.
_BUNDLE = re.compile(rb"\0..[^\0-\x1f]{0,1000}+\0\0...", re.DOTALL)


def has_signature(data: bytes) -> bool:
    """Return whether data starts with a plausible EVF header. The format has no magic number."""
    head = data[2:10] if data[:1] < b"\3" else data[3:11]
    if len(head) < 8 or data[0] > 9 or data[1] & 0x07:
        return False
    height, width, mines, cell_pixels, mode, _ = struct.unpack(">BBHBHB", head)
    return bool(0 < mines < width * height and cell_pixels and (mode < 256 or mode == 0xFFFF))


def is_bundle(data: bytes) -> bool:
    """Return whether data is an EVFS file, which bundles several EVF files."""
    found = _BUNDLE.match(data)
    return bool(found and has_signature(data[found.end() : found.end() + 11]))


def read(data: bytes) -> Recording:
    """Parse a Metasweeper replay (EVF 0 to 4), or raise `BoardError` if damaged or unsupported."""
    file = Reader(data, "EVF")
    version, summary = file.take(2)
    if version > NEWEST:
        raise refusals.unsupported_version("EVF", version)
    # The settings have a bit for question marks, which programs set both ways round.
    file.take(1 if version >= 3 else 0)
    height, width, mines, cell_pixels, mode, _ = file.fields("BBHBHH")
    refusals.check_longest_side(width, height)
    milliseconds = file.number(4 if version == NEWEST else 3)
    if version == NEWEST:
        _, microseconds, _ = file.fields("HQQ")
        program, *_ = (file.until() for _ in range(6 if summary & _CONVERTED else 4))
        file.take(file.number(2))  # The device's id.
        started = microseconds // 1000
    else:
        program, _, _, _, digits, *_ = (file.until() for _ in range(8 if version >= 2 else 7))
        started = read_timestamp(digits)
    rules = rules_of_mode(mode, question_marks=None, flag_win=program == _WITH_FLAG_WIN)
    bits = to_bits(file.take((width * height + 7) // 8))
    places = [divmod(cell, width) for cell, bit in enumerate(bits) if bit == "1"]
    return Recording(
        layout=layout_of(width, height, mines, places),
        rules=rules,
        events=_relative_events(file) if version == NEWEST else _fixed_events(file),
        cell_pixels=cell_pixels,
        started=started,
        status=Status.WON if summary & _WON else Status.LOST,
        milliseconds=milliseconds,
    )


def _fixed_events(file: Reader) -> Events:
    """Read the events of versions 0 to 3: a byte for the act, three for time, two for x and y."""
    end = _NO_MOUSE_EVENT.search(file.data[file.at :: 8])
    if end is None:
        raise file.cut_off()
    if (count := end.start()) > refusals.MOST_EVENTS:
        raise refusals.too_many_events()
    body = file.take(8 * count)
    if end[0][0] not in (_CHECKSUM_FOLLOWS, _NO_CHECKSUM):
        raise file.damaged()
    file.take(_OLD_CHECKSUM_SIZE if file.number(1) == _CHECKSUM_FOLLOWS else 0)
    acts, *planes = (body[n::8] for n in range(8))
    xs, ys = column(count, "h", *planes[3:5]), column(count, "h", *planes[5:])
    return Events(acts, column(count, "I", *planes[:3]), xs, ys)


def _relative_events(file: Reader) -> Events:
    """Read the events of version 4, each of which gives its time and place from the one before."""
    for _ in range(file.number(2)):
        file.until()  # The name of a measure.
    # The events that have a place are gathered, and the time that others take is added to them.
    placed, others, extra_waits = bytearray(), 0, Counter[int]()
    while (count := len(placed) // _CHANGE.size) + others <= refusals.MOST_EVENTS:
        if run := _PLACED_EVENTS.match(file.data, file.at):
            placed += file.take(len(run[0]))
        elif (code := file.number(1)) == _END:
            break
        else:
            extra_waits[count] += _other_event(file, code)
            others += 1
    else:
        raise refusals.too_many_events()
    file.take(file.number(2))  # The checksum.
    codes, short_waits, *planes = (bytes(placed[n :: _CHANGE.size]) for n in range(_CHANGE.size))
    waits = [*short_waits, 0]
    for place, wait in extra_waits.items():
        waits[place] += wait
    xs, ys = (_positions(column(count, "h", *it)) for it in (planes[:2], planes[2:]))
    return Events(codes.translate(_TO_ACT), list(accumulate(waits[:-1])), xs, ys)


def _positions(changes: Sequence[int]) -> list[int]:
    if _OFF_BOARD not in changes:
        return list(accumulate(changes))
    sums = accumulate(0 if it == _OFF_BOARD else it for it in changes)
    return [-1 if change == _OFF_BOARD else it for change, it in zip(changes, sums, strict=True)]


def _other_event(file: Reader, code: int) -> int:
    """Skip an event that has no place, and return the milliseconds that it adds."""
    if code == _WAIT:
        return file.number(2)
    if code not in (_NUMBER, _TEXT) and code not in _GAME_STATES:
        file.take(_CHANGE.size - 1)  # It may be a mouse event that is cut off.
        raise file.damaged(file.at - _CHANGE.size)
    wait = file.number(1)
    if code == _NUMBER:
        file.take(10)
    elif code == _TEXT:
        file.take(2)
        file.until()
    return wait


def write_evf(recording: Recording, started: int) -> bytes:
    """Return an EVF 4 file for a recording made `for_evf`. `started` is in ms since 1970."""
    size, rules, events = recording.layout.size, recording.rules, recording.events
    milliseconds = recording.milliseconds or 0
    summary = _WON if recording.status is Status.WON else 0
    flags = bytes([Act.RIGHT_DOWN, Act.RIGHT_UP]) in events.acts
    mode = mode_of_rules(rules)
    file = bytearray([NEWEST, summary | (0 if flags else _NO_FLAGS), 0, size.height, size.width])
    file += struct.pack(">HBHH", size.mines, recording.cell_pixels, mode, recording.three_bv)
    file += struct.pack(
        ">I2sQQ", milliseconds, b"XX", 1000 * started, 1000 * (started + milliseconds)
    )
    # No player, contest, identity or device follows the program's name.
    file += (_WITH_FLAG_WIN if rules.flag_win else PROGRAM.encode()) + bytes(6)
    file += to_bytes("".join(recording.layout.rows("1", "0"))) + bytes(2)
    last_time = last_x = last_y = 0
    for act, time, x, y in zip(*events, strict=True):
        while time - last_time > 0xFF:
            wait = min(time - last_time, 0xFFFF)
            file += struct.pack(">BH", _WAIT, wait)
            last_time += wait
        file += _CHANGE.pack(act, time - last_time, x - last_x, y - last_y)
        last_time, last_x, last_y = time, x, y
    return bytes(file + bytes([_END, 0, 0]))
