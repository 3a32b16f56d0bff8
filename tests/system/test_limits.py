import signal

import pytest
from limits import parse

from games.services.common import limits
from tests.services.test_limits import allowed
from tests.support.people import browser
from tests.support.programs import Redis


@pytest.mark.django_db
@pytest.mark.usefixtures("limits_on")
def test_counts_are_shared_through_redis_and_kept_in_memory_while_it_is_away(settings, monkeypatch):
    monkeypatch.setitem(limits.ADDRESS_RATES, "wrong_code", parse("2/10 minutes"))
    monkeypatch.setattr(limits, "REDIS_REST_S", 0)

    def tries(count):
        return [allowed("wrong_code", "192.0.2.1") for _ in range(count)]

    with Redis() as redis:
        settings.REDIS_URL = redis.url
        monkeypatch.setattr(limits, "REDIS_TIMEOUT_S", 30)
        assert tries(2) == [True, True]
        limits.counters_for.cache_clear()
        assert tries(1) == [False]

        monkeypatch.setattr(limits, "REDIS_TIMEOUT_S", 0.05)
        limits.counters_for.cache_clear()
        redis.process.send_signal(signal.SIGSTOP)
        assert tries(3) == [True, True, False]
        redis.stop()
        assert browser().get("/m/B2B2B2B2/").status_code == 404

        monkeypatch.setattr(limits, "REDIS_TIMEOUT_S", 30)
        limits.counters_for.cache_clear()
        assert tries(3) == [True, True, False]
        redis.start()
        assert tries(1) == [True]
