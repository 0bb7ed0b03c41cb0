"""Running a coroutine in a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_to_end(coroutine):
    """Like `asyncio.run`, but in a thread, since Playwright leaves a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
