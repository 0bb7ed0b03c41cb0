"""Numbers as a player reads them."""


def percent(chance: float) -> str:
    """A chance as a whole percentage that never rounds a doubt away.

    >>> [percent(chance) for chance in (0, 0.004, 0.123, 0.996, 1)]
    ['0%', '<1%', '12%', '>99%', '100%']
    """
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def seconds(milliseconds: int) -> str:
    """To the hundredth, cut rather than rounded, so that it agrees with the clock."""
    return f"{milliseconds // 1000}.{milliseconds % 1000 // 10:02}"
