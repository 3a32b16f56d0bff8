from games.live.hosting.clock import MatchClock


def test_the_clock_stands_at_its_ceiling_and_goes_on_from_there():
    seconds = [50.0]
    clock, readings = MatchClock(700, lambda: seconds[0]), []
    for passing, then in [(3, clock.run), (1, lambda: clock.run(2000)), (0.25, None), (9, clock.run), (0.5, None)]:
        seconds[0] += passing
        readings.append(clock.now())
        if then:
            then()
    assert readings == [700, 1700, 1950, 3000, 3500]
