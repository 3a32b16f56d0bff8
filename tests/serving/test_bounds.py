from twisted.internet.abstract import FileDescriptor
from twisted.internet.testing import MemoryReactor

from snapsite.serving.bounds import BoundedSocket


def test_we_still_know_how_much_twisted_has_queued():
    socket = BoundedSocket()
    socket.transport = transport = FileDescriptor(MemoryReactor())
    transport.connected, transport.writeSomeData = True, lambda data: 30
    transport.write(bytes(100))
    transport.doWrite()
    transport.write(bytes(5))
    assert socket._queued_bytes == 75
