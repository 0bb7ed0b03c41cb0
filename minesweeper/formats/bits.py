"""Converting between bytes and strings of 0s and 1s, highest bit first."""


def to_bits(data: bytes) -> str:
    """Return eight 0s and 1s for each byte."""
    return "".join(f"{byte:08b}" for byte in data)


def to_bytes(bits: str) -> bytes:
    """Return a byte for every eight 0s and 1s. The last byte is filled up with 0s."""
    return bytes(int(bits[n : n + 8].ljust(8, "0"), 2) for n in range(0, len(bits), 8))
