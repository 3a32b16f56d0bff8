import pytest
from channels_redis.pubsub import RedisPubSubChannelLayer

from games.live.bus_messages import Call, Countdown, Emoji, Flip, Frames, Refusal, Report, RollCall, unpack
from games.services.common.notices import Changed, SignedOut, pack

MESSAGES = [
    Frames(["{}"], 3, [1]),
    Countdown(None),
    RollCall(),
    Refusal(("a", 7), "not_your_turn"),
    Report("a", [(7, 120)], 2),
    Emoji(1, "wow"),
    Flip(("a", 7), 1, 5),
    Call(("a", 7), 1, 5, "pot", 300, 60),
    Changed(),
    SignedOut(player=7),
    SignedOut(session="s"),
]


@pytest.mark.parametrize("message", MESSAGES)
def test_a_message_comes_through_redis_as_it_was(message):
    layer = RedisPubSubChannelLayer()
    assert unpack(layer.deserialize(layer.serialize(pack("g", message, "a")))) == message
