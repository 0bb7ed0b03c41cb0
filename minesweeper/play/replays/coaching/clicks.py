"""The clicks that a player could have saved. No click is counted in two remarks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from minesweeper import solver
from minesweeper.play.replays.coaching.moves import (
    MOST_CELLS_LOOKED_AT,
    Kind,
    Remark,
    Seen,
    with_cells,
)
from minesweeper.play.replays.coaching.timing import Timing
from minesweeper.rules.minefield import REVEALABLE, Move
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import EXPLODED, FLAG, View, is_open
from minesweeper.solver import Grade

# Milliseconds. A chord this soon after a right click is the same gesture: the 1.5 click.
ONE_GESTURE = 150
BY_HAND = Move.FLAG, Move.MARK


def remarks(
    size: Size, moves: Sequence[Seen], timing: Timing, *, flags_have_other_use: bool, won: bool
) -> list[Remark]:
    """Return the remarks on wasted clicks, missed chords, unused flags and costly chords.

    The last two are left out if `flags_have_other_use`, such as to win or to tell teammates.
    """
    missed = list(_missed_chords(size, moves, timing))
    found = [*_wasted(size, moves, timing), *missed]
    if not flags_have_other_use:
        wanted = {cell for it in missed for cell in size.neighbours(it.cell)}
        flags = [it for it in _flags(size, moves, won=won) if it.placed.cell not in wanted]
        found += _unused_flags(flags, timing)
        found += _costly_chords(flags, moves, timing)
    return found


def _wasted(size: Size, moves: Sequence[Seen], timing: Timing) -> Iterator[Remark]:
    """Yield a remark for each run of clicks on a cell that could be seen to do nothing.

    The idle half of a 1.5 click gets none, since it takes no time of its own.
    """
    changed_by, run = dict[Cell, Seen](), None
    gestures = {
        number
        for right, chord in pairwise(moves)
        if right.move in BY_HAND and chord.move is Move.CHORD and right.seat == chord.seat
        if 0 < chord.wait <= ONE_GESTURE and (right.changes or chord.changes)
        for number in (right.number, chord.number)
    }
    for seen, cells in with_cells(size, moves):
        if seen.changes:
            changed_by.update(dict.fromkeys(seen.changes, seen))
            continue
        read = [seen.cell, *(size.neighbours(seen.cell) if seen.move is Move.CHORD else ())]
        is_known = all(
            _is_own_doing(change, it, seen) or timing.could_react(change, seen)
            for it in read
            if (change := changed_by.get(it))
        )
        if seen.number in gestures or not is_known:
            continue
        kind, cost = _why_wasted(size, cells, seen), timing.click_time(seen)
        if run and (run.number + run.clicks, *run[1:4]) == (seen.number, kind, *seen[2:4]):
            run = run._replace(clicks=run.clicks + 1, milliseconds=run.milliseconds + cost)
            continue
        if run:
            yield run
        run = Remark(seen.number, kind, seen.cell, seen.seat, cost, clicks=1)
    if run:
        yield run


def _is_own_doing(change: Seen, cell: Cell, seen: Seen) -> bool:
    """Return whether the player of `seen` had opened or flagged this very cell themselves."""
    return change.seat == seen.seat and (cell in change.targets or change.move in BY_HAND)


def _why_wasted(size: Size, cells: bytearray, seen: Seen) -> Kind:
    state = cells[seen.cell]
    if seen.move is not Move.CHORD:
        return Kind.FLAGGED if state == FLAG else Kind.ALREADY_OPEN
    if not is_open(state):
        return Kind.NOT_A_NUMBER
    has_covered = any(cells[it] in REVEALABLE for it in size.neighbours(seen.cell))
    return Kind.FLAGS_DIFFER if has_covered else Kind.NOTHING_LEFT


def _missed_chords(size: Size, moves: Sequence[Seen], timing: Timing) -> Iterator[Remark]:
    """Yield a remark where cells were opened one by one, though a provably safe chord was shorter.

    A chord that needs more flags is only suggested to a player who chords in this game, and only if
    it saves two clicks, since finding the mine takes time too.
    """
    if not any(FLAG in it.changes.values() for it in moves):
        return
    reveals = {it.cell: it for it in moves if it.move is Move.REVEAL and it.targets}
    chorders = {it.seat for it in moves if it.move is Move.CHORD and it.targets}
    changed_by, looks = dict[Cell, Seen](), MOST_CELLS_LOOKED_AT // size.cells
    for seen, cells in with_cells(size, moves):
        chords = []
        if reveals.get(seen.cell) is seen and seen.grade is Grade.CERTAIN:
            for saved, number, clicked, lacking in _chords_instead(size, cells, seen, reveals):
                flags = [it for it in size.neighbours(number) if cells[it] == FLAG]
                news = [changed_by[it] for it in flags if changed_by[it].seat != seen.seat]
                is_known = all(timing.could_react(it, seen) for it in (changed_by[number], *news))
                if is_known and (not lacking or (saved > 1 and seen.seat in chorders)):
                    chords.append((saved, number, clicked, lacking))
        changed_by.update(dict.fromkeys(seen.changes, seen))
        if not chords:
            continue
        if (looks := looks - 1) < 0:
            return
        saved, number, clicked, lacking = max(chords)
        mines = solver.mines_around(View(size, bytes(cells)), number) or ()
        to_flag = [it for it in mines if cells[it] in REVEALABLE]
        if mines and len(to_flag) == lacking and not set(mines).intersection(clicked):
            spent = sum(timing.click_time(reveals.pop(it)) for it in clicked)
            yield Remark(
                *(seen.number, Kind.MISSED_CHORD, number, seen.seat, spent * saved // len(clicked)),
                *(len(clicked), 1 + lacking, clicked, to_flag),
            )


def _chords_instead(
    size: Size, cells: bytearray, seen: Seen, reveals: Mapping[Cell, Seen]
) -> Iterator[tuple[int, Cell, list[Cell], int]]:
    """Yield each chord that takes fewer clicks than a reveal and later ones by the same player.

    It comes as the clicks saved, its number, the cells that were clicked, and the flags it lacks.
    """
    for number in size.neighbours(seen.cell):
        if is_open(cells[number]):
            around = size.neighbours(number)
            clicked = [
                it
                for it in around
                if cells[it] in REVEALABLE and it in reveals and reveals[it].seat == seen.seat
            ]
            if len(clicked) > 1:
                lacking = cells[number] - sum(cells[it] in (FLAG, EXPLODED) for it in around)
                if 0 <= lacking < len(clicked) - 1:
                    yield len(clicked) - 1 - lacking, number, clicked, lacking


class _Flag(NamedTuple):
    placed: Seen
    chords: set[int]  # The numbers of the moves that used it.


def _flags(size: Size, moves: Sequence[Seen], *, won: bool) -> list[_Flag]:
    """Return the flags placed by hand, except any that a lost game might yet have used."""
    flags, standing, cells = list[_Flag](), dict[Cell, _Flag](), bytearray()
    for seen, cells in with_cells(size, moves):  # noqa: B007
        if seen.move in BY_HAND and seen.changes.get(seen.cell) == FLAG:
            standing[seen.cell] = _Flag(seen, set())
            flags.append(standing[seen.cell])
        elif seen.move in BY_HAND:
            standing.pop(seen.cell, None)
        elif seen.move is Move.CHORD and seen.targets:
            for cell in standing.keys() & size.neighbours(seen.cell):
                standing[cell].chords.add(seen.number)

    def may_be_used(flag: _Flag) -> bool:
        reach = (far for it in size.neighbours(flag.placed.cell) for far in size.neighbours(it))
        return standing.get(flag.placed.cell) is flag and any(
            cells[it] in REVEALABLE for it in reach
        )

    return [it for it in flags if won or not may_be_used(it)]


def _unused_flags(flags: list[_Flag], timing: Timing) -> Iterator[Remark]:
    for seen, chords in flags:
        if not chords:
            cost = timing.click_time(seen)
            yield Remark(seen.number, Kind.UNUSED_FLAG, seen.cell, seen.seat, cost, clicks=1)


def _costly_chords(flags: list[_Flag], moves: Sequence[Seen], timing: Timing) -> Iterator[Remark]:
    """Yield a remark for each chord that, with the flags that only it used, took too many clicks.

    That is more than the cells that it opened directly. One that breaks even has cost nothing.
    """
    own_flags = defaultdict[int, list[Seen]](list)
    for flag in flags:
        if len(flag.chords) == 1:
            own_flags[min(flag.chords)].append(flag.placed)
    for number, placed in own_flags.items():
        chord = moves[number - 1]
        clicks, enough = len(placed) + 1, len(chord.targets)
        if clicks > enough and chord.grade is Grade.CERTAIN:
            cost = sum(map(timing.click_time, [*placed, chord])) * (clicks - enough) // clicks
            yield Remark(
                *(number, Kind.COSTLY_CHORD, chord.cell, chord.seat, cost),
                *(clicks, enough, chord.targets),
            )
