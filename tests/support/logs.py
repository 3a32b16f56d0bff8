"""The kept logs, and short ones that a test writes out for itself."""

import gzip
import json
from pathlib import Path

from games.engine import verifier
from games.engine.cards import deck
from games.engine.frames import next_frame
from games.engine.log import Log, parse
from games.variants import GAMES

KEPT = Path(__file__).resolve().parents[1] / "logs"
EXPECTED = json.loads((KEPT / "expected.json").read_text())


def accept(data):
    return verifier.accept(data, GAMES)


def load(data):
    """A log of the right shape, which may still break the rules."""
    options, players, events = parse(data, GAMES)
    return Log(options, players, list(events))


def frames(log, stop_reason=""):
    state = log.options.game.state(log.options, log.players)
    return (next_frame(state, event, stop_reason) for event in log.events)


def kept_bytes(name):
    plain = KEPT / f"{name}.json"
    return plain.read_bytes() if plain.exists() else gzip.decompress((KEPT / f"{name}.json.gz").read_bytes())


def kept_document(name):
    return json.loads(kept_bytes(name))


def kept_log(name):
    return accept(kept_bytes(name))


def encoded(document):
    return json.dumps(document).encode()


def renumbered(events):
    """After events were added, dropped or moved. Calls still name the same flips."""
    seqs = {event["seq"]: seq for seq, event in enumerate(events, 1) if event["type"] == "flipped"}
    return [
        event | {"seq": seq} | ({"flip": seqs.get(event["flip"], event["flip"])} if "flip" in event else {})
        for seq, event in enumerate(events, 1)
    ]


class Script:
    """A log in the writing, which owes nothing to the referee. Seat 0 starts, and each seat's pile begins as given."""

    def __init__(self, *tops, handicaps=(), **options):
        self.options, self.events, self.now, self.flip_seq, self.flip_at = {"ranks": 6, **options}, [], 0, 0, 0
        self.players = [{"name": f"Player {seat}"} for seat in range(len(tops))]
        for player, handicap_ms in zip(self.players, handicaps, strict=False):
            player["handicap_ms"] = handicap_ms
        cards, piles = deck(self.options["ranks"]), [top.split() for top in tops]
        rest = [card for card in cards if not any(card in pile for pile in piles)]
        for seat, pile in enumerate(piles):
            pile += [rest.pop() for _ in range(len(cards[seat :: len(tops)]) - len(pile))]
        self.add("dealt", dealer=len(tops) - 1, piles=piles)

    def add(self, kind, **fields):
        self.events.append({"seq": len(self.events) + 1, "at_ms": self.now, "type": kind, **fields})
        return self

    def flip(self, seat, card, after_ms=2000):
        self.now = self.flip_at = max(self.now, self.flip_at + after_ms)
        self.flip_seq = len(self.events) + 1
        return self.add("flipped", seat=seat, card=card, auto=False)

    def call(self, seat, ms, verdict="right", *, word="snap", lag_ms=0, **fields):
        self.now = max(self.now, self.flip_at + ms + lag_ms)
        times = {"claimed_ms": ms, "observed_ms": ms + lag_ms, "credited_ms": ms}
        return self.add("called", seat=seat, word=word, verdict=verdict, **{"flip": self.flip_seq, **times, **fields})

    def won(self, seat, cards, **fields):
        return self.add("won", seat=seat, cards=cards.split(), **fields)

    def ended(self, reason="stopped", winners=()):
        """The log, verified."""
        self.add("ended", reason=reason, winners=list(winners))
        head = {"format": "snap-match", "version": 1, "options": self.options, "players": self.players}
        return accept(encoded(head | {"events": self.events}))
