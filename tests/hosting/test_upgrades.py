"""Requests that offer another protocol, as `curl --http2` and Java's client send them."""

import asyncio
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState

from minesweeper.web.server.connections import limited_to
from tests.support.http import Remote
from tests.support.loop import run_to_end

OFFER = b"Host: a\r\nConnection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AA\r\n"
SIZED = b"POST /sized?q HTTP/1.1\r\n%sContent-Length: 5\r\n\r\nmines" % OFFER
CHUNKED = (
    b"POST /chunked HTTP/1.1\r\n%sTransfer-Encoding: chunked\r\n\r\n"
    b"2\r\nmi\r\n3\r\nnes\r\n0\r\n\r\n" % OFFER
)
EMPTY = b"GET /empty HTTP/1.1\r\n%s\r\n" % OFFER
PLAIN = b"POST /plain HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nok"


def exchange(packets):
    """Give packets to one connection. Return the requests that the app got, and the transport."""
    requests, transport = [], Mock()
    transport.get_extra_info.return_value = None
    transport.is_closing = lambda: transport.close.called

    async def app(scope, receive, send):
        parts = [await receive()]
        while parts[-1]["more_body"]:
            parts.append(await receive())
        requests.append((scope["path"], b"".join(it["body"] for it in parts)))
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def run():
        config, state = uvicorn.Config(app, ws="none", log_config=None), ServerState()
        connection = limited_to(9)(config, state, {})
        connection.connection_made(transport)
        for packet in packets:
            connection.data_received(packet)
            await asyncio.sleep(0)
        while state.tasks:
            await asyncio.wait_for(asyncio.gather(*state.tasks), 60)
            await asyncio.sleep(0)

    run_to_end(run())
    return requests, transport


@pytest.mark.parametrize("size", [1, 7, len(SIZED) - 5, len(SIZED) - 2, len(SIZED), 9999])
def test_bodies_arrive_whole_however_they_are_cut_and_the_connection_is_kept(size):
    sent = SIZED + CHUNKED + EMPTY + PLAIN + SIZED
    requests, transport = exchange(sent[at : at + size] for at in range(0, len(sent), size))
    assert requests == [
        ("/sized", b"mines"),
        ("/chunked", b"mines"),
        ("/empty", b""),
        ("/plain", b"ok"),
        ("/sized", b"mines"),
    ]
    assert not transport.close.called


@pytest.mark.parametrize("change", [(b"Upgrade,", b"close, Upgrade,"), (b"/1.1", b"/1.0")])
def test_a_last_request_keeps_its_body_too(change):
    requests, transport = exchange([SIZED.replace(*change) + PLAIN])
    assert (requests, transport.close.called) == ([("/sized", b"mines")], True)


@pytest.mark.parametrize("sent", [b"CONNECT / HTTP/1.1\r\n\r\n", EMPTY.replace(b"GET", b"CONNECT")])
def test_a_tunnel_is_refused(sent):
    requests, transport = exchange([sent])
    assert (requests, transport.write.call_args[0][0][:12]) == ([], b"HTTP/1.1 400")


def test_the_real_server_reads_such_a_form_and_logs_no_warning(serve):
    server, offer = serve(), {"Connection": "Upgrade", "Upgrade": "h2c"}
    assert Remote().ask(server.port, "POST", "/games", {"layout": "*.?"}, offer).status == 422
    assert "upgrade" not in server.output.lower()
