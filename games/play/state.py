"""All that follows from a match's events.

Invariants:
- `absorb` is the only way in, and it reads nothing but the event. So the referee, a host that takes over, the verifier
  and a replay all hold the same state after the same events.
- A verdict depends on the state and the call alone, never on who asks or when.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Literal, NamedTuple, TypeAlias

from games.play.options import Entrant, Options
from games.rules import moves
from games.rules.events import (
    Called,
    Ended,
    Event,
    Flipped,
    Left,
    Out,
    Paid,
    Paused,
    Reason,
    Recycled,
    Resumed,
    Tied,
    Verdict,
    Won,
    Word,
)
from games.rules.moves import Pair
from games.rules.table import Table, apply

# Nobody answers a card this fast, so such a call was about the table before it.
TOO_QUICK_MS = 100
# For this long after a pair has gone, a call is taken as a slow answer to it.
GRACE_MS = 1000
# Nothing else bounds pauses and take-overs. With this many, the longest match still fits the limits of a log.
RESUME_LIMIT = 1000

Why: TypeAlias = Literal["no_pair", "wrong_word", "too_quick"]


class Sight(NamedTuple):
    """The pairs that showed just after the event `seq`."""

    seq: int
    pairs: frozenset[Pair]


class Flip(NamedTuple):
    at_ms: int
    before: Sight
    after: Sight
    races_settled: int
    # When a pair for each word last stopped showing, up to and including this flip.
    gone_at_ms: dict[Word, int]


class Runner(NamedTuple):
    """A right call in the open race. Times are on the match's clock."""

    call: Called
    flip_at_ms: int
    handicap_ms: int

    @property
    def moment_ms(self) -> int:
        return self.flip_at_ms + self.call.credited_ms + self.handicap_ms


