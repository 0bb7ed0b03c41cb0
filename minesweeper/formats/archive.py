"""The zip file that holds a player's data, and the JSON in it. See docs/your-data.md."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import IO, Any, NamedTuple, TypeVar

from minesweeper.messages import ExplainedError, Figure, Message

T = TypeVar("T")

FORMAT, VERSION = "minesweeper-data", 1
MB = 1024 * 1024
LARGEST_ZIP = 256 * MB
MOST_ENTRIES = 1000
# A zip may unpack to `MOST_EXPANSION` times its size, or to `ALWAYS_UNPACKED` if that is more.
MOST_EXPANSION, ALWAYS_UNPACKED = 200, 32 * MB
LARGEST_UNPACKED = 2048 * MB
LONGEST_LINE = 4 * MB
MOST_LINES = 500_000

MANIFEST, PLAYER = "manifest.json", "player.json"
PUZZLES, RATINGS = "puzzles.jsonl", "ratings.jsonl"
_GAMES = re.compile(r"games/[^/.][^/]*\.jsonl")

TOO_LARGE = Message("A zip file can have at most %(most)s MB.", most=LARGEST_ZIP // MB)
_TOO_MANY = Message("A zip file can hold at most %(most)s files.", most=Figure(MOST_ENTRIES))
_DAMAGED = Message("This ZIP archive is cut off or damaged.")
_NOT_OURS = Message(
    "This ZIP archive is not a download of your data. Unpack it, and bring the replay files in it."
)
# All that zipfile and a text decoder raise for bad bytes.
_READ_ERRORS = zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError

to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


class ArchiveError(ExplainedError):
    """The file, or a part of it, cannot be used."""


def is_zip(start: bytes) -> bool:
    """Return whether a file's first bytes are those of a zip archive."""
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def games_file(number: int) -> str:
    """Return the path in the zip of a numbered file of games, such as "games/0007.jsonl"."""
    return f"games/{number:04}.jsonl"


class _Pipe(io.BytesIO):
    """A buffer that claims not to be seekable, so that zipfile writes to it strictly in order."""

    def tell(self) -> int:
        """Always raise `OSError`, which zipfile takes to mean that it cannot seek."""
        raise OSError

    def drain(self) -> bytes:
        """Return the bytes written so far, and empty the buffer."""
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def write(texts: Iterable[tuple[str, str]], made: tuple[int, ...]) -> Iterator[bytes]:
    """Yield the bytes of a zip file in pieces, from pairs of a file name and some text.

    Texts that follow each other under one name make one file. `made` is the files' date and time.
    """
    with zipfile.ZipFile(pipe := _Pipe(), "w") as archive:
        for name, parts in groupby(texts, itemgetter(0)):
            entry = zipfile.ZipInfo(name, made)  # type: ignore[arg-type]
            entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o100644 << 16
            with archive.open(entry, "w") as file:
                for _, text in parts:
                    file.write(text.encode())
                    yield pipe.drain()
    yield pipe.drain()


class Fields:
    """A JSON object from an untrusted file. Each getter raises `ArchiveError` for a bad value."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values

    @classmethod
    def parse(cls, text: str) -> "Fields":
        """Parse text as a JSON object, or raise `ArchiveError`."""
        with suppress(ValueError, RecursionError):
            if isinstance(values := json.loads(text), dict):
                return cls(values)
        raise ArchiveError(Message("This is not a JSON object."))

    def get(self, name: str, kind: type[T], is_valid: Callable[[T], object] = lambda _: True) -> T:
        """Return a field of exact type `kind` that passes `is_valid`, or raise `ArchiveError`."""
        value = self.values.get(name)
        # Not isinstance, for which True is a number.
        if type(value) is not kind or not is_valid(value):
            raise wrong(name)
        return value

    def has(self, name: str) -> bool:
        """Return whether a field is present and not null."""
        return self.values.get(name) is not None

    def flag(self, name: str) -> bool:
        """Return a field that is true or false, or raise `ArchiveError`."""
        return self.get(name, bool)

    def number(self, name: str, least: int, most: int) -> int:
        """Return a field that is a whole number from `least` to `most`, or raise `ArchiveError`."""
        return self.get(name, int, lambda it: least <= it <= most)

    def number_or_none(self, name: str, least: int, most: int) -> int | None:
        """Return a whole-number field in range, None if absent or null, or raise `ArchiveError`."""
        return self.number(name, least, most) if self.has(name) else None

    def choice(self, name: str, choices: Collection[str]) -> str:
        """Return a field that is one of the strings in `choices`, or raise `ArchiveError`."""
        return self.get(name, str, choices.__contains__)

    def part(self, name: str) -> "Fields":
        """Return a field that is itself a JSON object, or raise `ArchiveError`."""
        return Fields(self.get(name, dict))

    def items(self, name: str, kind: type[T], most: int) -> list[T]:
        """Return a list field of at most `most` values of type `kind`, or raise `ArchiveError`."""
        return self.get(name, list, lambda it: len(it) <= most and set(map(type, it)) <= {kind})


def wrong(name: str) -> ArchiveError:
    """Return the error to raise for a field that is missing or has a bad value."""
    return ArchiveError(Message("The field “%(name)s” is missing or wrong.", name=name))


class Line(NamedTuple):
    """A line of a file in the zip, with the file's name and the line's number from 1."""

    file: str
    number: int
    text: str


class _SmallReads:
    """Wraps a file and refuses reads over 1 MB, so that zipfile cannot load a huge file list."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.seek, self.tell = file, file.seek, file.tell

    def seekable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        if size > MB:
            raise ArchiveError(_TOO_MANY)
        return self._file.read(size)


