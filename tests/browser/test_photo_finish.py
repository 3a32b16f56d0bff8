"""Every sentence that the replay says about a race is true of its log. The truth is worked out from the events."""

import re
from collections import Counter
from copy import copy
from random import Random

from msgspec.structs import replace

from games.engine.bots import LEVELS
from games.engine.log import Log
from games.engine.options import Entrant
from games.engine.reel import reel
from games.engine.simulation import SIMULATED_LEVELS, bot_entrants, simulate
from games.engine.state import GRACE_MS, TOO_QUICK_MS
from games.variants import PRESETS
from games.variants.one_pile.options import OnePileOptions
from games.variants.piles.state import PilesState
from tests.engine.test_properties import Ordeal
from tests.support.browsers import with_sources
from tests.support.logs import Script, kept_log

TELL = """async (sent) => {
  const { Reel } = await import("/static/js/table/replay/reel.js");
  const { gameOf } = await import("/static/js/variants/index.js");
  const { flattened } = await import("/static/js/lib/i18n.js");
  const told = (...sentences) => flattened(sentences.join(" "));
  const reel = new Reel(JSON.parse(sent), gameOf);
  const { remarks, slipRemarks, slipVerdict, verdict } = reel.telling;
  return {
    races: reel.story.races.map((race) => [race, told(verdict(race, reel), ...remarks(race, reel))]),
    slips: reel.story.slips.map((slip) => [slip, told(slipVerdict(slip, reel), ...slipRemarks(slip, reel))]),
  };
}"""


class Stalling(Ordeal):
    """A server that is late in reading some calls, and does not charge that to their players."""

    def deliver(self, seat, word, flip, claimed_ms):
        named = self.sitting.state.flips.get(flip)
        if word == "flip" or not named or self.random.random() < 0.7:
            return super().deliver(seat, word, flip, claimed_ms)
        observed_ms = max(0, self.now - named.at_ms - self.random.randrange(400))
        return self.sitting.call(self.now, seat, word, flip, claimed_ms, self.allowances[seat], observed_ms)


def unruly_seat(random):
    return {
        "level": random.choice(sorted(SIMULATED_LEVELS)),
        "bot": random.random() < 0.3,
        "lag_ms": random.choice([0, 40, 300, 900]),
        "handicap_ms": random.choice([0, 0, 700]),
    }


def unruly_log(seed):
    random = Random(seed)
    options = replace(
        PRESETS[random.choice(["quick", "junior"])],
        mode=random.choice(["call", "slap"]),
        tie_ms=random.choice([0, 20, 200]),
        pace_ms=random.choice([100, 500, 1000]),
        flip_timeout_ms=0,
        time_limit_s=120,
    )
    seats = [unruly_seat(random) for _ in range(random.choice([2, 3, 4, 8]))]
    ordeal = Stalling(options, seats, seed)
    ordeal.play()
    return Log(options, ordeal.players, ordeal.stored)


def calm_log(preset, level, seed):
    options, players = PRESETS[preset], bot_entrants(3)
    return Log(options, players, simulate(options, players, [LEVELS[level]], Random(seed)))


class Truth:
    """One race. `before` is the match just before it was settled, and `flips` are those of the whole match."""

    def __init__(self, log, before, flips, race):
        self.before, self.flips, self.settled = before, flips, log.events[before.seq]
        self.calls = {lane["seat"]: log.events[lane["seq"] - 1] for lane in race["lanes"]}
        self.start_ms = min(runner.flip_at_ms for runner in before.runners())
        self.winners = list(getattr(self.settled, "seats", None) or [self.settled.seat])
        self.rivals = [seat for seat, call in self.calls.items() if call.verdict != "wrong"]
        self.losers = [seat for seat in self.rivals if seat not in self.winners]
        self.first = min(self.winners, key=lambda seat: (self.moment(seat), self.calls[seat].seq))
        self.window_ms = log.options.tie_ms if log.options.mode == "call" else 0

    def since_start(self, seat, ms):
        return self.flips[self.calls[seat].flip].at_ms + ms - self.start_ms

    def press(self, seat):
        return self.since_start(seat, self.calls[seat].credited_ms)

    def arrival(self, seat):
        return self.since_start(seat, self.calls[seat].observed_ms)

    def moment(self, seat):
        return self.press(seat) + self.before.handicaps[seat]

    def behind(self, seat):
        return self.moment(seat) - self.moment(self.first)

    def answers_this_pair(self, call):
        """It would have been right had it come before the end, or it is a slow answer to cards that were just won."""
        if call.flip in self.before.flips:
            return self.before.verdict(call.word, call.flip, call.credited_ms) == "right"
        return self.flips[call.flip].at_ms + call.credited_ms - self.settled.at_ms <= GRACE_MS

    def missed(self, seat):
        return seat in self.losers and self.calls[seat].seq > self.settled.seq and self.behind(seat) <= self.window_ms


