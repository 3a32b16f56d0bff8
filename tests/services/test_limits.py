import re
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from limits import parse

from games.services.common import limits
from games.services.common.refusals import Refused
from tests.support.people import account, browser, sign_in, sign_up
from tests.support.programs import Redis
from tests.support.servers import ROOT

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("limits_on")]


def allowed(limit, key):
    try:
        limits.spend(limit, key)
    except Refused:
        return False
    return True


def guess(client, username="Ada", times=1):
    return [sign_in(client, username, "not-this-one").status_code for _ in range(times)]


@pytest.fixture
def narrow(monkeypatch):
    def to(times, limit):
        rates = limits.OWN_RATES if limit in limits.OWN_RATES else limits.ADDRESS_RATES
        monkeypatch.setitem(rates, limit, parse(f"{times}/10 minutes"))

    return to


@pytest.mark.parametrize(
    ("limit", "attempt"),
    [
        ("new_table", lambda client, n: client.post("/m/new/")),
        ("new_guest", lambda client, n: client.post("/m/play/")),
        ("wrong_code", lambda client, n: client.get(f"/m/B2B2B2B{n}/")),
        ("sign_up", lambda client, n: sign_up(client, f"child{n}")),
        ("sign_up_form", lambda client, n: sign_up(client, "")),
        ("sign_in", lambda client, n: sign_in(client, f"child{n}")),
    ],
)
def test_one_too_many_from_an_address_gets_429_and_retry_after(narrow, settings, limit, attempt):
    narrow(2, limit)
    answers = [attempt(browser(), n) for n in range(3)]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
    assert 500 < int(answers[2]["Retry-After"]) <= 600
    assert "try again in 10 minutes" in answers[2].text or "try again in 9 minutes" in answers[2].text
    assert attempt(browser(address="192.0.2.9"), 3).status_code != 429
    settings.SNAP_RATE_LIMITS = False
    assert attempt(browser(), 4).status_code != 429


def test_one_childs_wrong_passwords_lock_nobody_else_out():
    account("Ada")
    account("Bo")
    child = browser()
    assert guess(child, times=45) == [200] * 10 + [429] * 35
    assert sign_in(child, "Ada").status_code == 429
    assert sign_in(browser(), "Ada").status_code == 302
    assert sign_in(browser(), "Bo").status_code == 302
    assert sign_in(child, "Bo").status_code == 302


def test_one_browser_cannot_use_up_a_wider_limit_even_across_the_edge_of_its_window():
    rates = limits.ADDRESS_RATES | limits.OWN_RATES
    for own, wider in [
        ("browser_sign_in_as", "sign_in_as"),
        ("browser_sign_in", "sign_in"),
        ("sign_in_as", "anyone_sign_in_as"),
    ]:
        assert rates[own].get_expiry() == rates[wider].get_expiry()
        assert 2 * rates[own].amount < rates[wider].amount


def test_spelling_a_name_differently_earns_no_more_guesses():
    child = browser()
    guess(child, times=10)
    assert guess(child, " A DA") == [429]


def test_dropping_cookies_is_stopped_too_but_not_the_owner_on_their_own_browser(narrow):
    narrow(3, "sign_in_as")
    own = browser(account("Ada"))
    own.post("/accounts/logout/")
    assert [guess(browser())[0] for _ in range(4)] == [200, 200, 200, 429]
    assert sign_in(own).status_code == 302


def test_the_owners_browser_is_limited_whatever_is_done_to_its_cookies():
    own = browser(account("Ada"))
    own.post("/accounts/logout/")
    guess(own, times=10)
    own.cookies["csrftoken"] = "x" * 32
    assert guess(own) == [429]


def test_guesses_from_many_addresses_are_limited_even_with_the_limits_off(narrow, settings):
    narrow(3, "anyone_sign_in_as")
    settings.SNAP_RATE_LIMITS = False
    assert [guess(browser(address=f"192.0.2.{n}"))[0] for n in range(4)] == [200, 200, 200, 429]


def test_the_right_password_forgives_the_slips_before_it(narrow):
    narrow(3, "sign_in_as")
    account("Ada")
    for _ in range(2):
        assert guess(browser(), times=2) == [200, 200]
        assert sign_in(browser()).status_code == 302


def test_the_admins_sign_in_is_limited_too():
    client = browser()
    answers = [client.post("/admin/login/", {"username": "mo", "password": "guess"}) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]


def test_guessing_the_password_at_a_signed_in_device_is_limited():
    client = browser(account())
    assert [client.post("/accounts/delete/", {"password": "guess"}).status_code for _ in range(11)][-2:] == [200, 429]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("fe80::1%eth0", "fe80::2", True),
        ("", "", True),
    ],
)
def test_an_ipv6_network_counts_as_one_address(narrow, first, second, same):
    narrow(1, "socket")
    assert (allowed("socket", first), allowed("socket", second)) == (True, not same)


def test_requests_that_come_together_all_count(narrow):
    narrow(50, "socket")
    with ThreadPoolExecutor(16) as threads:
        assert sum(threads.map(lambda _: allowed("socket", "192.0.2.1"), range(200))) == 50


def test_counts_are_shared_through_redis_and_kept_in_memory_while_it_is_away(narrow, settings, monkeypatch):
    narrow(2, "wrong_code")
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


def test_the_manual_gives_every_rate_as_it_is():
    manual = dict(
        re.findall(
            r"^\| `(\w+)` \|[^|]+\|[^|]+\| (\d+ [^|]+?) \|", (ROOT / "docs/reference/limits.md").read_text(), re.M
        )
    )
    rates = {name: parse(re.sub(r" (an?|in) ", "/", text)) for name, text in manual.items()}
    assert rates == limits.ADDRESS_RATES | limits.OWN_RATES
