"""Before a host settles a race or flips a card, it hears from each room with players that no call is still unread."""

from math import inf

from games.live.bus_messages import Answer, Question
from games.live.presence import Presence
from games.live.workplace import Workplace
from games.services.common.notices import match_group

ASK_AGAIN_S = 0.25
# A dead room's report lapses sooner. This is for one that reports but cannot play, and it is waited for only once.
PATIENCE_S = 6


class Hearing:
    def __init__(self, code: str, workplace: Workplace, presence: Presence) -> None:
        self.answers: dict[str, Answer] = {}
        self._group, self._workplace, self._presence = match_group(code), workplace, presence
        self._question: Question | None = None
        self._until_ms = -1
        self._first_asked_s = self._asked_s = -inf
        self._given_up: set[str] = set()

    def forget(self) -> None:
        """Another card is showing, or the same one anew."""
        self._question, self._until_ms, self.answers = None, -1, {}

    @property
    def heard_ms(self) -> float:
        """The time on the match's clock up to which every call is in."""
        if not self._awaited():
            return inf
        return -1 if self._silent() else self._until_ms

    @property
    def reached(self) -> set[int]:
        """The seats that some room vouches for."""
        return {seat for answer in self.answers.values() for seat in answer.reached}

    def hear(self, answer: Answer) -> bool:
        """Says whether it answers the question in hand."""
        self._given_up.discard(answer.origin)
        if awaited := self._question is not None and answer.number == self._question.number:
            self.answers[answer.origin] = answer
        return awaited

    async def ask(self, until_ms: int, *, seq: int, flip: int, flip_at_ms: int, last_chance: bool = False) -> None:
        bus, now_s = self._workplace.bus, self._workplace.pulse.awake_s()
        if self._question is None or until_ms != self._until_ms:
            # At random, since an earlier host's question may still get its answer.
            number = self._workplace.random.getrandbits(30)
            self._question = Question(bus.origin, number, seq, flip, until_ms - flip_at_ms, last_chance)
            self._until_ms, self.answers, self._first_asked_s = until_ms, {}, now_s
        elif now_s - self._first_asked_s > PATIENCE_S:
            self._given_up |= self._silent()
        elif now_s - self._asked_s < ASK_AGAIN_S / 2:
            return
        self._asked_s = now_s
        await bus.post(self._group, self._question, to=self._silent() | self._given_up)

    def _awaited(self) -> set[str]:
        reports = self._presence.reports.values()
        return {report.origin for report in reports if report.players} - self._given_up

    def _silent(self) -> set[str]:
        return self._awaited() - self.answers.keys()