class MatchState:
    def __init__(self, options: Options, players: Sequence[Entrant], events: Iterable[Event] = ()) -> None:
        self.options = options
        self.table = Table()
        self.seq = 0
        self.at_ms = 0
        self.pairs: frozenset[Pair] = frozenset()
        self.flips: dict[int, Flip] = {}
        self.flip = 0
        self.handicaps = tuple(player.handicap_ms for player in players)
        self.bots = tuple(seat for seat, player in enumerate(players) if player.bot)
        self.left: tuple[int, ...] = ()
        # When somebody last left.
        self.left_at_ms: int | None = None
        self.out_at_ms: dict[int, int] = {}
        self.race: list[Runner] = []
        self.races_settled = 0
        # Wrong calls that have not been dealt with yet, oldest first.
        self.mistakes: list[Called] = []
        self.paused = False
        self.resumes = 0
        self.ended: Ended | None = None
        self._called: set[tuple[int, int]] = set()
        self._tied: tuple[int, ...] = ()
        self._could_not_pay: list[int] = []
        self._resumed_seq = 0
        self._gone_at_ms: dict[Word, int] = {}
        self._before_shuffle: Sight | None = None
        for event in events:
            self.absorb(event)

    def __copy__(self) -> "MatchState":
        """A state that goes its own way from here. What the lists and dicts hold never changes, and is shared."""
        twin = object.__new__(MatchState)
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    def absorb(self, event: Event) -> None:
        before = Sight(self.seq, self.pairs)
        self.seq, self.at_ms = event.seq, event.at_ms
        table = apply(self.table, event)
        if table is not self.table:
            self.table, self.pairs = table, moves.pairs(table)
            if gone := before.pairs - self.pairs:
                self._gone_at_ms = self._gone_at_ms | {pair.word: event.at_ms for pair in gone}
        match event:
            case Flipped():
                before, after = self._before_shuffle or before, Sight(event.seq, self.pairs)
                self.flips[event.seq] = Flip(event.at_ms, before, after, self.races_settled, self._gone_at_ms)
                self.flip, self._before_shuffle = event.seq, None
            case Called():
                self._absorb_call(event)
            case Recycled():
                self._before_shuffle = before
            case Won(handicaps=handicaps):
                self.race, self.races_settled = [], self.races_settled + 1
                self.handicaps = handicaps or self.handicaps
            case Tied(seats=seats):
                self.race, self.races_settled = [], self.races_settled + 1
                self._tied = tuple(sorted(seats))
            case Paid():
                self.mistakes.pop(0)
            case Left(seat=seat):
                self.left, self.left_at_ms = (*self.left, seat), event.at_ms
            case Out(seat=seat):
                self.out_at_ms[seat] = event.at_ms
            case Paused():
                self.paused = True
            case Resumed():
                self.paused, self._resumed_seq, self.resumes = False, event.seq, self.resumes + 1
            case Ended():
                self.ended = event
        if isinstance(event, Called | Won | Tied | Paid) and not self.race:
            self._drop_void_mistakes()

    def _absorb_call(self, call: Called) -> None:
        self._called.add((call.seat, call.flip))
        if call.verdict == "right":
            handicap_ms = self.handicaps[call.seat] if call.handicap_ms is None else call.handicap_ms
            self.race.append(Runner(call, self.flips[call.flip].at_ms, handicap_ms))
        elif call.verdict == "wrong":
            self.mistakes.append(call)

    def _drop_void_mistakes(self) -> None:
        """Leave a mistake at the head of the queue only if it will cost a card."""
        while self.mistakes and moves.penalty(self.table, self.mistakes[0].seat) is None:
            seat = self.mistakes.pop(0).seat
            if not self.table.hands[seat].size:
                self._could_not_pay.append(seat)

    @property
    def flip_at_ms(self) -> int:
        return self.flips[self.flip].at_ms if self.flip else 0

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in range(len(self.handicaps)) if seat not in self.table.out]

    def has_called(self, seat: int, flip: int) -> bool:
        return (seat, flip) in self._called

    def sight(self, flip: int, credited_ms: int) -> Sight:
        """What a caller is taken to have seen. A flip's clock stops in a pause, so none is too quick after one."""
        too_quick = credited_ms < TOO_QUICK_MS and flip > self._resumed_seq
        return self.flips[flip].before if too_quick else self.flips[flip].after

    def verdict(self, word: Word, flip: int, credited_ms: int) -> Verdict:
        named = self.flips[flip]
        words: tuple[Word, ...] = (word,) if self.options.mode == "call" else ("snap", "pot")
        seen = {pair.rank for pair in self.sight(flip, credited_ms).pairs if pair.word in words}
        if seen:
            still_pairs = any(pair.rank in seen for pair in self.pairs)
            return "right" if still_pairs and named.races_settled == self.races_settled else "late"
        earliest_ms = named.at_ms + credited_ms - GRACE_MS
        answering = any(word in words and at_ms >= earliest_ms for word, at_ms in named.gone_at_ms.items())
        return "late" if answering else "wrong"

    def why_wrong(self, call: Called) -> Why:
        sight, after = self.sight(call.flip, call.credited_ms), self.flips[call.flip].after
        if sight.pairs:
            return "wrong_word"
        return "too_quick" if after.pairs else "no_pair"

    def runners(self) -> list[Runner]:
        """Each seat's best call in the open race: earliest moment first, then in the order recorded."""
        best: dict[int, Runner] = {}
        for runner in sorted(self.race, key=lambda runner: runner.moment_ms):
            best.setdefault(runner.call.seat, runner)
        return list(best.values())

    def race_winners(self) -> list[int]:
        """One seat, or the several that tie."""
        first, *others = self.runners()
        if self.options.mode == "slap":
            return [first.call.seat]
        tying = [runner for runner in others if runner.moment_ms - first.moment_ms <= self.options.tie_ms]
        return sorted(runner.call.seat for runner in (first, *tying))

    def due_out(self) -> list[int]:
        """The seats that must be put out now."""
        if self.options.comeback:
            return [seat for seat in self._could_not_pay if seat not in self.table.out]
        return [seat for seat in self.still_in if not self.table.hands[seat].size]

    def winners(self, reason: Reason) -> tuple[int, ...]:
        if reason in ("abandoned", "stopped"):
            return ()
        return self._tied if reason == "draw" else moves.leaders(self.table)
