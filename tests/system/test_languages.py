from tests.support.clients import Person


async def test_players_at_one_table_each_get_errors_in_their_own_language_and_the_same_frames(server):
    frisian, dutch = Person(server.url, "Femke"), Person(server.url, "Daan")
    frisian.post("/i18n/setlang/", language="fy")
    dutch.post("/i18n/setlang/", language="nl")
    code = frisian.open_table(seats=2, flip_timeout_ms=60_000)
    dutch.join(code)
    async with frisian.socket(code) as first, dutch.socket(code) as second:
        frisian.do(code, "start")
        assert await first.expect("frame") == await second.expect("frame")
        for socket in first, second:
            await socket.send({"type": "flip", "after": 0, "seat": 5})
            await socket.send({"type": "flip", "after": 999})
            await socket.expect("error", lambda error: error["code"] == "unknown_flip")
    assert [[error["message"] for error in socket.of_type("error")] for socket in (first, second)] == [
        ["Dat is dyn stoel net.", "Dy kaart is nea omdraaid."],
        ["Dat is niet jouw stoel.", "Die kaart is nooit omgedraaid."],
    ]
