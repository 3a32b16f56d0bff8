"""What hosts and rooms say to each other on the bus.

On a match's group: `frames`, `countdown`, `roll_call` and `refused` from its host; `presence` and `emoji` from its
rooms; and `changed` from whoever changed its row. On its host's group: `flip` and `call` from its rooms.
"""

from collections.abc import Sequence

from games.live.bus import Message
from games.live.sockets import wire
from games.record.frames import Frame


def host_group(code: str) -> str:
    return f"host.{code}"


def frames_message(frames: Sequence[Frame]) -> Message:
    """Each frame is encoded here, once, for every socket. Rooms need only the little that goes beside the texts."""
    newest = frames[-1]
    texts = [wire.encode(frame) for frame in frames]
    return {"type": "frames", "texts": texts, "seq": newest["seq"], "out": list(newest["state"]["out"])}
