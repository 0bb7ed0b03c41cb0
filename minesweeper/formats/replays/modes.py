"""The numbers that EVF and RMV give to game modes, and the rules that each stands for."""

from minesweeper.formats.replays.recording import Rules
from minesweeper.formats.replays.refusals import unsupported_rule
from minesweeper.messages import Message

# Where mines move, a file has their last places, which fit all that the player saw.
STANDARD, KNOWN_BOARD, CHEAT, NO_GUESS, LUCKY = 0, 1, 2, 5, 8
_ASSISTED_MODES, _NO_GUESS_MODES = {KNOWN_BOARD, 7, LUCKY, 9, 10}, {NO_GUESS, 6}
_PLAIN_MODES, _PUNISHING_MODES, _RECURSIVE_MODES = {STANDARD, 3, 4}, {6, 7}, range(11, 17)


def rules_of_mode(mode: int, *, question_marks: bool | None, flag_win: bool = False) -> Rules:
    """Return the rules for an EVF or RMV mode number, or raise `BoardError` if we lack them.

    The mode says whether the game was no-guess, assisted, or punished guesses.
    """
    if mode == CHEAT:
        raise unsupported_rule(Message("cheat mode"))
    if mode in _RECURSIVE_MODES:
        raise unsupported_rule(Message("recursive chords or flags"))
    if mode not in _PLAIN_MODES | _ASSISTED_MODES | _NO_GUESS_MODES:
        raise unsupported_rule(Message("mode %(number)s", number=mode))
    return Rules(
        question_marks=question_marks,
        flag_win=flag_win,
        no_guess=mode in _NO_GUESS_MODES,
        fair=mode == LUCKY,
        assisted=mode in _ASSISTED_MODES,
        punishes_guesses=mode in _PUNISHING_MODES,
    )


def mode_of_rules(rules: Rules) -> int:
    """Return the mode number to write for a game of ours.

    A fair game's says that mines may have moved, even if it had help.
    """
    if rules.fair:
        return LUCKY
    return KNOWN_BOARD if rules.assisted else NO_GUESS if rules.no_guess else STANDARD
