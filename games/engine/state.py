"""What follows from a match's events in every game: the clock, who is there, what was seen, and the open race.

Invariants:
- `absorb` is the only way in, and it reads nothing but the event. So the referee, a host that takes over, the verifier
  and a replay all hold the same state after the same events.
- A verdict depends on the state and the call alone, never on who asks or when.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from copy import copy
from typing import Literal, NamedTuple, Self, TypeAlias

from games.engine.events import BaseEvent, Called, Ended, Left, Paused, Reason, Resumed, Verdict, Word
from games.engine.options import BaseOptions, Entrant

# Nobody answers a card this fast, so such a call was about the table before it.
TOO_QUICK_MS = 100
# For this long after a pair has gone, a call is taken as a slow answer to it.
GRACE_MS = 1000
# Nothing else bounds pauses and take-overs. With this many, the longest match still fits the limits of a log.
RESUME_LIMIT = 1000

Why: TypeAlias = Literal["no_pair", "wrong_word", "too_quick"]


class Pair(NamedTuple):
    word: Word
    rank: str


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


class BaseState(ABC):
    # By how much bots take longer than their level says.
    bot_slowness = 1.0
    # Whether a pair stays open until everybody has had the whole pace for it.
    waits_for_everybody = False
    # Every card of the match, in a game that draws them at the deal.
    run: tuple[str, ...] = ()

    def __init__(self, options: BaseOptions, players: Sequence[Entrant]) -> None:
        self.options = options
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
        self.race: list[Runner] = []
        self.races_settled = 0
        self.paused = False
        self.resumes = 0
        self.ended: Ended | None = None
        self._called: set[tuple[int, int]] = set()
        self._resumed_seq = 0
        self._gone_at_ms: dict[Word, int] = {}

    def __copy__(self) -> Self:
        """A state that goes its own way from here. What the lists and dicts hold never changes, and is shared."""
        twin = object.__new__(type(self))
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    @abstractmethod
    def absorb(self, event: BaseEvent) -> None:
        """A game takes its own events, and hands every one on to here."""
        self.seq, self.at_ms = event.seq, event.at_ms
        match event:
            case Called():
                self._called.add((event.seat, event.flip))
                if event.verdict == "right":
                    handicap_ms = self.handicaps[event.seat] if event.handicap_ms is None else event.handicap_ms
                    self.race.append(Runner(event, self.flips[event.flip].at_ms, handicap_ms))
            case Left(seat=seat):
                self.left, self.left_at_ms = (*self.left, seat), event.at_ms
            case Paused():
                self.paused = True
            case Resumed():
                self.paused, self._resumed_seq, self.resumes = False, event.seq, self.resumes + 1
            case Ended():
                self.ended = event

    @abstractmethod
    def verdict(self, word: Word, flip: int, credited_ms: int) -> Verdict: ...

    @abstractmethod
    def race_winners(self) -> list[int]:
        """One seat, or the several that tie."""

    @abstractmethod
    def winners(self, reason: Reason) -> tuple[int, ...]:
        """For the `ended` event."""

    @property
    @abstractmethod
    def scores(self) -> Sequence[int]:
        """What each seat has of whatever wins this game."""

    def standing(self, seat: int) -> tuple[int, ...]:
        """Orders the seats for their places."""
        return (self.scores[seat],)

    @property
    def turn(self) -> int | None:
        """Who flips next, in a game whose players flip."""
        return None

    @property
    def out(self) -> tuple[int, ...]:
        return ()

    @property
    def rematch_handicaps(self) -> tuple[int, ...]:
        return self.handicaps

    @property
    def flip_at_ms(self) -> int:
        return self.flips[self.flip].at_ms if self.flip else 0

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in range(len(self.handicaps)) if seat not in self.out]

    def has_called(self, seat: int, flip: int) -> bool:
        return (seat, flip) in self._called

    def sight(self, flip: int, credited_ms: int) -> Sight:
        """What a caller is taken to have seen. A flip's clock stops in a pause, so none is too quick after one."""
        too_quick = credited_ms < TOO_QUICK_MS and flip > self._resumed_seq
        return self.flips[flip].before if too_quick else self.flips[flip].after

    def why_wrong(self, call: Called) -> Why:
        sight, after = self.sight(call.flip, call.credited_ms), self.flips[call.flip].after
        if sight.pairs:
            return "wrong_word"
        return "too_quick" if after.pairs else "no_pair"

    def answers_its_flip(self, call: Called) -> bool:
        """A slow answer to an earlier card would otherwise pass for a very quick one."""
        flip = self.flips[call.flip]
        made_a_pair = bool(flip.after.pairs - flip.before.pairs)
        return call.verdict != "wrong" and call.credited_ms >= TOO_QUICK_MS and made_a_pair

    def runners(self) -> list[Runner]:
        """Each seat's best call in the open race: earliest moment first, then in the order recorded."""
        best: dict[int, Runner] = {}
        for runner in sorted(self.race, key=lambda runner: runner.moment_ms):
            best.setdefault(runner.call.seat, runner)
        return list(best.values())

    def _show(self, pairs: frozenset[Pair], at_ms: int) -> None:
        if gone := self.pairs - pairs:
            self._gone_at_ms = self._gone_at_ms | {pair.word: at_ms for pair in gone}
        self.pairs = pairs

    def _note_flip(self, event: BaseEvent, before: Sight) -> None:
        after = Sight(event.seq, self.pairs)
        self.flips[event.seq] = Flip(event.at_ms, before, after, self.races_settled, self._gone_at_ms)
        self.flip = event.seq

    def _close_race(self, handicaps: tuple[int, ...] | None) -> None:
        self.race, self.races_settled = [], self.races_settled + 1
        self.handicaps = handicaps or self.handicaps

    def _verdict_without_a_pair(self, words: Collection[Word], flip: int, credited_ms: int) -> Verdict:
        named = self.flips[flip]
        earliest_ms = named.at_ms + credited_ms - GRACE_MS
        answering = any(word in words and at_ms >= earliest_ms for word, at_ms in named.gone_at_ms.items())
        return "late" if answering else "wrong"
