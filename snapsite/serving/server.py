"""Daphne, with a start hook and a drain."""

import asyncio
import signal
import socket
from collections.abc import Awaitable, Callable
from typing import Any

# Importing this installs Twisted's asyncio reactor, so it must come before anything else of Twisted's.
from daphne.server import Server, twisted_loop  # isort: skip
from twisted.internet import reactor as installed_reactor

from snapsite.serving.bounds import MAX_SOCKET_MESSAGE_BYTES, BoundedRequest, BoundedSocket

reactor: Any = installed_reactor

IDLE_CONNECTION_S = 75
FINISH_REQUESTS_S = 3
CLOSE_HANDSHAKE_S = 4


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
        # Autobahn's timers fire up to a second early, so its own 1 s can reset a socket before the close code is read.
        self.ws_factory.closeHandshakeTimeout = CLOSE_HANDSHAKE_S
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
