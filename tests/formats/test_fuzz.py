"""Whatever comes in, the answer is a board or a short sentence."""

from random import Random

import pytest

from minesweeper.formats import read_board, read_position
from minesweeper.messages import Message
from minesweeper.rules.size import BoardError
from tests.formats.samples import MBF, POSITION, TEXTS

SEEDS = TEXTS | {"masked id": "9x9n10:6,2,mabf989a797957c27c6020", "position": POSITION}
SEEDS |= {
    "spaces": "*1 \n11 \n   ",
    "sized": "2 3\n_ 1 9\n_ 1 1\nEnd",
    "chat": "||:one:||||💣||",
}
PIECES = [
    *"*.xX0123456789afhHmMnruv?&=#:,;%-`~\"' \t\r\n\0\x1a\x85…×²٣İ\u212a\ufeff\u202e\ud800",
    *[
        "```",
        "b=",
        "m=",
        "%3A",
        "9x9",
        "100",
        "9" * 30,
        "://",
        "\n\n",
        "My board\n",
        "||",
        "💣",
        "_",
    ],
]


def is_read(read, source):
    try:
        read(source)
    except BoardError as error:
        message, words = str(error), error.message
    else:
        return True
    assert isinstance(words, Message), source
    assert message.isprintable(), source
    assert len(message) < 250, source
    assert message[0].isupper(), source
    assert message.endswith("."), source
    return False


def mutated(source, pieces, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(source))
        end = start + rng.choice([0, 0, 1, 1, 1, 5, len(source)])
        source = source[:start] + rng.choice([source[:0], *rng.sample(pieces, 3)]) + source[end:]
    return source


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_text_is_read_or_refused_in_a_sentence(name):
    rng = Random(name)
    outcomes = set()
    for _ in range(1000):
        text = mutated(SEEDS[name], PIECES, rng)
        data = text.encode(rng.choice(["utf-8", "utf-16", "cp1252"]), errors="replace")
        is_read(read_board, text)
        outcomes.add(is_read(read_position if name == "position" else read_board, data))
    assert outcomes == {True, False}


@pytest.mark.parametrize("data", [MBF, TEXTS["grid"].encode("utf-16"), POSITION.encode("utf-32")])
def test_damaged_bytes_are_read_or_refused_in_a_sentence(data):
    rng = Random(data)
    pieces = [bytes([byte]) for byte in range(256)]
    for _ in range(1500):
        damaged = mutated(data, pieces, rng)
        is_read(read_board, damaged)
        is_read(read_position, damaged)


@pytest.mark.parametrize(
    "pattern",
    [
        ("", "1", ""),
        ("", "1x", ""),
        ("", "*\n", ""),
        ("", "…", ""),
        ("", "?b=", ""),
        ("*", " ", "?"),
        ("`", "`", "?"),
        ("", "9", "x9:u8"),
        ("3x3n", "9", ":u800"),
        ("3x3:", "9", ",0,u800"),
        ("?b=", "99", "&m=g"),
        ("3x1x", "9", "\nHHH"),
    ],
    ids="".join,
)
@pytest.mark.parametrize("length", [190_000, 1_000_000])
def test_a_huge_repetitive_input_is_refused(pattern, length):
    before, unit, after = pattern
    data = (before + unit * (length // len(unit.encode())) + after).encode()
    assert not is_read(read_board, data)
    assert not is_read(read_position, data)
