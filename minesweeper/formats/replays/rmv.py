"""RMV, from Viennasweeper: versions 1 and 2."""

import re
import struct

from minesweeper.formats.replays.binary import Reader
from minesweeper.formats.replays.recording import (
    MOST_EVENTS,
    Act,
    Events,
    Recording,
    layout_of,
    rules_of_mode,
    too_many_events,
    unsupported_version,
)
from minesweeper.rules.minefield import Status

SIGNATURE = b"*rmv"
# Version 1 measures from the corner of the window, and has one size of cell.
_OLD_ORIGIN, _OLD_CELL_PIXELS = (12, 56), 16

_NEW_TIMESTAMP, _SMALL_MOVE = 0, 28
_ENDINGS = {15: Status.LOST, 16: Status.WON, 17: Status.PLAYING}
_CELL_STATES = frozenset([*range(9, 15), *range(18, 28)])
# The time has three bytes, and shares its number with a byte of button states.
_MOUSE = struct.Struct(">xIhh")
_MOUSE_RUN = re.compile(rb"(?:[\x01-\x07]........){1,1000}", re.DOTALL)
# A small move has a signed half byte for each direction.
_NIBBLES = [((byte >> 4 ^ 8) - 8, (byte & 15 ^ 8) - 8) for byte in range(256)]

Row = tuple[int, int, int, int]


def read(data: bytes) -> Recording:
    """Read an RMV file of version 1 or 2, or raise `ReplayError`."""
    file = Reader(data, "RMV")
    _, version = file.fields("4sH")
    if version == 1:
        _, result, program, player, _, early, properties, _, checksum = file.fields("IHHHHHHIH")
        extensions = 0
    elif version == 2:
        _, _, program, player, _, early, properties, extensions, _, checksum = file.fields(
            "HIHHHHHHIH"
        )
        result = 0
    else:
        raise unsupported_version("RMV", version)
    file.take(result + program + player)
    seconds, width, height, mines = file.fields("IBBH")
    layout = layout_of(width, height, mines, _places(file, mines))
    flags = _places(file, file.number(2)) if early else []
    settings = file.take(properties)
    if len(settings) < (4 if version == 1 else 7) or (version == 2 and not settings[6]):
        raise file.damaged(file.at - properties)
    rules = rules_of_mode(settings[2], question_marks=bool(settings[0]))
    pixels = _OLD_CELL_PIXELS if version == 1 else settings[6]
    file.take(extensions)

    events = _mouse_events(file, *(_OLD_ORIGIN if version == 1 else (0, 0)))
    status, milliseconds = _ENDINGS[file.number(1)], file.number(3)
    file.take(checksum)
    # The recording begins with the release that starts the clock.
    unrecorded: list[Row] = [
        (Act.EARLY_FLAG, 0, col * pixels + pixels // 2, row * pixels + pixels // 2)
        for row, col in flags
    ]
    first = next((row for row in zip(*events, strict=True) if row[0] != Act.MOVE), None)
    if first and first[0] == Act.LEFT_UP:
        unrecorded.append((Act.LEFT_DOWN, *first[1:]))
    before = Events.of(unrecorded)
    columns = ([*head, *rest] for head, rest in zip(before[1:], events[1:], strict=True))
    return Recording(
        layout=layout,
        rules=rules,
        events=Events(before.acts + events.acts, *columns),
        cell_pixels=pixels,
        started=1000 * seconds,
        status=status,
        milliseconds=milliseconds,
    )


def _places(file: Reader, count: int) -> list[tuple[int, int]]:
    places = file.take(2 * count)
    return list(zip(places[1::2], places[::2], strict=True))


def _mouse_events(file: Reader, left: int, top: int) -> Events:
    """Read the mouse events up to the one that ends the game, and skip the other kinds."""
    data, at, passed_over = file.data, file.at, 0
    acts, times, xs, ys = bytearray(), list[int](), list[int](), list[int]()
    time = x = y = 0
    try:
        while len(acts) + passed_over <= MOST_EVENTS:
            code = data[at]
            if code == _SMALL_MOVE:
                right, down = _NIBBLES[data[at + 2]]
                time, x, y, at = time + data[at + 1], x + right, y + down, at + 3
                acts.append(Act.MOVE)
                times.append(time)
                xs.append(x)
                ys.append(y)
            elif code in _CELL_STATES:
                at, passed_over = at + 3, passed_over + 1
            elif 1 <= code <= 7:
                if not (run := _MOUSE_RUN.match(data, at)):
                    raise file.cut_off()
                acts += run[0][:: _MOUSE.size]
                for stamp, across, down in _MOUSE.iter_unpack(run[0]):
                    times.append(stamp >> 8)
                    xs.append(across - left)
                    ys.append(down - top)
                time, x, y, at = times[-1], xs[-1], ys[-1], run.end()
            elif code == _NEW_TIMESTAMP:
                at, passed_over = at + 5, passed_over + 1
            elif code in _ENDINGS:
                file.at = at
                return Events(bytes(acts), times, xs, ys)
            else:
                raise file.damaged(at)
    except IndexError:
        raise file.cut_off() from None
    raise too_many_events()
