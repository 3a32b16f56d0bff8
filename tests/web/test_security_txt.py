import pytest

from games.services.common import site


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("contact", "address"),
    [
        ("The office (it@oak.example).", "mailto:it@oak.example"),
        ("See https://oak.example/help.", "https://oak.example/help"),
        ("The office, room 4", "https://snap.example/privacy/"),
    ],
)
def test_the_sites_contact_is_given_as_an_address(client, settings, contact, address):
    settings.SNAP_PUBLIC_URL = "https://snap.example"
    site.change(contact=contact)
    first, second = client.get("/.well-known/security.txt").text.splitlines()
    assert (first, second[:11]) == (f"Contact: {address}", "Expires: 20")
