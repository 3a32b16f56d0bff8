"""The secrets that prove who someone is: passwords, recovery codes and a guest's link to another browser."""

import hashlib
import secrets
from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core import signing
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from games.models import Player, codes
from games.services.common import notify, site
from games.services.common.refusals import Refused

RECOVERY_GROUPS = 5
MOVE_LINK_LASTS = timedelta(minutes=15)

_move_signer = signing.TimestampSigner(salt="games.move", sep=".")


def store_password(player: Player, hashed: str, *, unless_changed: bool = False) -> None:
    """Django ends every session that knew the old one. Their sockets have to be told."""
    row = Player.objects.filter(pk=player.pk)
    if not (row.filter(password=player.password) if unless_changed else row).update(password=hashed):
        raise Refused("changed", _("This account was changed a moment ago. Please sign in again."))
    player.password = hashed
    notify.close_sockets_of_player(player.pk)


def issue_recovery_code(player: Player, seed: str = "") -> str:
    """A new code, in place of any earlier one. Only its hash is kept.

    A `seed` is a secret that only the asker has. With it, a request that comes twice gets the same code twice.
    """
    if player.is_guest:
        raise Refused("guest", _("A guest has no password to recover."))
    code = _code_from(player, seed or secrets.token_hex())
    player.recovery_hash = _recovery_hash(player, code)
    Player.objects.filter(pk=player.pk).update(recovery_hash=player.recovery_hash)
    return code


def code_issued_from(player: Player, seed: str) -> str:
    """The code that this seed gave, while it and the password are unchanged. Otherwise ""."""
    code = _code_from(player, seed)
    return code if is_recovery_code(player, code) else ""


def recovery_seed(browser: str, spent_code: str, new_password: str) -> str:
    return f"{browser}:{codes.tidy(spent_code)}:{new_password}"


def _code_from(player: Player, seed: str) -> str:
    number, code = int(_derived("recovery", player.pk, player.password, seed), 16), ""
    for alphabet in [codes.LETTERS, codes.DIGITS, codes.LETTERS, codes.DIGITS, " "] * RECOVERY_GROUPS:
        number, index = divmod(number, len(alphabet))
        code += alphabet[index]
    return code.strip()


def is_recovery_code(player: Player, typed: str) -> bool:
    return constant_time_compare(player.recovery_hash, _recovery_hash(player, typed))


def use_recovery_code(player: Player, typed: str) -> bool:
    """True for only one of any number of attempts with the right code."""
    return bool(
        Player.objects.filter(pk=player.pk, recovery_hash=_recovery_hash(player, typed)).update(recovery_hash="")
    )


def _recovery_hash(player: Player, code: str) -> str:
    # 67 random bits need no slow hash.
    return hashlib.sha256(f"{player.pk}:{codes.tidy(code)}".encode()).hexdigest()


def move_token(guest: Player) -> str:
    site.require_may_enter(guest)
    return _move_signer.sign(f"{guest.pk}-{_move_seal(guest)}")


def id_in_move_link(token: str) -> int:
    return _opened(token)[0]


def guest_to_move(token: str, browser: str = "") -> Player:
    """A spent link still opens for the `browser` that spent it, which may not have had its answer."""
    pk, seal = _opened(token)
    guest = Player.objects.filter(pk=pk, is_guest=True, is_active=True).first()
    if guest is None or not (constant_time_compare(seal, _move_seal(guest)) or is_held_by(guest, browser)):
        raise _spent_link()
    return guest


def use_move_link(guest: Player, browser: str = "") -> None:
    """A new unusable password spends all a guest's links, and signs their old browser out."""
    password = guest_password(browser or secrets.token_hex())
    row = Player.objects.filter(pk=guest.pk, password__in=[guest.password, password])
    if not row.update(password=password):
        raise _spent_link()
    guest.password = password
    notify.close_sockets_of_player(guest.pk)


def guest_username(browser: str) -> str:
    return f"guest-{_derived('username', browser)[:24]}"


def guest_password(browser: str) -> str:
    """Nobody can type it. It marks the browser that made the guest, or to which they last moved."""
    return UNUSABLE_PASSWORD_PREFIX + _derived("password", browser)


def is_held_by(guest: Player, browser: str) -> bool:
    return constant_time_compare(guest.password, guest_password(browser))


def _derived(purpose: str, *parts: object) -> str:
    return salted_hmac(f"games.{purpose}", repr(parts), algorithm="sha256").hexdigest()


def _opened(token: str) -> tuple[int, str]:
    try:
        pk, seal = _move_signer.unsign(token, max_age=MOVE_LINK_LASTS).split("-")
    except signing.BadSignature:
        raise _spent_link() from None
    return int(pk), seal


def _move_seal(guest: Player) -> str:
    return hashlib.sha256(guest.password.encode()).hexdigest()[:12]


def _spent_link() -> Refused:
    return Refused("spent_link", _("This link has been used, or is too old. Please make a new one."), HTTPStatus.GONE)
