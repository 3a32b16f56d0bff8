import pytest
from django.core.exceptions import ImproperlyConfigured

from snapsite import cli, environment


def read(monkeypatch, value):
    monkeypatch.setenv("URL", value)
    return environment.url("URL", ("postgres", "redis", "sqlite"), "an example")


@pytest.mark.parametrize("password", ["hun/ter", "hun#ter", "hun?ter", "12/hunter", "12#hunter", "/hunter"])
@pytest.mark.parametrize("url", ["postgres://ada:{}@host/snap", "redis://:{}@host:6379/0"])
def test_a_password_that_would_be_misread_gets_a_hint(monkeypatch, url, password):
    with pytest.raises(ImproperlyConfigured, match="URL: in a password, write / as %2F") as raised:
        read(monkeypatch, url.format(password))
    assert "ter" not in str(raised.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ada:hun%2Fter@host/snap",
        "postgres://ada:pw@host/my@base",
        "postgres://host:5432/snap?user=ada@school",
        "postgres://[::1]:5432/snap?user=ada@school",
        "sqlite:////home/ada@school/snap.sqlite3",
    ],
)
def test_an_at_sign_elsewhere_is_left_alone(monkeypatch, url):
    assert read(monkeypatch, url) == url


@pytest.mark.parametrize(("port", "how"), [(465, "EMAIL_USE_SSL"), (587, "EMAIL_USE_TLS")])
def test_smtps_speaks_what_its_port_does(monkeypatch, port, how):
    monkeypatch.setenv("EMAIL_URL", f"smtps://ada:pw@host:{port}")
    assert [name for name, value in environment.email().items() if value is True] == [how]


def test_windows_gets_one_sentence(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Windows")
    with pytest.raises(SystemExit, match="install it in WSL"):
        cli.main()
