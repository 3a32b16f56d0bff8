"""A reset email, through a real mail server that insists on STARTTLS and a password."""

import ssl
from datetime import UTC, datetime, timedelta
from email import message_from_bytes

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from snapsite import environment
from tests.support.people import account, browser
from tests.support.programs import free_port

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content))
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"snap@example.org", b"a/b#c"), handled=False)


def write_certificate(file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + private)


@pytest.mark.parametrize(
    ("password", "trusted", "arrives"), [("a%2Fb%23c", True, True), ("wrong", True, False), ("a%2Fb%23c", False, False)]
)
def test_mail_needs_the_password_and_a_trusted_certificate(settings, monkeypatch, tmp_path, password, trusted, arrives):
    write_certificate(certificate := tmp_path / "server.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    inbox, port = Inbox(), free_port()
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://snap%40example.org:{password}@localhost:{port}")
    for name, value in (environment.email() | {"SNAP_SENDS_EMAIL": True}).items():
        setattr(settings, name, value)
    account(email="mum@example.org")
    demands = {"require_starttls": True, "auth_required": True, "authenticator": check_password}
    server = Controller(inbox, "127.0.0.1", port, server_hostname="localhost", tls_context=tls, **demands)
    server.start()
    try:
        page = browser().post("/accounts/password_reset/", {"email": "mum@example.org"})
    finally:
        server.stop()
    assert ("could not send" in page.text) != arrives
    assert [(mail["To"], "/accounts/reset/" in mail.get_payload()) for mail in inbox] == [
        ("mum@example.org", True)
    ] * arrives
