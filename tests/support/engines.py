"""Real WebKit and Firefox, through Selenium. Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.programs import free_port, program

# Or Selenium looks for drivers on the internet, and reports on itself.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

STAY_AT_HOME = {
    "app.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    # Whatever else it would fetch, it cannot look up.
    "network.dns.disabled": True,
}


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in STAY_AT_HOME.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), free_port())) as driver:
        yield driver


@contextmanager
def webkit():
    path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None) or pytest.skip(
        "there is no MiniBrowser"
    )
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with _display() as display:
        service = WebKitService(path, free_port(), env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _display():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
