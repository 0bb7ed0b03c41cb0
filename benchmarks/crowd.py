"""A room of players who each make two moves a second, and follow its stream as the page does.

To stay cheap, it plans its moves before a run, and parses the streams' events after it.
"""

import json
import re
import selectors
import socket
import time
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, cycle
from random import Random

import psutil

from benchmarks.client import EXPERT, Client
from minesweeper.rules.layout import MINED
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.view import HIDDEN
from minesweeper.runtime import clock
from minesweeper.store import Database
from tests.support.boards import stored
from tests.support.server import Server

# How long the streams are read before the first move, and after the last.
SETTLE_SECONDS = 1.5
BOARD = "board"


@dataclass
class Run:
    """What was measured. Times of moves are in milliseconds, and the others in seconds."""

    seconds: float
    times: list[float] = field(default_factory=list)  # From making a move to its answer.
    delays: list[float] = field(default_factory=list)  # From then until the last stream showed it.
    server_cpu: float = 0
    own_cpu: float = 0
    bytes_each: float = 0


def minefield_of(server: Server, url: str) -> Minefield:
    """Read from the server's database the minefield of the game at this URL."""
    with closing(Database(server.database)) as db:
        return stored(db, url.split("/")[2]).minefield


class Player:
    """One member's connection for moves, and what their stream has received."""

    def __init__(self, number: int, server: Server) -> None:
        self.number, self.port, self.client = number, server.port, Client(server.port, number)
        self.url, self.version, self.sent = "", 1, 0
        # Each move, with the progress that it brings the player to, or None if that stays.
        self.moves: Iterator[tuple[str, int | None]] = iter(())
        self.waiting: deque[tuple[float, str, int | None]] = deque()
        self.chunks: list[tuple[float, bytes]] = []

    def send(self) -> None:
        """Post the first of the waiting moves."""
        self.sent, now = self.sent + 1, clock.now()
        fields = {"page": "p", "first": self.sent, "version": self.version, "at": now}
        request = self.client.request(self.url, moves=f"{self.waiting[0][1]}@{now}", **fields)
        self.client.socket.sendall(request)

    def seen(self) -> dict[object, list[tuple[int, float]]]:
        """Return each progress of each member, and each version of a board, with when it came."""
        found, rest = defaultdict(list), b""
        for at, chunk in self.chunks:
            *lines, rest = (rest + chunk).split(b"\n")
            for line in lines:
                for subject, value in _values_in(line):
                    found[subject].append((value, at))
        return found


@cache
def _values_in(line: bytes) -> list[tuple[object, int]]:
    event = json.loads(line[5:]) if line.startswith(b"data:{") else {}
    rows = re.findall(r'data-member="(\d+)"[^>]*data-progress="(\d+)"', event.get("rows", ""))
    values = [(int(it[0]), int(it[1])) for it in (*rows, *event.get("scores", []))]
    return values + ([(BOARD, event[BOARD]["version"])] if BOARD in event else [])


