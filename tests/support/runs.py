"""One pile matches that are played out by hand, with no host."""

from random import Random

from games.engine.sitting import Sitting
from games.models import Match
from games.services.storage import store


def finish(match, ms=500, miss=(), stop_after=None):
    """Seat 0 finds each pair after so long, but for those with the numbers in `miss`. Bots and ghosts play on."""
    match = Match.objects.get(pk=match.pk)
    Match.objects.filter(pk=match.pk).update(host_token="test")
    seats = match.seats.all()
    state = match.options.game.state(match.options, [seat.entrant for seat in seats])
    sitting = Sitting(state, {seat.number: seat.plays_as for seat in seats if seat.is_bot}, Random(match.code))
    sitting.connect({0: 0})
    events = sitting.start(0)
    while (deadline := sitting.deadline) is not None:
        wanted = state.pairs and state.races_settled not in miss and not state.has_called(0, state.flip)
        if state.races_settled == stop_after:
            events += sitting.referee.stop(state.at_ms, "stopped")
        elif wanted and state.flip_at_ms + ms <= deadline:
            events += sitting.call(state.flip_at_ms + ms, 0, "snap", state.flip, ms, 0)
        else:
            events += sitting.advance(max(deadline, state.at_ms))
    assert store.append_all("test", [store.Append(match.pk, events)]) == [True]
    return Match.objects.get(pk=match.pk)


def run_of(match):
    return store.read_log(Match.objects.get(pk=match.pk)).events[0].run
