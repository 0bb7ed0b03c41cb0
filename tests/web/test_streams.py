"""The built-in server's streams, with clients that read at their own pace."""

import asyncio
from contextlib import contextmanager

from minesweeper.web.server import streams
from tests.support.loop import run_to_end


class Client:
    def __init__(self, held):
        self.received, self.reading, self.has_ended = b"", asyncio.Event(), False
        self.reading.set()
        self.task = asyncio.create_task(held.hold(self._source, [], asyncio.Future, self._send))

    @contextmanager
    def _source(self, push):
        self.push = push
        yield
        self.has_ended = True

    async def _send(self, message):
        await self.reading.wait()
        self.received += message.get("body", b"")


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


def test_a_client_that_falls_behind_is_dropped_and_delays_no_other():
    async def test():
        held, count = streams.Streams(2), 2 * streams.MOST_WAITING
        slow, quick = Client(held), Client(held)
        await turns(2)
        slow.reading.clear()
        for n in range(count):
            for client in slow, quick:
                client.push(str(n))
            await turns(3)
        assert quick.received.decode().split()[1:] == [f"data:{n}" for n in range(count)]
        slow.reading.set()
        await slow.task
        assert (slow.received, slow.has_ended) == (b"data:\n\ndata:0\n\n", True)
        assert (held.has_room, quick.has_ended) == (True, False)

    run_to_end(test())


def test_a_crowds_events_are_sent_a_few_in_each_turn_of_the_loop():
    async def test():
        held = streams.Streams(100)
        clients, served = [Client(held) for _ in range(100)], [0]
        await turns(2)
        for client in clients:
            client.push("news")
        for _ in range(100):
            await turns(1)
            served.append(sum(b"news" in it.received for it in clients))
        assert served[-1] == 100
        assert max(map(int.__sub__, served[1:], served)) == streams.EVENTS_PER_TURN

    run_to_end(test())
