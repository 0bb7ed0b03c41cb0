"""A game's clock, which runs while some page shows the board.

Each page reports the spans of time in which it did, and the stopwatch counts their union. The clock
of a game that may not pause runs regardless. Times here are the game's own: the server's, kept from
going back. Each answer tells the page that time, and the page stamps its actions with it.
"""

from minesweeper.model.game import Game, Page, Seat
from minesweeper.rules.minefield import Status
from minesweeper.rules.stopwatch import Stopwatch
from minesweeper.runtime import clock

# A page in view reports every 5 s. One that falls silent is counted for this much longer.
GRACE = 7000
# How far a stamp may be ahead of the server, since machines that share a database differ.
SLACK = 5000
PAGES_PER_SEAT = 32


def time_now(game: Game) -> int:
    """Return the server's steady time plus the game's `time_shift`, in milliseconds.

    If that is over 10 s before the game's latest time, the shift is first raised to close the gap.
    Call it before any other function here.
    """
    now = clock.steady() + game.time_shift
    behind = game.stopwatch.latest - now
    if behind > 2 * SLACK:
        # The clock was set back while no process was running to notice.
        game.time_shift += behind
        return now + behind
    return now


def bounded(game: Game, page: Page, stamp: int | None, now: int) -> int:
    """Return when a page did something: at its stamp, or `now` without one or in co-op.

    The time is never before the page was last heard. A stamp is also kept between the game's
    creation and 5 s after `now`, or a day after if the game may not pause.
    """
    # On a shared board no one player's stamps may move the clock, so the server's time is used.
    if stamp is None or game.team:
        return max(now, page.heard_at)
    # A late stamp can only lengthen a ranked time, so there it needs no tight bound.
    latest = now + (SLACK if game.mode.may_pause else clock.DAY)
    return max(min(stamp, latest), page.heard_at, game.created_at)


def reading(game: Game, at: int) -> int:
    """Return the milliseconds on the game's clock at the time `at`, without changing it.

    A page last heard showing the board counts as still doing so, for 7 s if it reports its time. If
    the game may not pause, all time counts. If it is not under way, its stored clock is returned.
    """
    if game.status is not Status.PLAYING:
        return game.clock
    if not game.mode.may_pause:
        return game.stopwatch.reading([(0, at)])
    silent = [page for page in _in_view(*game.seats) if page.heard_at < at]
    if not silent:
        return game.stopwatch.counted
    return game.stopwatch.reading((page.heard_at, _assumed_end(page, at)) for page in silent)


def show_first(game: Game, seat: Seat) -> None:
    """If the seat's player has not yet seen their daily try, mark it seen and zero its clock."""
    if seat.unseen:
        seat.unseen, game.clock = False, 0
        game.stopwatch = Stopwatch(latest=time_now(game))


def start_afresh(game: Game, seat: Seat, at: int) -> None:
    """Move the start of a game's clock to `at`, when a page first shows the opening.

    The wait for the opening is then neither playing time nor a pause. A game that may pause must
    have no time counted yet. A racer must have made no move, and their start stays within the
    mode's `latency_allowance` of the countdown's end. Any other game is left as it is.
    """
    if game.status is not Status.PLAYING:
        return
    if game.mode.may_pause and not game.stopwatch.counted:
        game.stopwatch = Stopwatch(latest=at)
    elif (allowance := game.mode.latency_allowance) and game.version == 1:
        delay = min(max(at - seat.waits_until, 0), allowance)
        game.stopwatch = Stopwatch(latest=seat.waits_until + delay)


def find_page(seat: Seat, page_id: str) -> Page:
    """Return the seat's record of a page load, adding one if new. Only the 32 last used stay."""
    page = seat.pages[page_id] = seat.pages.pop(page_id, Page())
    if len(seat.pages) > PAGES_PER_SEAT:
        del seat.pages[next(iter(seat.pages))]
    return page


def hear(game: Game, page: Page, at: int, *, showing: bool, expires: bool = True) -> None:
    """Count a page's time in view up to `at`, and note whether it shows the board from then on.

    A game that may not pause counts all time, and one not under way none. With `expires`, the page
    is taken to stay in view for only 7 s unless it reports again.
    """
    if game.status is Status.PLAYING:
        if not game.mode.may_pause:
            game.stopwatch.count(0, at)
        elif page.showing:
            game.stopwatch.count(page.heard_at, at)
    page.heard_at, page.showing = at, showing
    page.assumed_until = at + GRACE if expires else None


def hear_of_return(game: Game, page: Page, at: int, *, showing: bool, expires: bool) -> None:
    """Count a page's earlier time in view, and note whether it shows the board from `at` on.

    If it never said that it left, it is counted only for as long as it was assumed to stay. With
    `expires`, it is now assumed to stay for 7 s, and otherwise indefinitely.
    """
    if page.showing:
        hear(game, page, _assumed_end(page, at), showing=False)
    hear(game, page, at, showing=showing, expires=expires)


# Programs and plain forms cannot say when they stop showing the board. So each is taken to show it
# until one of the following happens. Its next move proves that it still did.


def cover_silent_pages(game: Game, seat: Seat, at: int) -> None:
    """For a pause at `at`, count up and mark out of view the seat's programs and plain forms."""
    for page in _in_view(seat):
        if not page.reports:
            hear(game, page, max(_assumed_end(page, at), page.heard_at), showing=False)


def doubt_silent_pages(seat: Seat) -> None:
    """Count the seat's programs as in view until 7 s after they were last heard, not for ever."""
    for page in _in_view(seat):
        if page.assumed_until is None:
            page.assumed_until = page.heard_at + GRACE


def leave_silent_pages(game: Game, seat: Seat) -> bool:
    """Count the seat's programs as in view until now and no longer, and update `game.clock`.

    Call this when its player starts another game. Returns whether anything has changed.
    """
    now, before = time_now(game), game.clock
    silent = [page for page in _in_view(seat) if page.assumed_until is None]
    for page in silent:
        hear(game, page, max(now, page.heard_at), showing=True)
        page.assumed_until = page.heard_at
    game.clock = reading(game, now)
    return bool(silent) or game.clock != before


def return_to_silent_pages(game: Game, seat: Seat) -> None:
    """Count the seat's programs as in view again from now, after `leave_silent_pages`."""
    now = time_now(game)
    for page in _in_view(seat):
        if page.assumed_until == page.heard_at:
            page.heard_at, page.assumed_until = max(now, page.heard_at), None


def _in_view(*seats: Seat) -> list[Page]:
    return [page for seat in seats for page in seat.pages.values() if page.showing]


def _assumed_end(page: Page, at: int) -> int:
    return at if page.assumed_until is None else min(page.assumed_until, at)
