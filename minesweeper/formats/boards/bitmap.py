"""A bit per cell, written as digits: what PTT links and Tatham IDs have in common."""

from collections.abc import Sequence

from minesweeper.formats.text import Line, check_characters, check_comments
from minesweeper.messages import Message
from minesweeper.rules.size import Cell

DIGITS = "0123456789abcdefghijklmnopqrstuv"


def read_bits(digits: str, lines: Sequence[Line], cells: int, bits_per_digit: int) -> str:
    """Return a bitmap's digits (0-9, then letters) as 0s and 1s, `bits_per_digit` for each.

    `digits` is the end of `lines[0]`. If it is too short for a bit per cell, it is continued from
    the lines below. The last digit's padding is kept. Raises `BoardError` for a bad digit, too few
    or too many for `cells`, or a later line that looks like more of a board.
    """
    alphabet = DIGITS[: 2**bits_per_digit]
    advice = Message("The mines are written with 0-9 and a-%(last)s.", last=alphabet[-1])
    needed = -(-cells // bits_per_digit)
    line, below = lines[0], iter(lines[1:])
    digits = check_characters(line, digits, alphabet, advice)
    while len(digits) < needed and (wrapped := next(below, None)):
        line = wrapped
        digits += check_characters(line, line.text, alphabet, advice)
    if len(digits) != needed:
        raise line.plural_refusal(
            "Line %(line)s is cut off or too long: the mines of a board this size take "
            "%(num)s character, not %(found)s.",
            "Line %(line)s is cut off or too long: the mines of a board this size take "
            "%(num)s characters, not %(found)s.",
            needed,
            found=len(digits),
        )
    check_comments(list(below))
    return "".join(f"{alphabet.index(digit):0{bits_per_digit}b}" for digit in digits)


def mines_of(bits: str, cells: int, line: Line) -> list[Cell]:
    """Return the cells whose bit is 1, or raise `BoardError` if one is past the last cell."""
    if "1" in bits[cells:]:
        raise line.refusal("Line %(line)s puts a mine off the board, after the last cell.")
    return [cell for cell, bit in enumerate(bits) if bit == "1"]
