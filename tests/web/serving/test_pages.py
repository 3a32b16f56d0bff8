import asyncio
import threading

import pytest
from django.db import connection
from django.http import HttpResponse

from snapsite import pages


async def ask(handler, path):
    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    sent = []
    await handler({"type": "http", "method": "GET", "path": path, "headers": []}, receive, send)
    return sent[0]["status"]


@pytest.mark.django_db(transaction=True)
async def test_a_crowd_takes_turns_but_holds_up_no_other_page_and_nobody_for_ever(monkeypatch):
    loop, begun, may_end = asyncio.get_running_loop(), asyncio.Queue(), threading.Event()

    def get_response(request):
        loop.call_soon_threadsafe(begun.put_nowait, request.path)
        return HttpResponse(status=200 if may_end.wait(30) else 500)

    monkeypatch.setattr(pages, "LONGEST_WAIT_S", 0.5)
    handler = pages.Pages()
    handler.get_response = get_response
    paths = ["/c/AAAAAAAA/", "/c/AAAAAAAA/join/", "/m/BBBBBBBB/", "/c/AAAAAAAA/pause/"]
    requests = asyncio.gather(*(ask(handler, path) for path in paths))
    assert [await begun.get() for _ in paths][-1] == paths[2]
    may_end.set()
    assert await requests == [200] * 4


@pytest.mark.django_db(transaction=True)
async def test_a_crowd_shares_its_connections_and_no_other_page_leaves_one_open():
    def get_response(request):
        connection.ensure_connection()
        used.append((threading.current_thread(), connection.connection))
        return HttpResponse()

    used, handler = [], pages.Pages()
    handler.get_response = get_response
    for path in ["/c/AAAAAAAA/"] * 10 + ["/rules/"]:
        await ask(handler, path)
    thread, opened = used.pop()
    await asyncio.to_thread(thread.join)
    assert len(set(used)) <= pages.AT_ONCE
    with pytest.raises(connection.Database.ProgrammingError, match="closed"):
        opened.cursor()
