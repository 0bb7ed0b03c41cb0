"""The mask that keeps a Tatham game ID from showing its mines at a glance.

Each half of the bitmap is XORed with a key stream made from the other half. XOR undoes itself,
so unmasking is the same two steps in the opposite order.
"""

from hashlib import sha1

from minesweeper.formats.bits import to_bits, to_bytes

_DIGEST_BITS = 160


def mask(bits: str) -> str:
    """Scramble a string of 0s and 1s, one for each cell, as Tatham's Mines does.

    >>> unmask(mask("100000001"))
    '100000001'
    """
    first, second = _halves(bits)
    first = _xor(first, key=second)
    return first + _xor(second, key=first)


def unmask(bits: str) -> str:
    """Return the string of 0s and 1s that `mask` scrambled into `bits`."""
    first, second = _halves(bits)
    second = _xor(second, key=first)
    return _xor(first, key=second) + second


def _halves(bits: str) -> tuple[str, str]:
    middle = len(to_bytes(bits)) // 2 * 8
    return bits[:middle], bits[middle:]


def _xor(bits: str, key: str) -> str:
    # The result is as long as `bits`, so the padding after the last cell is always clear.
    seed, blocks = to_bytes(key), range(len(bits) // _DIGEST_BITS + 1)
    stream = (sha1(b"%b%d" % (seed, n), usedforsecurity=False).digest() for n in blocks)
    flips = to_bits(b"".join(stream))
    return "".join("0" if bit == flip else "1" for bit, flip in zip(bits, flips, strict=False))
