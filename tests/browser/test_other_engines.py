"""One match and one replay in each of the engines that the other tests do not drive."""

import pytest
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.tables import PAIR_SHOWS
from tests.support import engines
from tests.support.clients import Person


@pytest.mark.parametrize("engine", [engines.webkit, engines.firefox])
def test_a_match_is_played_and_replayed(server, engine):
    ada = Person(server.url, "Ada")
    code = ada.open_table(seats=2, ranks=6, pace_ms=400, flip_timeout_ms=0, time_limit_s=10)
    with engine() as driver:
        wait = WebDriverWait(driver, 60, poll_frequency=0.03, ignored_exceptions=[WebDriverException]).until

        def shown(selector):
            return next((each for each in driver.find_elements("css selector", selector) if each.is_displayed()), None)

        driver.get(f"{server.url}/m/{code}/")
        wait(lambda _: driver.execute_script("return document.readyState === 'complete'") and shown("[name=name]"))
        shown("[name=name]").send_keys("Bo", Keys.ENTER)
        wait(lambda _: shown("#players") and not shown("[name=name]"))
        ada.do(code, "start")
        # The first press makes sure of a call, however the cards fall.
        wait(lambda _: shown(".pile-up .card") and shown("[data-action=snap]:enabled")).click()
        while wait(lambda _: shown("#result-heading") or driver.execute_script(f"return ({PAIR_SHOWS})()")) is True:
            if shown(".seat.winner"):
                wait(lambda _: shown("#result-heading"))
            else:
                ActionChains(driver).pause(0.15).send_keys(" ").pause(0.2).perform()

        events = ada.get(f"/m/{code}/log.json").json()["events"]
        assert {event["seat"] for event in events if event["type"] == "called"} == {1}
        flip = next(event for event in events if event["type"] == "flipped")
        driver.get(f"{server.url}/m/{code}/replay/")
        wait(lambda _: len(driver.find_elements("css selector", ".seat")) == 2)
        assert not shown(".pile-up .card")
        driver.get(f"{server.url}/m/{code}/replay/?at={flip['seq']}")
        wait(lambda _: shown(".pile-up .card"))