# Each kind of sentence, with @ for a seat, & for several and # for a time, and what must hold for it to be said.
CLAIMS = {
    "@ wins.": lambda race, seat: race.winners == [seat],
    "@ wins, with the only right call.": lambda race, seat: {each.call.seat for each in race.before.race} == {seat},
    "@ wins, # ahead of @.": lambda race, seat, gap, other: (
        race.winners == [seat] and race.window_ms < gap == race.behind(other) == min(map(race.behind, race.losers))
    ),
    "@ wins: level with @, and counted first.": lambda race, seat, other: (
        race.winners == [seat] and not race.behind(other) and race.calls[seat].seq < race.calls[other].seq
    ),
    "(?:P\\d+, )*@ and @ tie: they were within #, and up to # is a tie.": lambda race, one, other, gap, window: (
        {one, other} <= set(race.winners) and gap == max(map(race.behind, race.winners)) <= window == race.window_ms
    ),
    "The call from @ reached the server too late to count.": lambda race, seat: (
        race.missed(seat) and race.start_ms + race.press(seat) <= race.settled.at_ms
    ),
    "The race was over before @ called.": lambda race, seat: (
        race.missed(seat) and race.start_ms + race.press(seat) > race.settled.at_ms
    ),
    "@ was quicker, but gave a head start of #.": lambda race, seat, given: (
        race.press(seat) < min(map(race.press, race.winners))
        and seat in race.losers
        and not race.missed(seat)
        and 0 < given == race.before.handicaps[seat] - race.before.handicaps[race.first]
    ),
    "@'s call reached the server first, but it is the reaction time that counts.": lambda race, seat: (
        race.arrival(seat) == min(map(race.arrival, race.rivals)) < min(map(race.arrival, race.winners))
        and race.press(seat) > race.press(race.first)
    ),
    "@ called # after a later card, which is # into this race.": lambda race, seat, own, shown: (
        race.calls[seat].credited_ms == own < shown == race.press(seat)
    ),
    "@ called # after an earlier card, which is # into this race.": lambda race, seat, own, shown: (
        race.calls[seat].credited_ms == own > shown == race.press(seat)
    ),
    "@ claimed #. It was raised to #, because the call took so long to arrive.": lambda race, seat, claim, ms: (
        (call := race.calls[seat]).claimed_ms == claim < ms == call.credited_ms == call.observed_ms - call.allowance_ms
    ),
    "@ claimed #. It was lowered to #, because the call had arrived by then.": lambda race, seat, claim, ms: (
        (call := race.calls[seat]).claimed_ms == claim > ms == call.credited_ms == call.observed_ms
    ),
}


def _value(said):
    return {int(seat) for seat in re.findall(r"\d+", said)} if said.startswith("P") else int(said)


def claims_in(text, claims=CLAIMS):
    while text:
        for claim in claims:
            pattern = claim.replace(".", r"\.").replace("@", r"P(\d+)").replace("#", "(-?\\d+)\u00a0ms")
            pattern = pattern.replace("&", r"((?:P\d+(?:, | and )?)+)")
            if found := re.match(f"{pattern} ?", text):
                yield claim, [_value(group) for group in found.groups()]
                text = text[found.end() :]
                break
        else:
            raise AssertionError(f"Nothing checks this: {text}")


