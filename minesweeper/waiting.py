"""Running ordinary code on the server's event loop, and waiting there without stopping the loop.

Handing a move to a thread costs a large part of the move, and more on several cores. So the server
runs it on the loop itself, in a greenlet, which can be suspended. Code that a move reaches must
wait through `sleep`, `wait` or `in_thread`. Off the loop, these simply block their thread.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from contextvars import Context, copy_context
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")

# Most of these only wait: for a worker process, or a place in a request queue.
_threads = futures.ThreadPoolExecutor(32, "off-loop")


class Runner(greenlet):
    """Runs one function at a time on the event loop. Reusing it saves making a new stack."""

    async def call(self, work: Callable[[], T]) -> T:
        """Return `work()`. The loop goes on whenever it waits. After an error, use a new runner."""
        self.gr_context = Context()
        has_returned, value = self.switch(work)
        while not has_returned:
            try:
                await value
            except BaseException as error:
                has_returned, value = self.throw(error)
            else:
                has_returned, value = self.switch()
        result: T = value
        return result

    def run(self, work: Callable[[], object]) -> None:
        """Call each function that `call` hands over. Only greenlet itself calls this."""
        while True:
            work = _to_loop(True, work())


def is_on_loop() -> bool:
    """Return whether the caller runs inside `Runner.call`."""
    return isinstance(getcurrent(), Runner)


def sleep(seconds: float) -> None:
    """Do nothing for so long. On the loop, even 0 lets all else that is ready run first."""
    if is_on_loop():
        _to_loop(False, asyncio.sleep(seconds))
    elif seconds:
        time.sleep(seconds)


def wait(future: futures.Future[Any], seconds: float | None = None) -> None:
    """Return once the future is done, or after `seconds`. The future itself is left as it is."""
    if not is_on_loop():
        futures.wait([future], seconds)
    elif not future.done():
        loop = asyncio.get_running_loop()
        woken = loop.create_future()

        def wake() -> None:
            if not woken.done():
                woken.set_result(None)

        def wake_from_thread(_future: object) -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(wake)

        future.add_done_callback(wake_from_thread)
        if seconds is not None:
            loop.call_later(seconds, wake)
        _to_loop(False, woken)


def in_thread(work: Callable[[], T]) -> T:
    """Return `work()`. If the caller is on the loop, run it in a thread, with the same context."""
    if not is_on_loop():
        return work()
    wait(result := _threads.submit(copy_context().run, work))
    return result.result()


def _to_loop(has_returned: bool, value: object) -> Any:
    """Give `Runner.call` a function's result, or else something to await before it goes on."""
    loop = getcurrent().parent
    assert loop is not None
    return loop.switch(has_returned, value)
