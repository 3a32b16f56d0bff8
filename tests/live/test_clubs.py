"""Open club pages and a club's table, through real supervisors and rooms, on the virtual clock."""

from datetime import timedelta

from django.db import connection as database
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.live.sockets import incoming
from games.live.sockets.connection import Connection
from games.models import ClubMember, Match
from games.services.clubs import children, parting, presence, tables
from tests.support.clubs import children_of, club_led_by, member_of
from tests.support.virtual import Device


class Page(Device):
    def __init__(self, process, me):
        self.me = me
        super().__init__(process, None, me.player)

    async def _consume(self, match):
        connection = Connection(self._write, self.person, self.process.workplace, session="", address="", language="en")
        async with self.process.clubs.visit(self.me, connection):
            while text := await self._queue.get():
                await incoming.receive_in_class(connection, text)

    @property
    def now(self):
        return (self.of_type("club") or [{}])[-1]


def test_a_page_sees_who_is_here_and_who_is_waiting_also_in_another_process(world, here, there):
    ada = club_led_by()
    gran, [sam] = member_of(ada), children_of(ada, "Sam")
    page, grans, sams = Page(here, ada), Page(there, gran), Page(there, sam)
    world.until(lambda: page.now.get("here") == [ada.pk, gran.pk, sam.pk], within_ms=2500)
    table, edition = tables.play(gran), page.now["edition"]
    grans.hang_up()
    world.until(lambda: (page.now["here"], page.now["seated"]) == ([ada.pk, sam.pk], [gran.pk]), within_ms=2500)
    assert (page.now["table"], page.now["edition"]) == (table.code, edition)
    world.run(2000)
    told = len(sams.of_type("club"))
    world.run(60_000)
    assert (len(sams.of_type("club")), sams.close_code) == (told, None)

    there.kill()
    ClubMember.objects.filter(pk=sam.pk).update(here_until=F("here_until") - presence.HERE_FOR - timedelta(minutes=2))
    world.until(lambda: page.now["here"] == [ada.pk], within_ms=2500)


def test_one_query_tells_whether_anything_has_changed_in_any_club(db):
    clubs = [club_led_by(name).club_id for name in ("Ada", "Bea")]
    with CaptureQueriesContext(database) as queries:
        assert set(presence.signs(clubs)) == set(clubs)
    assert len(queries) == 1


def test_whoever_is_removed_or_loses_their_card_is_cut_off_and_a_newcomer_is_let_in(world, here):
    ada = club_led_by()
    gran, [sam] = member_of(ada), children_of(ada, "Sam")
    table = tables.play(ada)

    def at_table(member):
        return Device(here, Match.objects.room(pk=table.pk), member.player)

    staying, grans, sams = ([Page(here, each), at_table(each)] for each in (ada, gran, sam))
    world.run(2000)
    newcomer = at_table(member_of(ada, "Newcomer"))
    world.until(lambda: newcomer.room)
    parting.remove(ada, gran.pk)
    children.replace_card(ada, sam.pk)
    world.until(lambda: all(socket.close_code for socket in [*grans, *sams]), within_ms=1500)
    assert [socket.close_code for socket in staying] == [None, None]
    parting.delete(ada)
    assert world.until(lambda: staying[0].close_code) == 4404
