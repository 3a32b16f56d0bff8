from games.models import Match, Player
from games.services.common import site
from tests.support.matches import guest
from tests.support.virtual import Device, started


def test_strangers_who_are_watching_are_sent_away_in_every_process_and_the_match_goes_on(world, here, there):
    match, ada, bo = started(here, there)
    Match.objects.update(visibility="public", revision=99)
    staff = Device(there, match, Player.objects.create_user("mona", is_staff=True))
    strangers = [Device(here, match), Device(there, match, guest())]
    world.until(lambda: all(device.room.get("visibility") == "public" for device in (ada, staff, *strangers)))
    site.change(strangers=False)
    world.until(lambda: all(device.close_code == 4403 for device in strangers))
    ada.wait_for("flipped", count=len(ada.events("flipped")) + 2)
    assert [device.close_code for device in (ada, bo, staff)] == [None] * 3
