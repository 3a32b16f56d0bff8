import json

from games.engine.reel import reel
from tests.support.logs import kept_log


def test_a_name_cannot_close_the_script_element_that_holds_the_reel():
    sent = reel(kept_log("twelve-comeback"))
    assert b"<" not in sent
    assert json.loads(sent)["players"][9]["name"] == "<b>Jo</b>"


def test_a_flip_sends_only_the_seat_that_changed_with_its_face_down_cards():
    log = kept_log("twelve-comeback")
    deal, flip = log.events[:2]
    _, *rest = deal.piles[flip.seat]
    piles = {"down": len(rest), "up": 1, "top": flip.card, "hidden": "".join(rest)}
    assert json.loads(reel(log))["changes"][1]["seats"] == {str(flip.seat): piles}