def check(page, name, log):
    """Returns the kinds of sentence that were said."""
    players = [Entrant(f"P{seat}", handicap_ms=player.handicap_ms) for seat, player in enumerate(log.players)]
    state, befores, said = PilesState(log.options, players), [], Counter()
    for event in log.events:
        if event.type in ("won", "tied"):
            befores.append(copy(state))
        state.absorb(event)
    told = page.evaluate(TELL, reel(replace(log, players=players)).decode())["races"]
    for before, (race, text) in zip(befores, told, strict=True):
        truth, where = Truth(log, before, state.flips, race), f"{name}, step {race['settled']}: {text}"
        claims = list(claims_in(text))
        for claim, numbers in claims:
            assert CLAIMS[claim](truth, *numbers), f"{claim} is false in {where}"
            said[claim] += 1
        assert {runner.call.seat for runner in before.race} <= set(truth.rivals), where
        for lane in race["lanes"]:
            seat, call = lane["seat"], truth.calls[lane["seat"]]
            shown = lane["press_ms"], lane["moment_ms"], lane["arrival_ms"]
            assert shown == (truth.press(seat), truth.moment(seat), truth.arrival(seat)), where
            if call.verdict == "late":
                assert call.seq > race["settled"], where
                assert truth.answers_this_pair(call), where
            remarks = " ".join(claim for claim, numbers in claims if numbers[0] == seat)
            assert ("into this race" in remarks) == (lane["press_ms"] != call.credited_ms), where
            assert ("too late" in remarks or "was over" in remarks) == truth.missed(seat), where
    return said


def test_every_sentence_about_a_race_is_true_of_its_log(page):
    with_sources(page).goto("/replays/open/")
    said = Counter()
    for preset, level in [("junior", "steady"), ("quick", "gentle"), ("quick", "steady")]:
        for seed in range(3):
            said += check(page, f"{preset} {level} {seed}", calm_log(preset, level, seed))
    # These bots have no connection to blame.
    assert not [claim for claim in said if "server too late" in claim]
    for name in ("all-cards", "junior-time", "twelve-comeback"):
        said += check(page, name, kept_log(name))
    level = Script("AC", "AD", mode="slap", handicaps=[100]).flip(0, "AC").flip(1, "AD").call(0, 300).call(1, 400)
    said += check(page, "level", level.won(0, "AC AD").ended())
    for seed in range(30):
        said += check(page, f"seed {seed}", unruly_log(seed))
    assert set(said) == set(CLAIMS)


class PileTruth:
    """All the slaps on one card of One pile, and the event that scored it, if it made a pair."""

    def __init__(self, log, flip):
        self.options, self.alone = log.options, len(log.players) == 1
        self.calls = {event.seat: event for event in log.events if event.type == "called" and event.flip == flip}
        self.scored = next((event for event in log.events if event.type == "scored" and event.flip == flip), None)
        before = log.options.game.state(
            log.options, log.players, log.events[: self.scored.seq - 1 if self.scored else 0]
        )
        self.handicaps = before.handicaps
        self.earned = [new - old for new, old in zip((self.scored or before).stars, before.stars, strict=True)]
        self.in_time = sorted((seat for seat, stars in enumerate(self.earned) if stars), key=self.moment)

    def got(self, stars):
        return {seat for seat, earned in enumerate(self.earned) if earned == stars}

    def press(self, seat):
        return self.calls[seat].credited_ms

    def moment(self, seat):
        return self.press(seat) + self.handicaps[seat]

    def behind(self, seat):
        return self.moment(seat) - self.moment(self.in_time[0])

    def too_slow(self, seats, limit):
        slow = (self.calls[seat].verdict == "late" and self.press(seat) > limit for seat in seats)
        return self.scored and limit == self.options.pace_ms and all(slow)


