"""One open socket: who is on it, how far away they are, and whether they behave."""

import itertools
from collections.abc import Awaitable, Callable
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils import translation

from games.live.sockets import wire
from games.live.sockets.line import Line, Ping
from games.live.sockets.wire import Close
from games.live.workplace import Workplace
from games.models import Player

# To a class or a club. Its page knows from two missed pings that the network has died.
PING_WAITING_EVERY_S = 3
AWAY_AFTER_S = 6
CLOSE_AFTER_S = 20
MESSAGES_A_SECOND = 30
BURST = 120
EMOJI_EVERY_S = 2
# A new socket is pinged back to back until it has this many round trips, so its first race is already fair.
FIRST_PINGS = 3

_ids = itertools.count(1)


class Connection:
    def __init__(
        self,
        send: Callable[[Any], Awaitable[None]],
        person: Player | AnonymousUser,
        workplace: Workplace,
        *,
        session: str,
        address: str,
        language: str,
        is_screen: bool = False,
        kept_deck: str | None = None,
    ) -> None:
        self.id = next(_ids)
        self.person = person
        self.session = session
        self.address = address
        self.language = language
        self.is_screen = is_screen
        # The `deck_id` of the deck that its client has. None for a client that keeps no deck.
        self.kept_deck = kept_deck
        self.seats: list[int] | None = None
        self.line = Line(workplace.pulse.awake_s)
        self.round_trips = self.line.round_trips
        self.closed = False
        self._send, self._clock, self._random = send, workplace.clock, workplace.random
        self._awake_s = workplace.pulse.awake_s
        self._counted_at_s = self._clock()
        self._credit = float(BURST)
        self._emoji_at_s = -float(EMOJI_EVERY_S)

    async def send(self, text: str) -> None:
        if not self.closed:
            try:
                await self._send({"type": "websocket.send", "text": text})
            except Exception:
                # Daphne raises when the peer has begun to close. That must not cost the next socket its frame.
                self.closed = True

    async def refuse(self, code: str, detail: str = "") -> None:
        with translation.override(self.language):
            message = f"{wire.ERRORS[code]} ({detail})" if detail else str(wire.ERRORS[code])
        await self.send(wire.encode({"type": "error", "code": code, "message": message}))

    async def close(self, code: Close, error: str = "") -> None:
        if error:
            await self.refuse(error)
        if not self.closed:
            self.closed = True
            await self._send({"type": "websocket.close", "code": int(code)})

    @property
    def present(self) -> bool:
        return not self.closed and self._awake_s() - self.line.heard_at_s < AWAY_AFTER_S

    async def ping(self) -> None:
        if self._awake_s() - self.line.heard_at_s > CLOSE_AFTER_S:
            await self.close(Close.SILENT)
        else:
            await self.probe(is_sample=True)

    async def pong(self, n: int) -> None:
        ping = self.line.answered(n)
        if ping and ping.is_sample and len(self.round_trips) < FIRST_PINGS:
            await self.ping()

    async def probe(self, *, is_sample: bool = False) -> Ping:
        # Unforeseeable, so that a client which has stopped reading cannot go on answering.
        n = self._random.getrandbits(30)
        ping, trips = self.line.sent(n, is_sample=is_sample), self.round_trips
        # A page that is still loading is slow to answer its first.
        too_far = trips.too_far and len(trips) >= FIRST_PINGS
        await self.send(wire.encode({"type": "ping", "n": n, "rtt_ms": trips.typical_ms, "too_far": too_far}))
        return ping

    def may_speak(self) -> bool:
        now_s = self._clock()
        self._credit = min(BURST, self._credit + (now_s - self._counted_at_s) * MESSAGES_A_SECOND) - 1
        self._counted_at_s = now_s
        return self._credit >= 0

    def may_send_emoji(self) -> bool:
        now_s = self._clock()
        if now_s - self._emoji_at_s < EMOJI_EVERY_S:
            return False
        self._emoji_at_s = now_s
        return True
