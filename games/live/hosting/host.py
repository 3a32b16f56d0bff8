"""The one task that runs a live match.

Invariants:
- An event is stored before anyone sees it. If an append fails or is refused, the host ends and its state goes with it;
  the next host starts from the log.
- A call is timed by the room that holds its socket. Nothing is settled or flipped until each room has said that it has
  read all the calls that came in time, so no stall, here or there, decides a race.
- In play, frames leave this process only while another has a room. One that opens is sent the newest again.
- The match's clock stands still from the decision to flip until the card is on its way, and in any long stall.
"""

import asyncio
import logging
from collections import deque
from copy import copy

from django.utils import timezone
from msgspec.structs import replace

from games.engine.events import BaseEvent
from games.engine.frames import next_frame
from games.engine.log import Log
from games.engine.sitting import Sitting
from games.engine.state import RESUME_LIMIT, BaseState
from games.live import metrics
from games.live.bus_messages import (
    Answer,
    BusMessage,
    Call,
    Countdown,
    Flip,
    Frames,
    Refusal,
    Report,
    RollCall,
    Time,
    WhatTime,
    host_group,
)
from games.live.hosting.clock import MatchClock
from games.live.hosting.hearing import ASK_AGAIN_S, Hearing
from games.live.hosting.writer import Writer
from games.live.presence import Presence
from games.live.stopwatch import Stopwatch
from games.live.workplace import Workplace
from games.models import Match
from games.services.common.notices import Changed, match_group
from games.services.storage import leases, store

logger = logging.getLogger(__name__)

COUNTDOWN_S = 2.4
# After a take-over the players are at their screens already, and have waited long enough.
TAKEOVER_COUNTDOWN_S = 1.0
LONGEST_DOWNLOAD_S = 30
LONGEST_SLEEP_MS = 2000
# A card that shows this much later than its event says is too far off to compare calls across it.
DELAYED_FLIP_MS = 50
RUSH_EVENTS = 25


class Superseded(Exception):
    """The match is no longer, or may no longer be, this host's to run."""


