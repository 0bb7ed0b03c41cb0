"""Answering in HTTP/1.1 a request that offers another protocol, as `curl --http2` does."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# This key is put in a request's scope once all of its body is here, which then needs no time limit.
HAS_ARRIVED = "minesweeper.has_arrived"


class IgnoringUpgrades(HttpToolsProtocol):
    """A uvicorn protocol that reads a request as if it had no `Upgrade` header.

    httptools stops at the end of such a request's headers, and uvicorn drops what follows, which
    is the body. Here a new parser is given the headers without that one, and then the rest.
    """

    def data_received(self, data: bytes) -> None:
        """Parse what has arrived, and answer with a 400 if it is not HTTP.

        Unlike uvicorn's, this leaves the timer for an idle connection running.
        """
        unread = memoryview(data)
        try:
            while unread:
                try:
                    self.parser.feed_data(unread)
                    return
                except httptools.HttpParserUpgrade as stop:
                    unread = unread[stop.args[0] :]
                self._parse_headers_again()
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            # The second is CONNECT, which asks for a tunnel with or without the header.
            self.logger.warning(problem := "Invalid HTTP request received.")
            self.send_400_response(problem)

    def on_headers_complete(self) -> None:
        """Start the request, unless it is about to be parsed again."""
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        """End the request's body, unless it is about to be parsed again."""
        if not self.parser.should_upgrade():
            self.scope[HAS_ARRIVED] = True  # type: ignore[literal-required]
            super().on_message_complete()

    def _parse_headers_again(self) -> None:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (method, self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        # The old parser reads nothing more if the request said `Connection: close`.
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn's has.
        self.parser.feed_data(b"\r\n".join([*lines, b"", b""]))
