"""Daphne, with a start hook, a drain, and limits on what one client can make it hold."""

import asyncio
import signal
import socket
import time
from collections.abc import Awaitable, Callable
from typing import Any

# Importing this installs Twisted's asyncio reactor, so it must come before anything else of Twisted's.
from daphne.server import Server, twisted_loop  # isort: skip
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor as installed_reactor

reactor: Any = installed_reactor

MAX_BODY_BYTES = 64 * 1024
# A match log of 20 MB, and the form round it.
MAX_UPLOAD_BYTES = 21 * 1024 * 1024
MAX_SOCKET_MESSAGE_BYTES = 16 * 1024
MAX_SOCKET_BYTES_A_SECOND = 64 * 1024
MAX_UNREAD_BYTES = 256 * 1024
IDLE_CONNECTION_S = 75
FINISH_REQUESTS_S = 3


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a body of any size before Django saw its first byte."""

    _received = 0
    _refused = False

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
        else:
            super().dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Hands a text straight to the system, if nothing is queued ahead of it.

        Twisted would queue it, and ask the event loop to call back when the socket is writable. That is most of what
        a frame costs, and it puts off a card that the match's clock already counts as shown.
        """
        is_clear = self.state == self.STATE_OPEN and self.transport.connected and not self._queued_bytes
        if binary or not is_clear or len(payload := content.encode()) >= 2**16:
            super().serverSend(content, binary)
            return
        # RFC 6455, 5.2: a final text frame, with its length in 7 bits or in 16.
        size = len(payload)
        frame = (bytes((0x81, size)) if size < 126 else b"\x81\x7e" + size.to_bytes(2)) + payload
        sent = self.transport.writeSomeData(frame)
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
        transport = self.transport
        return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class SnapServer(Server):  # type: ignore[misc]
    """Serves on a socket that is already listening, so that a taken port has been reported before anything starts."""

    def __init__(
        self,
        application: Any,
        listener: socket.socket,
        on_start: Callable[[], None],
        drain: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(
            application,
            endpoints=["the listener"],
            signal_handlers=False,
            ready_callable=self._prepare,
            websocket_max_message_size=MAX_SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=MAX_SOCKET_MESSAGE_BYTES,
        )
        # Daphne insists on an endpoint, but cannot describe an adopted IPv6 socket as one.
        self.endpoints: list[str] = []
        self._listener, self._on_start, self._drain = listener, on_start, drain
        self._stopping: asyncio.Task[None] | None = None

    def _prepare(self) -> None:
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded
        self.http_factory.timeOut = IDLE_CONNECTION_S
        self.ws_factory.protocol = BoundedSocket
        self._listener.setblocking(False)
        self._port = reactor.adoptStreamPort(self._listener.fileno(), self._listener.family, self.http_factory)
        self._listener.close()
        for number in (signal.SIGTERM, signal.SIGINT):
            twisted_loop.add_signal_handler(number, self._stop_soon)
        twisted_loop.call_soon(self._on_start)

    def _stop_soon(self) -> None:
        self._stopping = self._stopping or asyncio.create_task(self._drain_and_stop())

    async def _drain_and_stop(self) -> None:
        self._port.stopListening()
        try:
            await self._drain()
            await self._finish_requests()
        finally:
            self.stop()

    async def _finish_requests(self) -> None:
        applications = (details.get("application_instance") for details in self.connections.values())
        if under_way := [application for application in applications if application and not application.done()]:
            await asyncio.wait(under_way, timeout=FINISH_REQUESTS_S)

    def kill_all_applications(self) -> None:
        """The drain has given them their time. Daphne's own would wait for ever on a view that does not return."""
