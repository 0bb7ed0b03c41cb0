"""Running ordinary code on the server's event loop, and waiting there without stopping the loop.

Handing a move to a thread costs a large part of the move, and more on several cores. So the server
runs it on the loop itself, in a greenlet, which can be suspended. Code that a move reaches must
wait through `sleep`, `wait` or `in_thread`. Off the loop, these simply block their thread.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent import futures
from contextlib import suppress
from contextvars import Context, copy_context
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")

# Most of these only wait: for a worker process, or a place in a request queue.
_threads = futures.ThreadPoolExecutor(32, "off-loop")


class _OnLoop(greenlet):
    """A greenlet that `run_on_loop` has started."""


async def run_on_loop(work: Callable[[], T]) -> T:
    """Call `work` on the running event loop, and return its result. The loop runs while it waits."""
    running = _OnLoop(work)
    running.gr_context = Context()
    step = running.switch()
    while not running.dead:
        try:
            awaited = await step
        except BaseException as error:
            step = running.throw(error)
        else:
            step = running.switch(awaited)
    result: T = step
    return result


def is_on_loop() -> bool:
    """Return whether the caller runs inside `run_on_loop`."""
    return isinstance(getcurrent(), _OnLoop)


def sleep(seconds: float) -> None:
    """Do nothing for so long. On the loop, even 0 lets all else that is ready run first."""
    if is_on_loop():
        _suspend(asyncio.sleep(seconds))
    elif seconds:
        time.sleep(seconds)


def wait(future: futures.Future[Any], seconds: float | None = None) -> None:
    """Return once the future is done, or after `seconds`. The future itself is left as it is."""
    if not is_on_loop():
        futures.wait([future], seconds)
    elif not future.done():
        loop, done = asyncio.get_running_loop(), asyncio.Event()

        def wake(_future: object) -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(done.set)

        future.add_done_callback(wake)
        if seconds is not None:
            loop.call_later(seconds, done.set)
        _suspend(done.wait())


def in_thread(work: Callable[[], T]) -> T:
    """Return `work()`. If the caller is on the loop, run it in a thread, with the same context."""
    if not is_on_loop():
        return work()
    wait(result := _threads.submit(copy_context().run, work))
    return result.result()


def _suspend(until: Awaitable[object]) -> None:
    loop = getcurrent().parent
    assert loop is not None
    loop.switch(until)