class Crowd:
    """A room with an expert round under way, whose players take turns at using each server."""

    def __init__(
        self,
        servers: list[Server],
        count: int,
        mode: str = "race",
        before_start: Callable[[str], object] = lambda _room: None,
    ) -> None:
        self._processes = [psutil.Process(it.process.pid) for it in servers]
        self._is_shared = mode == "coop"
        self.players = [Player(*it) for it in zip(range(count), cycle(servers), strict=False)]
        host, *guests = (it.client for it in self.players)
        self.room = host.browse("/rooms", "POST", nickname="Host", level="expert", mode=mode)
        for n, guest in enumerate(guests, 1):
            guest.browse(f"{self.room}/join", "POST", nickname=f"Guest {n}")
        before_start(self.room)
        host.browse(f"{self.room}/rounds", "POST")
        time.sleep(0 if self._is_shared else 3)
        for player in self.players:
            page = player.client.browse(self.room)
            player.url = re.search(r'action="(/games/\S+/moves)"', page)[1]
        start = minefield_of(servers[0], self.players[0].url)
        for player in self.players:
            plan = partial(_team_moves, of=count) if self._is_shared else _racers_moves
            player.moves = plan(start, player.number)

    def play(self, seconds: int, *, following: bool = True) -> Run:
        """Have everyone move for so long, with or without streams."""
        rng, ready, run = Random(seconds), selectors.DefaultSelector(), Run(seconds)
        made: list[tuple[float, object, int]] = []
        streams = [self._follow(it, ready) for it in self.players] if following else []
        for player in self.players:
            ready.register(player.client.socket, selectors.EVENT_READ, (player, False))
        plan = sorted(
            ((n + rng.random()) / 2, it.number, *next(it.moves))
            for it in self.players
            for n in range(2 * seconds)
        )

        def read_until(end: float) -> None:
            # A selector waits whole milliseconds, so a move may go up to one after it is planned.
            while (left := end - time.perf_counter()) > 0:
                for key, _ in ready.select(left):
                    player, is_stream = key.data
                    if is_stream:
                        player.chunks.append((time.perf_counter(), key.fileobj.recv(1 << 16)))
                        assert player.chunks[-1][1], "a stream has ended"
                    elif head := player.client.receive():
                        self._note_answer(player, head, run, made)

        read_until(time.perf_counter() + SETTLE_SECONDS * following)
        start, server_cpu, own_cpu = time.perf_counter(), self._cpu(), time.thread_time()
        for due, number, move, progress in plan:
            read_until(start + due)
            player = self.players[number]
            player.waiting.append((time.perf_counter(), move, progress))
            if len(player.waiting) == 1:
                player.send()
        while any(it.waiting for it in self.players):
            read_until(time.perf_counter() + 0.01)
        run.server_cpu, run.own_cpu = self._cpu() - server_cpu, time.thread_time() - own_cpu
        read_until(time.perf_counter() + 2 * SETTLE_SECONDS * following)
        for stream in streams:
            stream.close()
        if following:
            run.delays = self._delays(made)
            sizes = (len(it) for one in self.players for at, it in one.chunks if at > start)
            run.bytes_each = sum(sizes) / len(streams)
        return run

    def _follow(self, player: Player, ready: selectors.BaseSelector) -> socket.socket:
        stream = socket.create_connection(("127.0.0.1", player.port))
        stream.sendall(player.client.request(f"{self.room}/live", "GET"))
        ready.register(stream, selectors.EVENT_READ, (player, True))
        player.chunks = []
        return stream

    def _note_answer(
        self, player: Player, head: bytes, run: Run, made: list[tuple[float, object, int]]
    ) -> None:
        began, _, progress = player.waiting.popleft()
        run.times.append(1000 * (time.perf_counter() - began))
        player.version = int(re.search(rb"(?i)Game-Version: (\d+)", head)[1])
        if self._is_shared:
            made.append((began, BOARD, player.version))
        elif progress is not None:
            made.append((began, player.number, progress))
        if player.waiting:
            player.send()

    def _delays(self, made: list[tuple[float, object, int]]) -> list[float]:
        """Return how long each move took to reach the last stream. Fail if it never reached one."""
        seen = [it.seen() for it in self.players]
        return [
            1000 * (max(it[subject][bisect_left(it[subject], (value,))][1] for it in seen) - began)
            for began, subject, value in made
        ]

    def _cpu(self) -> float:
        family = chain(self._processes, *(it.children(recursive=True) for it in self._processes))
        return sum(sum(it.cpu_times()[:2]) for it in family)


def _racers_moves(start: Minefield, number: int) -> Iterator[tuple[str, int | None]]:
    """Flag the mines and open the rest, each racer from another cell on, so that places change."""
    field, moves, progress = Minefield.new(EXPERT, start.layout), [], 0
    field.cells[:], cells = start.cells, range(len(start.cells))
    for cell in chain(cells[4 * number :], cells[: 4 * number]):
        move = Move.FLAG if start.layout.counts[cell] == MINED else Move.REVEAL
        if field.play(move, cell):
            solved, total = three_bv(start.layout, field.cells)
            before, progress = progress, 100 * solved // total if move is Move.REVEAL else progress
            moves.append((_wire(move, cell), progress if progress > before else None))
    return iter(moves)


def _team_moves(start: Minefield, number: int, of: int) -> Iterator[tuple[str, None]]:
    """Open this player's share of the numbers. Then flag and unflag mines, so the round goes on."""
    counts = start.layout.counts
    share = [it for it, state in enumerate(start.cells) if state == HIDDEN][number::of]
    reveals = [_wire(Move.REVEAL, it) for it in share if 0 < counts[it] < MINED][1:]
    flags = [_wire(Move.FLAG, it) for it in share if counts[it] == MINED]
    return ((it, None) for it in chain(reveals, cycle(flags)))


def _wire(move: Move, cell: int) -> str:
    return "{}:{},{}".format(move, *EXPERT.locate(cell))
