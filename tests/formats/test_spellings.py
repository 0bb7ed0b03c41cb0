"""However a board was pasted or saved, it is the same board."""

import codecs

import pytest

from minesweeper.formats import Board, read_board, read_position
from tests.formats.samples import DIGITS, GRID, HEX, LAYOUT, POSITION, TEXTS, refusal


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


SPELLINGS = {
    "clean": lambda text: text,
    "windows": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "old mac": lambda text: text.replace("\n", "\r") + "\r",
    "converted twice": lambda text: text.replace("\n", "\r\r\n", 1),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines around": lambda text: f"\n \n{text}\n\t\n\n",
    "spaces around": lambda text: f" \t{text}  ",
    "indented": each_line(lambda line: f"    {line} "),
    "no-break spaces": each_line(lambda line: f"\xa0{line}\u200b"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "ellipsis": lambda text: text.replace("...", "…"),
    "full width": lambda text: text.replace("*", "\uff0a").replace("0", "\uff10"),
    "multiplication sign": lambda text: text.replace("x", "×"),
    "fence": lambda text: f"```\n{text}\n```",
    "fence with language": lambda text: f"```text\n{text}\n```\n",
    "tilde fence": lambda text: f"~~~\n{text}\n~~~",
    "tight fence": lambda text: f"```{text}```",
    "inline code": each_line(lambda line: f"`{line}`"),
    "title outside a fence": lambda text: f"Try this one:\n\n```\n{text}\n```",
    "title inside a fence": lambda text: f"```\nTry this one\n{text}\n```",
    "one spreadsheet column": each_line(lambda line: f'"{line}",,'),
    "empty spreadsheet rows": lambda text: f",,\n{text}\n,,\n;;\n",
}
ENCODINGS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "notepad unicode": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "notepad big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-le unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16-be unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32 unmarked": lambda text: text.encode("utf-32-be"),
    "windows ansi": lambda text: text.encode("cp1252"),
}
TITLES = [
    "My board",
    "Board",
    "Board 1",
    "Decade 1",
    "Expert 30x16",
    "# Expert, 30x16, 99 mines",
    "9x9: easy",
    "**Easy**",
    "Good luck...",
    "初级",
    "💣",
    ". is safe",
    "sep=;",
    "My board,,,,",
    "From https://example.org/boards?page=2",
    "# Exported: 2024-11-14\n# Source: a spreadsheet",
]
SEPARATED = {
    "spaces": " ".join,
    "wide spaces": "   ".join,
    "tabs": "\t".join,
    "commas": ",".join,
    "commas and spaces": ", ".join,
    "semicolons": ";".join,
    "quotes": lambda cells: ",".join(f'"{cell}"' for cell in cells),
    "trailing separators": lambda cells: ";".join(cells) + ";;",
    "empty first column": lambda cells: "," + ",".join(cells),
}

BOARD = Board(LAYOUT, None)
VIEW = read_position(POSITION.encode())


def cases(table):
    return [pytest.param(value, id=name) for name, value in table.items()]


@pytest.mark.parametrize("spell", cases(SPELLINGS))
def test_every_spelling_of_every_format(spell):
    for text in TEXTS.values():
        assert read_board(spell(text)) == BOARD
        assert read_board(spell(text).encode()) == BOARD
    assert read_position(spell(POSITION).encode()) == VIEW


@pytest.mark.parametrize("encode", cases(ENCODINGS))
@pytest.mark.parametrize("title", ["", "Grille préférée…\r\n"])
def test_every_encoding_of_every_format(encode, title):
    for text in TEXTS.values():
        assert read_board(encode(title + text)) == BOARD
    assert read_position(encode(title + POSITION)) == VIEW


@pytest.mark.parametrize("title", TITLES)
def test_a_title_above_every_format(title):
    for text in TEXTS.values():
        assert read_board(f"{title}\n{text}") == BOARD
    assert read_position(f"{title}\n{POSITION}".encode()) == VIEW


@pytest.mark.parametrize("name", ["hex", "link", "id"])
@pytest.mark.parametrize("title", ["5x4", "5x4x4"])
def test_a_size_is_a_title_above_anything_but_a_grid(name, title):
    assert read_board(f"{title}\n{TEXTS[name]}") == BOARD


@pytest.mark.parametrize("join", cases(SEPARATED))
def test_separated_cells(join):
    assert read_board(each_line(join)(GRID)) == BOARD
    assert read_board(each_line(join)(DIGITS)) == BOARD
    assert read_board(each_line(lambda line: join(line.split()))(HEX)) == BOARD
    header, rows = POSITION.split("\n", 1)
    assert read_position(f"{header},,\n{each_line(join)(rows)}".encode()) == VIEW


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Été", "cp1252"),
        ("Bonne chance…", "cp1252"),
        ("Taille\xa0: 9×9", "cp1252"),
        ("———", "cp1252"),
        ("Поле 12", "cp1251"),
        ("初级", "gbk"),
    ],
)
def test_a_title_in_a_code_page_spoils_nothing(title, encoding):
    for text in TEXTS.values():
        assert read_board(f"{title}\n{text}".encode(encoding)) == BOARD
    assert read_position(f"{title}\n{POSITION}".encode(encoding)) == VIEW


@pytest.mark.parametrize(
    "text",
    ["*…\r\n…*\r\n", "…\n*.*", "5×4:u20228", "××.\n*.*", "\xa0\xa0..*\n*.*", "“*”,“.”"],
)
def test_signs_saved_in_windows_1252_read_as_typed(text):
    assert read_board(text.encode("cp1252")) == read_board(text)


@pytest.mark.parametrize(
    ("text", "line"),
    [("*.*.\n*.·.", 2), ("···\n*.*", 1), ("5·4\n*.*", 1), ("x··\n···", 1), ("?b=54&m=40·8", 1)],
)
def test_a_board_that_needs_a_code_page_is_told_to_use_utf8(text, line):
    cause = f"Line {line} has a character that is not saved as UTF-8. Save the file as UTF-8."
    assert refusal(text.encode("cp1252")) == cause


def test_a_position_whose_header_needs_a_code_page_is_told_to_use_utf8():
    assert "Save the file as UTF-8" in refusal("2×1×1\n1H".encode("gbk"), read_position)


def test_utf16_cut_inside_a_character_names_the_byte():
    assert "cut off or damaged at byte 47" in refusal(GRID.encode("utf-16")[:-1])
