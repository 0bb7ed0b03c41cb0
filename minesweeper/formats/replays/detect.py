"""Telling replay files apart by their first bytes, and reading them."""

import json

from minesweeper.formats.replays import avf, evf, rawvf, rmv
from minesweeper.formats.replays.recording import Recording
from minesweeper.formats.text import decode
from minesweeper.messages import Message
from minesweeper.rules.size import BoardError

LARGEST_FILE = 8 * 1024 * 1024
TOO_LARGE = Message("A replay file can have at most 8 MB.")
_HEADER_SIZE = 16 * 1024

_MAGIC = {
    rmv.SIGNATURE: "RMV",
    b"\x11Minesweeper Clone": "MVF",
    b"PK\x03\x04": "ZIP",
    b"PK\x05\x06": "ZIP",
    b"Rar!\x1a\x07": "RAR",
    b"7z\xbc\xaf": "7z",
    b"\x1f\x8b\x08": "gzip",
}


def format_of(data: bytes) -> str | None:
    """Return a replay's or an archive's format, such as "AVF", by its first bytes, or None."""
    for magic, name in _MAGIC.items():
        if data.startswith(magic):
            return name
    # A board in MBF can begin like either of these, but its mines fix its length.
    if len(data) != 4 + 2 * int.from_bytes(data[2:4]):
        if avf.SIGNATURE.match(data):
            return "AVF"
        if evf.is_bundle(data):
            return "EVFS"
        if evf.has_signature(data):
            return "EVF"
    head = data[:_HEADER_SIZE].decode(json.detect_encoding(data), errors="replace")
    return "RAWVF" if rawvf.SIGNATURE.search(head.replace("\r", "\n")) else None


def read_recording(data: bytes) -> Recording:
    """Parse an AVF, EVF, RMV or RAWVF replay into its layout, rules, mouse events and result.

    The game is not played or checked. Raises `BoardError`, with the cause, if the file is over 8
    MB, in another format, damaged, or played by rules that we lack.
    """
    if len(data) > LARGEST_FILE:
        raise BoardError(TOO_LARGE)
    match format_of(data):
        case "AVF":
            return avf.read(data)
        case "EVF":
            return evf.read(data)
        case "RMV":
            return rmv.read(data)
        case "RAWVF":
            return rawvf.read(decode(data))
        case "MVF":
            cause = Message(
                "This is an MVF file, from Minesweeper Clone, which we cannot read. "
                "Convert it to RAWVF first."
            )
        case "EVFS":
            cause = Message(
                "This is an EVFS bundle of replays, from Metasweeper. "
                "Export its games there as EVF files, and bring those."
            )
        case None if data.startswith(b"{"):
            cause = Message(
                "This is JSON, not a replay file. "
                "If it is from a download of your data, zip its folder again and bring that."
            )
        case None if data:
            cause = Message("This is not a replay file in AVF, EVF, RMV or RAWVF.")
        case None:
            cause = Message("This file is empty.")
        case archive:
            cause = Message(
                "Unpack this %(format)s archive, and bring the files in it.",
                format=archive,
            )
    raise BoardError(cause)
