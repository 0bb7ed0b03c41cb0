"""The sizes and mine counts at which no-guess boards of each grade can be made promptly."""

from minesweeper.messages import Message, Plural
from minesweeper.rules.logic import Logic
from minesweeper.rules.size import BoardError, Size, check_sides, most_mines

# The sides and the area of a medium or hard board.
_SHORTEST, _LONGEST, _MOST_CELLS = 8, 40, 900


def most_no_guess_mines(width: int, height: int) -> int:
    """Return the most mines that a no-guess board of this size may have, or 0 if there is none.

    >>> most_no_guess_mines(30, 16), most_no_guess_mines(100, 100), most_no_guess_mines(2, 50)
    (168, 3000, 0)
    """
    short, cells = min(width, height), width * height
    if short == 1:  # Nothing can be learnt about the far side of a mine.
        most = 1
    elif short == 2:  # No number tells a mine from the cell across from it.
        most = 0
    else:
        share = 35 if short >= 9 and cells <= 480 else 30
        most = -(-cells * share // 100)
    return max(min(most, most_mines(width, height)), 0)


def mines_allowed(width: int, height: int, logic: Logic) -> range:
    """Return the numbers of mines that a no-guess board of this size and grade may have.

    >>> mines_allowed(30, 16, Logic.HARD), mines_allowed(5, 5, Logic.HARD)
    (range(72, 145), range(0, 0))
    """
    cells, most = width * height, most_no_guess_mines(width, height)
    if logic is not Logic.ANY:
        share = 30 if min(width, height) >= 9 and cells <= 480 else 25
        most = min(most, cells * share // 100)
    if logic in (Logic.ANY, Logic.EASY):
        return range(1, most + 1)
    if min(width, height) < _SHORTEST or max(width, height) > _LONGEST or cells > _MOST_CELLS:
        return range(0)
    # With fewer, the mines would have to crowd together to make enough stalls.
    return range(-(-cells * (12 if cells <= 100 else 15) // 100), most + 1)


def check_no_guess(size: Size, logic: Logic = Logic.ANY) -> None:
    """Raise `BoardError`, saying what would work, unless such a no-guess board can be made."""
    if logic is not Logic.ANY and most_no_guess_mines(size.width, size.height):
        _check_grade(size, logic)
    most = most_no_guess_mines(size.width, size.height)
    if not most:
        smallest = "3×4" if logic in (Logic.ANY, Logic.EASY) else f"{_SHORTEST}×{_SHORTEST}"
        raise BoardError(
            Message(
                "A board of %(width)s×%(height)s cannot be made without guessing. Make it at "
                "least %(smallest)s, or play it as a classic board.",
                width=size.width,
                height=size.height,
                smallest=smallest,
            )
        )
    if not 1 <= size.mines <= most:
        raise BoardError(
            Plural(
                "A no-guess board of %(width)s×%(height)s holds exactly %(num)s mine.",
                "A no-guess board of %(width)s×%(height)s holds 1 to %(num)s mines.",
                most,
                width=size.width,
                height=size.height,
            )
        )


def no_guess_size(width: int, height: int, mines: int, logic: Logic = Logic.ANY) -> Size:
    """Return the `Size` for a no-guess board, or raise `BoardError` naming the limit broken."""
    check_sides(width, height)
    size = Size(width, height, mines)
    check_no_guess(size, logic)
    return size


def _check_grade(size: Size, logic: Logic) -> None:
    allowed = mines_allowed(size.width, size.height, logic)
    if not allowed:
        raise BoardError(
            Message(
                "A medium or hard board needs sides of %(shortest)s to %(longest)s, and an area of "
                "at most %(area)s. Change the size, or choose easy or any logic.",
                shortest=_SHORTEST,
                longest=_LONGEST,
                area=_MOST_CELLS,
            )
        )
    # With room for only one mine, the limit for all no-guess boards says it better.
    if size.mines not in allowed and len(allowed) > 1:
        raise BoardError(
            Message(
                "At this grade of logic, a board of %(width)s×%(height)s holds %(fewest)s to "
                "%(most)s mines.",
                width=size.width,
                height=size.height,
                fewest=allowed[0],
                most=allowed[-1],
            )
        )
