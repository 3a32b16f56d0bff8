import asyncio

from snapsite import queueing


async def test_a_crowd_takes_turns_but_holds_up_no_other_page_and_nobody_for_ever(monkeypatch):
    begun, may_end = asyncio.Queue(), asyncio.Event()

    async def application(scope, receive, send):
        begun.put_nowait(scope["path"])
        await may_end.wait()

    monkeypatch.setattr(queueing, "LONGEST_WAIT_S", 0.05)
    queue = queueing.Queueing(application)
    paths = ["/c/AAAAAAAA/", "/c/AAAAAAAA/join/", "/m/BBBBBBBB/", "/c/AAAAAAAA/pause/"]
    requests = asyncio.gather(*(queue({"path": path}, None, None) for path in paths))
    assert [await begun.get() for _ in paths] == [paths[0], paths[1], paths[3], paths[2]]
    may_end.set()
    await requests