class Host:
    match: Match
    _sitting: Sitting
    # Follows the referee's state, but only as far as has been stored.
    _shown: BaseState
    _clock: MatchClock

    def __init__(self, code: str, workplace: Workplace, writer: Writer, rushing: asyncio.Lock) -> None:
        self.code = code
        self.presence = Presence(workplace.pulse.awake_s)
        self.revision = -1
        # The append that failed, if that is what ended this host.
        self.unstored: store.Append | None = None
        self._workplace, self._bus, self._lanes = workplace, workplace.bus, workplace.lanes
        self._writer, self._rushing = writer, rushing
        self._inbox: deque[tuple[int, Flip | Call]] = deque()
        self._hearing, self._stopwatch = Hearing(code, workplace, self.presence), Stopwatch(workplace)
        self._row_changed = self._people_changed = self._answered = self._in_play = False
        self._zero_at_flip_ms = 0
        self._newest: Frames | None = None
        self._alarm: asyncio.Future[None] | None = None

    async def run(self) -> None:
        try:
            await self._bus.listen(match_group(self.code), self._hear_room)
            await self._bus.listen(host_group(self.code), self._hear_player)
            await self._load()
            await self._get_going()
            while self._sitting.referee.running:
                await self._step()
                if self._is_unwatched_bots():
                    await self._rush()
            await self._finish()
        except Superseded as reason:
            logger.warning("match %.8s: host gave up: %s", self.code, reason)
        finally:
            self._bus.stop_listening(host_group(self.code), self._hear_player)
            self._bus.stop_listening(match_group(self.code), self._hear_room)

    def read_row_again(self) -> None:
        self._row_changed = True
        self._wake()

    async def _hear_player(self, message: BusMessage) -> None:
        if self._in_play and isinstance(message, Flip | Call):
            if isinstance(message, Call) and message.observed_ms is None:
                message = replace(message, observed_ms=self._stopwatch.observe(message, 0))
            self._inbox.append((self._clock.now(), message))
            self._wake()
        elif self._in_play and isinstance(message, WhatTime):
            await self._announce(Time(message.sender, self._clock.now()))

    async def _hear_room(self, message: BusMessage) -> None:
        if isinstance(message, Changed):
            self.read_row_again()
        elif isinstance(message, Report):
            await self._hear_report(message)
        elif isinstance(message, Answer) and self._hearing.hear(message):
            for call in message.calls:
                await self._hear_player(call)
            self._answered = True
            self._wake()

    async def _hear_report(self, report: Report) -> None:
        is_new = report.origin not in self.presence.reports
        if self.presence.hear(report):
            self._people_changed = True
            self._wake()
        if is_new and report.origin != self._bus.origin and self._newest:
            await self._bus.post(match_group(self.code), self._newest)

    async def _load(self) -> None:
        def read() -> tuple[Match, Log]:
            match = self._read_row()
            return match, store.read_log(match)

        match, log = await self._lanes.read(read)
        self._adopt(match)
        self._shown = log.final_state()
        levels = {seat.number: seat.plays_as for seat in self.match.seats.all() if seat.is_bot}
        self._sitting = Sitting(copy(self._shown), levels, self._workplace.random)
        self._clock = MatchClock(self._shown.at_ms, self._workplace.clock)
        await self._announce(RollCall())

    def _adopt(self, match: Match) -> None:
        self.match, self.revision = match, match.revision
        self._leavers = [seat.number for seat in match.seats.all() if seat.left]

    def _read_row(self) -> Match:
        match = Match.objects.prefetch_related("seats").filter(code=self.code, host_token=self._workplace.token).first()
        if match is None:
            raise Superseded("its row is gone or has another host")
        return match

    async def _get_going(self) -> None:
        """Count down, and deal or resume. A match that should stand still is left paused."""
        state = self._sitting.state
        taking_over = state.seq > 0 and not state.paused
        if taking_over:
            metrics.TAKEOVERS.inc()
        logger.info("match %.8s: %s", self.code, "taken over" if taking_over else f"hosted from event {state.seq}")
        if not state.seq and state.options.deck and state.options.deck.pictures:
            await self._await_pages()
        ends_at_s = self._workplace.clock() + (TAKEOVER_COUNTDOWN_S if taking_over else self._countdown_s())
        while True:
            await self._catch_up()
            await self._commit(self._obey_row(state.at_ms))
            if state.ended or (state.paused and self.match.paused_by_id):
                return
            if (left_s := ends_at_s - self._workplace.clock()) <= 0:
                break
            # Said again at each wake-up, for a room that has only just opened.
            await self._announce(Countdown(round(left_s * 1000)))
            await self._sleep(left_s)
        if taking_over:
            await self._commit(await self._recover_calls())
        if not state.ended and (not state.paused or not self._should_pause()):
            events = self._sitting.start(state.at_ms)
            self._in_play = True
            await self._commit(events)

    async def _await_pages(self) -> None:
        """A page opens its socket once it has the deck's pictures. The deal waits for that, but not for ever."""
        until_s = self._workplace.clock() + LONGEST_DOWNLOAD_S
        while (left_s := until_s - self._workplace.clock()) > 0:
            await self._catch_up()
            expected = {seat.player_id for seat in self.match.seats.all() if seat.player_id and not seat.left}
            if self.match.stop_reason or self.match.paused_by_id or expected <= self.presence.allowances.keys():
                return
            await self._sleep(left_s)

    def _countdown_s(self) -> float:
        """Tables that started together are dealt together, whenever each found a host."""
        if self._sitting.state.seq or not self.match.started_at:
            return COUNTDOWN_S
        since_s = max(0, (timezone.now() - self.match.started_at).total_seconds())
        return max(COUNTDOWN_S, self.match.policy.dealt_after_s - since_s)

    async def _recover_calls(self) -> list[BaseEvent]:
        """Record the calls on a pair that the rooms took in while no host could."""
        sitting, state, hearing = self._sitting, self._sitting.state, self._hearing
        while hearing.heard_ms < state.flip_at_ms:
            await hearing.ask(state.flip_at_ms, seq=0, flip=state.flip, flip_at_ms=state.flip_at_ms)
            await self._sleep(ASK_AGAIN_S)
            await self._catch_up()
        answers = hearing.answers.values()
        # Somebody's call may have gone down with their process. Then it is fairer to run the race again.
        if not state.race and not sitting.people_in <= {seat for answer in answers for seat in answer.witnesses}:
            return []
        calls = [call for answer in answers for call in answer.calls if call.flip in state.flips]
        on_pairs = (call for call in calls if state.flips[call.flip].after.pairs)
        return [event for call in on_pairs for event in self._play(state.at_ms, call)]

    async def _step(self) -> None:
        sitting = self._sitting
        await self._catch_up()
        events: list[BaseEvent] = []
        refusals: list[Refusal] = []
        while self._inbox:
            at_ms, message = self._inbox.popleft()
            if error := self._fault_in(message):
                refusals.append(Refusal(message.sender, error))
            else:
                events += self._play(at_ms, message)
        now = self._clock.now()
        events += self._obey_row(now)
        if self._should_pause():
            events += sitting.referee.pause(now)
        sitting.note_reach(self._hearing.reached)
        events += sitting.advance(now, self._hearing.heard_ms)
        await self._commit(events)
        for refusal in refusals:
            await self._bus.post(match_group(self.code), refusal)
        if not events and not self._is_unwatched_bots():
            await self._wait(now)

    async def _wait(self, now: int) -> None:
        """For the next deadline or, once that has come, for the rooms to catch up with it."""
        state, due_ms = self._sitting.state, self._sitting.referee.deadline
        if due_ms is not None and due_ms <= now:
            self._clock.run(due_ms)
            last_chance = bool(state.pairs) and state.waits_for_everybody
            await self._hearing.ask(
                due_ms, seq=state.seq, flip=state.flip, flip_at_ms=state.flip_at_ms, last_chance=last_chance
            )
            await self._sleep(ASK_AGAIN_S)
        elif (due_ms := self._sitting.deadline) is not None:
            self._clock.run(due_ms := min(due_ms, now + LONGEST_SLEEP_MS))
            await self._sleep((due_ms - self._clock.now()) / 1000)

    def _fault_in(self, message: Flip | Call) -> str | None:
        state, flip = self._sitting.state, message.flip
        if flip and flip not in state.flips:
            return "unknown_flip"
        if isinstance(message, Flip) and flip == state.flip and message.seat != state.turn:
            return "not_your_turn"
        return None

    def _play(self, at_ms: int, message: Flip | Call) -> list[BaseEvent]:
        seat, flip = message.seat, message.flip
        if isinstance(message, Flip):
            self._sitting.referee.ask_flip(seat, flip)
            return []
        return self._sitting.call(
            at_ms, seat, message.word, flip, message.claimed_ms, message.allowance_ms, message.observed_ms
        )

    def _is_unwatched_bots(self) -> bool:
        return not self.presence.anybody and self._sitting.only_bots_in

    async def _rush(self) -> None:
        """Play a stretch without waiting. Hosts take turns at this, or together they would hold up every real race."""
        async with self._rushing:
            events: list[BaseEvent] = []
            while self._is_unwatched_bots() and not self._inbox and len(events) < RUSH_EVENTS:
                if (deadline := self._sitting.deadline) is None:
                    break
                self._clock.skip_to(now := max(deadline, self._clock.now()))
                events += self._sitting.advance(now)
            await self._commit(events)

    async def _catch_up(self) -> None:
        """Take in what has changed in the row and in who is connected."""
        row_changed, self._row_changed, self._answered = self._row_changed, False, False
        if row_changed:
            self._adopt(await self._lanes.read(self._read_row))
        if self.presence.lapse() or self._people_changed or row_changed:
            self._people_changed, here = False, self.presence.allowances
            seats = self.match.seats.all()
            self._sitting.connect({seat.number: here[seat.player_id] for seat in seats if seat.player_id in here})

    def _obey_row(self, now: int) -> list[BaseEvent]:
        sitting, events = self._sitting, []
        if self.match.stop_reason and not sitting.state.seq:
            # Only after the deal can the log say who left.
            events += sitting.start(now)
        while sitting.state.seq and self._leavers:
            events += sitting.leave(now, self._leavers.pop())
        if self.match.stop_reason or sitting.state.resumes >= RESUME_LIMIT:
            events += sitting.referee.stop(now, "abandoned" if self.match.stop_reason == "abandoned" else "stopped")
        return events

    def _should_pause(self) -> bool:
        return self.match.paused_by_id is not None or self._sitting.deserted

    async def _commit(self, events: list[BaseEvent]) -> None:
        if not events:
            return
        flipped = events[-1].type == "flipped"
        if new_card := flipped or events[0].type in ("dealt", "resumed"):
            self._clock.stop_at(events[-1].at_ms)
            self._hearing.forget()
        elif self._in_play:
            self._clock.run()
        self.unstored = store.Append(self.match.pk, events)
        accepted = await self._writer.append(*self.unstored)
        self.unstored = None
        if not accepted:
            raise Superseded("an append was refused")
        drawn = [next_frame(self._shown, event, self.match.stop_reason) for event in events]
        frames = Frames.of(drawn, pair=bool(self._shown.pairs))
        await self._bus.publish(match_group(self.code), frames, to=self.presence.audience if self._in_play else None)
        self._newest = frames
        metrics.EVENTS.inc(len(events))
        if self._in_play:
            self._stopwatch.follow(frames)
            self._clock.run()
        if new_card:
            if flipped and self._clock.zero_ms - self._zero_at_flip_ms > DELAYED_FLIP_MS:
                self._sitting.delayed_flip = events[-1].seq
            self._zero_at_flip_ms = self._clock.zero_ms

    async def _finish(self) -> None:
        if ended := self._sitting.state.ended:
            logger.info("match %.8s: ended (%s) after %d events", self.code, ended.reason, ended.seq)
        else:
            await self._lanes.write(leases.park, self._workplace.token, self.match)
            logger.info("match %.8s: paused", self.code)
        await self._announce(Countdown(None))
        await self._announce(Changed())

    async def _announce(self, message: BusMessage) -> None:
        await self._bus.publish(match_group(self.code), message)

    async def _sleep(self, seconds: float) -> None:
        """Until then, or until there is news."""
        if self._inbox or self._row_changed or self._people_changed or self._answered:
            return
        loop = asyncio.get_running_loop()
        self._alarm = loop.create_future()
        timer = loop.call_later(seconds, self._wake)
        try:
            await self._alarm
        finally:
            timer.cancel()

    def _wake(self) -> None:
        if self._alarm and not self._alarm.done():
            self._alarm.set_result(None)