class Archive:
    """Reads a player's data.zip, unpacking it only as its lines are asked for.

    Raises `ArchiveError` if the zip is damaged, too large, not ours or from a newer version.
    """

    def __init__(self, file: IO[bytes]) -> None:
        if (size := file.seek(0, io.SEEK_END)) > LARGEST_ZIP:
            raise ArchiveError(TOO_LARGE)
        try:
            self._zip = zipfile.ZipFile(_SmallReads(file))
        except _READ_ERRORS:
            raise ArchiveError(_DAMAGED) from None
        self._entries = _our_entries(self._zip.infolist())
        self._size = sum(it.file_size for it in self._entries.values())
        self._characters_read = self._lines_read = 0
        most = min(max(MOST_EXPANSION * size, ALWAYS_UNPACKED), LARGEST_UNPACKED)
        if self._size > most:
            too_much = Message("This zip file unpacks to over %(most)s MB.", most=most // MB)
            raise ArchiveError(too_much)
        self._check_version()
        self.games_files = sorted(filter(_GAMES.fullmatch, self._entries))

    @property
    def percent_read(self) -> int:
        """Roughly how much of the unpacked data has been read so far, from 0 to 100."""
        return 100 * self._characters_read // self._size

    def has(self, name: str) -> bool:
        """Return whether the zip holds a file of this name."""
        return name in self._entries

    def object(self, name: str) -> Fields:
        """Read a file of the zip as one JSON object of at most 4 MB, or raise `ArchiveError`."""
        return Fields.parse("".join(self._texts(name, LONGEST_LINE)))

    def lines(self, name: str) -> Iterator[Line]:
        """Yield the lines of a file of the zip that are not blank, each with its number.

        Raises `ArchiveError` if the file is missing or damaged, a line is over 4 MB, or more than
        `MOST_LINES` lines have been read from the whole zip.
        """
        for number, text in enumerate(self._texts(name, LARGEST_UNPACKED), 1):
            if not text.isspace():
                yield Line(name, number, text)

    def _texts(self, name: str, largest: int) -> Iterator[str]:
        if not self.has(name):
            raise ArchiveError(Message("This file is missing from the zip file."))
        too_long = Message("An entry can have at most %(most)s MB.", most=LONGEST_LINE // MB)
        if self._entries[name].file_size > largest:
            raise ArchiveError(too_long)
        try:
            with self._zip.open(self._entries[name]) as file:
                encoding = json.detect_encoding(file.read(4))
                file.seek(0)
                reader = io.TextIOWrapper(file, encoding, errors="surrogateescape")
                while text := reader.readline(LONGEST_LINE + 1):
                    if len(text) > LONGEST_LINE:
                        raise ArchiveError(too_long)
                    self._count(text)
                    yield text
        except _READ_ERRORS:
            raise ArchiveError(_DAMAGED) from None

    def _count(self, line: str) -> None:
        self._characters_read += len(line)
        self._lines_read += 1
        if self._lines_read > MOST_LINES:
            most = Figure(MOST_LINES)
            raise ArchiveError(Message("A zip file can hold at most %(most)s lines.", most=most))

    def _check_version(self) -> None:
        try:
            manifest = self.object(MANIFEST)
            is_ours = manifest.values.get("format") == FORMAT
            version = manifest.get("version", int, lambda it: it > 0) if is_ours else None
        except ArchiveError as error:
            named = Message("%(file)s: %(cause)s", file=MANIFEST, cause=error.message)
            raise ArchiveError(named) from None
        if version is None:
            raise ArchiveError(_NOT_OURS)
        if version > VERSION:
            raise ArchiveError(
                Message("This file is from a newer version of the game. Upgrade this server first.")
            )


def _our_entries(entries: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Return the data files by their paths from the manifest's folder, wherever that is."""
    if len(entries) > MOST_ENTRIES:
        raise ArchiveError(_TOO_MANY)
    # Windows PowerShell writes paths with backslashes.
    by_path = {it.filename.replace("\\", "/"): it for it in entries}
    folders = [it.removesuffix(MANIFEST) for it in by_path if it.split("/")[-1] == MANIFEST]
    if len(folders) > 1:
        raise ArchiveError(Message("This zip file holds several downloads. Bring one at a time."))
    if not folders:
        raise ArchiveError(_NOT_OURS)
    ours = {}
    for path, entry in by_path.items():
        name = path.removeprefix(folders[0])
        is_data = name in (MANIFEST, PLAYER, PUZZLES, RATINGS) or _GAMES.fullmatch(name)
        if is_data and path.startswith(folders[0]):
            ours[name] = entry
    # zipfile bounds its memory only for these two methods. The lowest flag means a password.
    methods = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
    if any(it.compress_type not in methods or it.flag_bits & 1 for it in ours.values()):
        raise ArchiveError(
            Message("This zip file has a password or an unusual compression. Zip it again without.")
        )
    return ours
