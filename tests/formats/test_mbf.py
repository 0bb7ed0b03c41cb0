import pytest

from minesweeper.formats import read_board, write_mbf
from minesweeper.rules.layout import Layout
from tests.formats.samples import LAYOUT, MBF, refusal


def test_writes_columns_before_rows():
    assert write_mbf(LAYOUT) == MBF


def test_mines_come_in_any_order():
    assert read_board(bytes([5, 4, 0, 4, 1, 3, 4, 2, 2, 0, 0, 2])).layout == LAYOUT


def test_the_count_is_big_endian():
    assert write_mbf(Layout.of(30, 16, range(258)))[:4] == bytes([30, 16, 1, 2])


@pytest.mark.parametrize("header", [b"\t\t", b"\r\n", b"  ", b"*.", b"00", b"\n\x01"])
def test_sides_that_look_like_text_are_read_as_mbf(header):
    layout = read_board(header + bytes([0, 1, 3, 0])).layout
    assert layout == Layout.of(*header, mines=[3])


def test_a_file_of_only_printable_bytes_can_be_mbf():
    places = [(col, row) for col in range(40, 100) for row in range(40, 100)][:0x0A20]
    data = b"dd\n " + b"".join(map(bytes, places))
    assert data.decode().replace("\n", "").isprintable()
    assert read_board(data).layout.mines == sorted(row * 100 + col for col, row in places)


@pytest.mark.parametrize(
    "text", [MBF.hex(), MBF.hex("\n"), " ".join(MBF.hex()), "0504000\n40200000204020103"]
)
def test_white_space_in_hex_does_not_matter(text):
    assert read_board(text).layout == LAYOUT


def test_hex_shaped_like_a_grid_of_digits_is_read_as_hex():
    assert read_board("0302\n0001\n0201").layout == Layout.of(3, 2, mines=[5])


def test_hex_letters_in_either_case():
    assert read_board("1E 0a 00 01 1d 00").layout == Layout.of(30, 10, mines=[29])


def test_the_largest_board_as_hex_with_a_byte_on_each_line():
    layout = Layout.of(100, 100, range(9999))
    assert read_board(write_mbf(layout).hex("\n")).layout == layout


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (MBF[:3], "cut off after byte 3"),
        (MBF[:-1], "cut off or too long: by its mine count it ends at byte 12, not 11"),
        (MBF[:-2], "ends at byte 12, not 10"),
        (MBF + b"\n", "ends at byte 12, not 13"),
        (MBF[:-2] + bytes([2, 0]), "byte 11 of the MBF data repeats the one at row 1, column 3"),
        (MBF[:-2] + bytes([5, 0]), "byte 11 of the MBF data is off the 5×4 board"),
        (MBF[:-2] + bytes([0, 4]), "byte 11 of the MBF data is off the 5×4 board"),
        (bytes([0, 9, 0, 2, 1, 1, 2, 2]), "bytes 1 to 4 of the MBF data is wrong. The width"),
        (bytes([9, 101, 0, 1, 0, 0]), "bytes 1 to 4 of the MBF data is wrong. The height"),
        (bytes([9, 9, 0, 0]), "of the MBF data is wrong. A board needs at least one mine"),
        (bytes([1, 1, 0, 1, 0, 0]), "one safe cell"),
        # The sides of these are byte-order marks.
        (bytes([255, 254, 0, 1, 0, 0]), "bytes 1 to 4 of the MBF data is wrong. The width"),
        (bytes([254, 255, 0, 1, 0, 0]), "bytes 1 to 4 of the MBF data is wrong. The width"),
    ],
)
def test_a_refusal_names_its_cause(data, cause):
    assert cause in refusal(data)
    assert cause in refusal(data.hex(" "))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("05 04 00 01\n02 0", "line 2 ends in half a byte"),
        ("05 04 00 01\n02 0g", "Line 2 has an unknown character, “g”"),
        ("O5 04 00 01\n02 00", "Line 1 has an unknown character, “O”"),
        ("05 04 00 01 02 0x", "Line 1 has an unknown character, “x”"),
    ],
)
def test_a_refusal_of_hex_names_its_line(text, cause):
    assert cause in refusal(text)
