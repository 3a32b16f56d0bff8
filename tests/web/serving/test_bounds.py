from unittest.mock import Mock

import pytest
from twisted.internet.abstract import FileDescriptor
from twisted.internet.testing import MemoryReactor
from twisted.web.test.requesthelper import DummyChannel

from snapsite.serving.bounds import MAX_SOCKET_MESSAGE_BYTES, BoundedRequest, BoundedSocket


def test_we_still_know_how_much_twisted_has_queued():
    socket = BoundedSocket()
    socket.transport = transport = FileDescriptor(MemoryReactor())
    transport.connected, transport.writeSomeData = True, lambda data: 30
    transport.write(bytes(100))
    transport.doWrite()
    transport.write(bytes(5))
    assert socket._queued_bytes == 75


def test_twisted_leaves_a_body_for_django_to_parse():
    channel = DummyChannel()
    channel.factory = Mock()
    request = BoundedRequest(channel)
    request.process = Mock()
    request.requestHeaders.addRawHeader(b"content-type", b"multipart/form-data; boundary=b")
    body = b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n--b--\r\n'
    request.gotLength(len(body))
    request.handleContentChunk(body)
    request.requestReceived(b"POST", b"/", b"HTTP/1.1")
    assert (request.args, request.content.read()) == ({}, body)


@pytest.mark.parametrize(("size", "head"), [(20_000, "817e4e20"), (70_000, "817f0000000000011170")])
def test_a_room_with_a_large_deck_is_sent_behind_what_is_queued(size, head):
    socket = BoundedSocket()
    socket.state, socket.maxMessagePayloadSize = socket.STATE_OPEN, MAX_SOCKET_MESSAGE_BYTES
    socket.transport = transport = FileDescriptor(MemoryReactor())
    transport.connected = True
    transport.write(b"first")
    socket.serverSend("x" * size)
    assert b"".join(transport._tempDataBuffer) == b"first" + bytes.fromhex(head) + b"x" * size