PILE_CLAIMS = {
    "@ gets a star, after #.": lambda pair, seat, ms: pair.alone and pair.got(1) == {seat} and pair.press(seat) == ms,
    "@ gets two stars, with the only slap in time.": lambda pair, seat: pair.got(2) == {seat} and not pair.got(1),
    "@ gets two stars, # ahead of @.": lambda pair, seat, gap, other: (
        pair.got(2) == {seat}
        and other in pair.got(1)
        and gap == pair.behind(other) == min(map(pair.behind, pair.got(1)))
    ),
    "& each get two stars: they were within #, and up to # is a tie.": lambda pair, seats, gap, window: (
        pair.got(2) == seats and gap == max(map(pair.behind, seats)) <= window == pair.options.tie_ms
    ),
    "One star for &.": lambda pair, seats: pair.got(1) == seats,
    "@ was quicker, but gave a head start of #.": lambda pair, seat, given: (
        pair.press(seat) < min(map(pair.press, pair.got(2)))
        and seat in pair.got(1)
        and given in {pair.handicaps[seat] - pair.handicaps[first] for first in pair.got(2) if not pair.behind(first)}
    ),
    "@'s call reached the server first, but it is the reaction time that counts.": lambda pair, seat: (
        seat in pair.got(1)
        and pair.calls[seat].observed_ms == min(pair.calls[other].observed_ms for other in pair.in_time)
        and pair.press(seat) > min(map(pair.press, pair.got(2)))
    ),
    "& took more than #, which is too slow for a star.": PileTruth.too_slow,
    "& each took more than #, which is too slow for a star.": PileTruth.too_slow,
    "The call from @ reached the server too late to count.": lambda pair, seat: (
        pair.press(seat) <= pair.options.pace_ms and pair.calls[seat].seq > pair.scored.seq
    ),
    **{claim: holds for claim, holds in CLAIMS.items() if " claimed " in claim},
}
# These follow "@ slapped after #.", and take the slap, and its player's stars before and after it.
SLIP_CLAIMS = {
    "There was no pair.": lambda card, call, *_: call.verdict == "wrong" and not card.scored,
    "Too soon: that came before the card.": lambda card, call, *_: card.scored and call.credited_ms < TOO_QUICK_MS,
    "The pair had just gone.": lambda card, call, *_: (
        call.verdict == "late" and (not card.scored or call.credited_ms < TOO_QUICK_MS)
    ),
    "Nobody is that fast, so the table before that card counts.": lambda _, call, *__: call.credited_ms < TOO_QUICK_MS,
    "It costs one star.": lambda _, __, before, after: after == before - 1,
    "There was no star to lose.": lambda _, call, before, __: call.verdict == "wrong" and not before,
    "Being late costs nothing.": lambda _, call, before, after: call.verdict == "late" and before == after,
}


def unruly_pile_log(seed):
    random = Random(seed)
    options = OnePileOptions(
        pairs=6,
        pace_ms=random.choice([100, 500, 1200]),
        tie_ms=random.choice([0, 20, 200]),
        even=random.random() < 0.5,
    )
    seats = [unruly_seat(random) for _ in range(random.choice([1, 2, 3, 8]))]
    ordeal = Stalling(options, seats, seed)
    ordeal.play()
    return Log(options, [replace(each, name=f"P{seat}") for seat, each in enumerate(ordeal.players)], ordeal.stored)


def test_every_sentence_about_a_pair_or_a_slip_in_one_pile_is_true_of_its_log(page):
    with_sources(page).goto("/replays/open/")
    said = set()
    for seed in range(30):
        log = unruly_pile_log(seed)
        told = page.evaluate(TELL, reel(log).decode())
        pairs = [PileTruth(log, event.flip) for event in log.events if event.type == "scored"]
        for pair, (race, text) in zip([pair for pair in pairs if pair.in_time], told["races"], strict=True):
            for claim, values in claims_in(text, PILE_CLAIMS):
                assert PILE_CLAIMS[claim](pair, *values), f"{claim} is false in seed {seed}: {text}"
                said.add(claim)
            assert {lane["seat"] for lane in race["lanes"][: len(pair.in_time)]} == set(pair.in_time), text
            assert all(lane["moment_ms"] == pair.moment(lane["seat"]) for lane in race["lanes"]), text
        state, stars = log.options.game.state(log.options, log.players), {}
        for event in log.events:
            state.absorb(event)
            stars[event.seq] = state.stars
        for slip, text in told["slips"]:
            call = log.events[slip["call"] - 1]
            card, own = PileTruth(log, call.flip), [stars[seq][call.seat] for seq in (call.seq - 1, call.seq)]
            text = text.removeprefix(f"P{call.seat} slapped after {call.credited_ms}\u00a0ms. ")
            for claim, values in claims_in(text, PILE_CLAIMS | SLIP_CLAIMS):
                holds = (
                    SLIP_CLAIMS[claim](card, call, *own) if claim in SLIP_CLAIMS else PILE_CLAIMS[claim](card, *values)
                )
                assert holds, f"{claim} is false in seed {seed}: {text}"
                said.add(claim)
    assert said == set(PILE_CLAIMS | SLIP_CLAIMS)
