"""A relay on loopback whose connections can die without a word, as when a firewall forgets them."""

import ctypes
import selectors
import socket
import struct
import sys
import threading
from contextlib import suppress

import pytest

from tests.support.programs import free_port

SO_ATTACH_FILTER = 26
# A packet filter of one instruction, "keep 0 bytes": the system drops each packet before it can acknowledge it.
DROP_ALL = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))


class Wire:
    def __init__(self, to_port):
        if sys.platform != "linux":
            pytest.skip("dropping packets needs Linux")
        self.port, self._to_port = free_port(), to_port
        self._listener = socket.create_server(("127.0.0.1", self.port))
        self._selector, self._sockets = selectors.DefaultSelector(), []
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._thread, self._open = threading.Thread(target=self._relay), True

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._open = False
        self._thread.join()
        for each in (self._listener, *self._sockets):
            each.close()

    def url_for(self, url):
        return url.replace(f":{self._to_port}", f":{self.port}")

    def cut(self):
        """Those that are open now. New ones work."""
        for each in list(self._sockets):
            with suppress(OSError):
                each.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, struct.pack("HP", 1, ctypes.addressof(DROP_ALL)))

    def _relay(self):
        while self._open:
            for key, _ in self._selector.select(0.1):
                if key.fileobj is self._listener:
                    self._accept()
                elif not self._pass_on(key.fileobj, key.data):
                    for each in (key.fileobj, key.data):
                        with suppress(KeyError, ValueError):
                            self._selector.unregister(each)
                        each.close()

    def _accept(self):
        ends = [self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._to_port))]
        for end, other in (ends, ends[::-1]):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._selector.register(end, selectors.EVENT_READ, other)
        self._sockets += ends

    def _pass_on(self, source, target):
        try:
            target.sendall(data := source.recv(65536))
        except OSError:
            return False
        return bool(data)
