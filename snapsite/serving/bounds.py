"""Limits on what one client can make Daphne hold."""

import time
from itertools import cycle
from operator import xor
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

MAX_BODY_BYTES = 64 * 1024
# A match log of 20 MB, and the form round it.
MAX_UPLOAD_BYTES = 21 * 1024 * 1024
MAX_SOCKET_MESSAGE_BYTES = 16 * 1024
MAX_SOCKET_BYTES_A_SECOND = 64 * 1024
MAX_UNREAD_BYTES = 256 * 1024


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a body of any size before Django saw its first byte."""

    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses a body in a thread. Twisted would do it first, on the event loop, for nobody.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        if not self._refused:
            super().handleContentChunk(data)
        elif self._received > 2 * MAX_UPLOAD_BYTES:
            self.channel.transport.abortConnection()

    def process(self) -> None:
        if self._refused:
            self.channel.transport.loseConnection()
        else:
            super().process()

    def _check(self, size: int) -> None:
        """Answers at once. The rest is thrown away for a while, since a browser reads nothing until it has sent all."""
        is_upload = (self.getHeader(b"content-type") or b"").startswith(b"multipart/form-data")
        limit = MAX_UPLOAD_BYTES if is_upload else MAX_BODY_BYTES
        if size > limit and not self._refused:
            self._refused = True
            body = b"That is too large. A file can be 20 MB, and a form 64 kB.\n"
            head = f"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nContent-Length: {len(body)}\r\n"
            self.channel.transport.write(head.encode() + b"Connection: close\r\n\r\n" + body)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Sends without delay, and cuts off a client that floods or stops reading before its bytes cost much."""

    _second = 0
    _bytes = 0

    def onOpen(self) -> None:
        super().onOpen()
        # One read is parsed in one go, while every table waits.
        self.transport.bufferSize = 4096

    def dataReceived(self, data: bytes) -> None:
        second = int(time.monotonic())
        self._bytes = len(data) + (self._bytes if second == self._second else 0)
        self._second = second
        if self._bytes > MAX_SOCKET_BYTES_A_SECOND:
            self.transport.abortConnection()
        elif text := self._lone_short_text(data):
            self.onMessage(text, isBinary=False)
        else:
            super().dataReceived(data)

    def _lone_short_text(self, data: bytes) -> bytes:
        """What nearly every read is: one whole message in ASCII. Autobahn, which costs more, gets all the rest."""
        # RFC 6455, 5.2: a final text frame, masked, with its length in 7 bits.
        if not (0 < (size := len(data) - 6) < 126 and data[0] == 0x81 and data[1] == 0x80 + size):
            return b""
        is_between_messages = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message
        )
        text = bytes(map(xor, data[6:], cycle(data[2:6])))
        return text if is_between_messages and text.isascii() else b""

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Hands a text straight to the system, if nothing is queued ahead of it.

        Twisted would queue it, and ask the event loop to call back when the socket is writable.
        docs/reference/performance.md has what that costs. And Autobahn would hold it to the limit for what comes in,
        which a room with a deck can pass.
        """
        if binary or self.state != self.STATE_OPEN or not self.transport.connected:
            super().serverSend(content, binary)
            return
        # RFC 6455, 5.2: a final text frame, with its length in 7 bits, in 16 or in 64.
        size = len(payload := content.encode())
        if size < 126:
            length = size.to_bytes(1)
        else:
            length = b"\x7e" + size.to_bytes(2) if size < 2**16 else b"\x7f" + size.to_bytes(8)
        frame = b"\x81" + length + payload
        sent = 0 if self._queued_bytes else self.transport.writeSomeData(frame)
        if sent != len(frame):
            # After an error `sent` is no number, and Twisted's own attempt will find the connection lost.
            self.transport.write(frame[sent:] if isinstance(sent, int) else frame)

    def check_timeouts(self) -> None:
        if self._queued_bytes > MAX_UNREAD_BYTES:
            self.transport.abortConnection()
        else:
            super().check_timeouts()

    @property
    def _queued_bytes(self) -> int:
        # Twisted does not publish this. So pyproject.toml caps its version, and a test fails when it goes.
        transport = self.transport
        return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)
