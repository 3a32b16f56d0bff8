"""A link may be all that somebody needs to get in, so no log repeats one."""

import io
import logging

import pytest
from django.db import OperationalError
from django.test import Client

SECRET = "7-0123456789ab.1vQx2Z.s3cr3t_T0k3n"
LINKS = {
    f"/accounts/move/{SECRET}/": "/accounts/move/*/",
    f"/accounts/reset/MQ/{SECRET}/": "/accounts/reset/*/*/",
    f"/accounts/move/{SECRET}/nonsense…": "/accounts/move/*/*",
    f"/m/{SECRET}/replay/": "/m/*/replay/",
    f"/c/{SECRET}/report.csv": "/c/*/report.csv",
    f"/clubs/card/{SECRET}/": "/clubs/card/*/",
    f"/clubs/invitation/{SECRET}/": "/clubs/invitation/*/",
    f"/decks/{SECRET}/": "/decks/*/",
    f"/accounts/login/?next=/accounts/move/{SECRET}/": "/accounts/login/",
}


@pytest.fixture
def log():
    [console] = [handler for handler in logging.getLogger().handlers if handler.name == "console"]
    usual = console.setStream(written := io.StringIO())
    yield written
    console.setStream(usual)


@pytest.mark.parametrize(("fault", "status"), [(OperationalError, 503), (ValueError, 500)])
@pytest.mark.parametrize(("link", "shown"), LINKS.items())
def test_a_page_that_fails_is_logged_without_its_secret(
    db, log, monkeypatch, settings, mailoutbox, link, shown, fault, status
):
    def fail(_, request, response):
        raise fault(f"cannot answer {request.get_full_path()}")

    settings.ADMINS = [("Host", "host@example.org")]
    monkeypatch.setattr("games.web.common.sessions.BrowserMiddleware.process_response", fail)
    assert Client(raise_request_exception=False).get(link).status_code == status
    assert f": {shown}\nTraceback" in log.getvalue()
    assert f"{fault.__name__}: cannot answer" in log.getvalue()
    assert ("s3cr3t" in log.getvalue(), mailoutbox) == (False, [])


def test_a_refused_form_logs_no_referrer_and_no_other_site_is_told_one(db, log):
    link = f"/accounts/move/{SECRET}/"
    answer = Client(enforce_csrf_checks=True).post(link, secure=True, headers={"Referer": f"https://other{link}"})
    assert (answer.status_code, answer["Referrer-Policy"], log.getvalue()) == (403, "same-origin", "")


def test_the_development_servers_line_has_no_secret(log):
    logging.getLogger("django.channels.server").error("HTTP GET %(path)s 500", {"path": f"/accounts/move/{SECRET}/"})
    assert log.getvalue().endswith("HTTP GET /accounts/move/*/ 500\n")
