"""RMV, from Viennasweeper: versions 1 and 2."""

import struct

from minesweeper.formats.replays.binary import Reader
from minesweeper.formats.replays.modes import rules_of_mode
from minesweeper.formats.replays.recording import Act, Events, Recording, layout_of
from minesweeper.formats.replays.refusals import MOST_EVENTS, too_many_events, unsupported_version
from minesweeper.rules.minefield import Status

SIGNATURE = b"*rmv"
# Version 1 measures from the corner of the window, and has one size of cell.
_OLD_ORIGIN, _OLD_CELL_PIXELS = (12, 56), 16

_SMALL_MOVE = 28
_ENDINGS = {15: Status.LOST, 16: Status.WON, 17: Status.PLAYING}
# The sizes of the events that give a new timestamp, or say what a cell shows.
_SKIPPED_SIZES = {0: 5} | dict.fromkeys([*range(9, 15), *range(18, 28)], 3)
# The time has three bytes, and shares its number with a byte of button states.
_MOUSE = struct.Struct(">xIhh")
# A small move has a signed half byte for each direction.
_NIBBLES = [((byte >> 4 ^ 8) - 8, (byte & 15 ^ 8) - 8) for byte in range(256)]

Row = tuple[int, int, int, int]


def read(data: bytes) -> Recording:
    """Parse a Viennasweeper replay (RMV), or raise `BoardError` if damaged or unsupported."""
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

    rows = _mouse_events(file, *(_OLD_ORIGIN if version == 1 else (0, 0)))
    status, milliseconds = _ENDINGS[file.number(1)], file.number(3)
    file.take(checksum)
    # The recording begins with the release that starts the clock.
    unrecorded: list[Row] = [
        (Act.EARLY_FLAG, 0, col * pixels + pixels // 2, row * pixels + pixels // 2)
        for row, col in flags
    ]
    first = next((row for row in rows if row[0] != Act.MOVE), None)
    if first and first[0] == Act.LEFT_UP:
        unrecorded.append((Act.LEFT_DOWN, *first[1:]))
    return Recording(
        layout=layout,
        rules=rules,
        events=Events.of(unrecorded + rows),
        cell_pixels=pixels,
        started=1000 * seconds,
        status=status,
        milliseconds=milliseconds,
    )


def _places(file: Reader, count: int) -> list[tuple[int, int]]:
    places = file.take(2 * count)
    return list(zip(places[1::2], places[::2], strict=True))


def _mouse_events(file: Reader, left: int, top: int) -> list[Row]:
    """Read the mouse events up to the one that ends the game, and skip the other kinds."""
    data, at, rows = file.data, file.at, list[Row]()
    time = x = y = 0
    try:
        for _ in range(MOST_EVENTS + 1):
            code = data[at]
            if code == _SMALL_MOVE:
                right, down = _NIBBLES[data[at + 2]]
                time, x, y, at = time + data[at + 1], x + right, y + down, at + 3
                rows.append((Act.MOVE, time, x, y))
            elif 1 <= code <= 7:
                stamp, across, down = _MOUSE.unpack_from(data, at)
                time, x, y, at = stamp >> 8, across - left, down - top, at + _MOUSE.size
                rows.append((code, time, x, y))
            elif code in _SKIPPED_SIZES:
                at += _SKIPPED_SIZES[code]
            elif code in _ENDINGS:
                file.at = at
                return rows
            else:
                raise file.damaged(at)
    except (IndexError, struct.error):
        raise file.cut_off() from None
    raise too_many_events()
