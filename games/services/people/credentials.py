"""The secrets that prove who someone is: passwords, recovery codes and a guest's link to another browser."""

import hashlib
import secrets
from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth.hashers import make_password
from django.core import signing
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.models import Player, codes
from games.services import notify
from games.services.refusals import Refused

RECOVERY_GROUPS = 5
MOVE_LINK_LASTS = timedelta(minutes=15)

_move_signer = signing.TimestampSigner(salt="games.move", sep=".")


def set_password(player: Player, password: str) -> None:
    """Django ends every session that knew the old one. Their sockets have to be told."""
    player.set_password(password)
    player.save(update_fields=["password"])
    notify.close_sockets_of_player(player.pk)


def issue_recovery_code(player: Player) -> str:
    """A new code, in place of any earlier one. Only its hash is kept."""
    if player.is_guest:
        raise Refused("guest", _("A guest has no password to recover."))
    pairs = [secrets.choice(codes.LETTERS) + secrets.choice(codes.DIGITS) for _ in range(2 * RECOVERY_GROUPS)]
    code = " ".join(first + second for first, second in zip(pairs[::2], pairs[1::2], strict=True))
    player.recovery_hash = _recovery_hash(player, code)
    player.save(update_fields=["recovery_hash"])
    return code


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
    return _move_signer.sign(f"{guest.pk}-{_move_seal(guest)}")


def guest_to_move(token: str) -> Player:
    try:
        pk, seal = _move_signer.unsign(token, max_age=MOVE_LINK_LASTS).split("-")
    except signing.BadSignature:
        raise _spent_link() from None
    guest = Player.objects.filter(pk=int(pk), is_guest=True, is_active=True).first()
    if guest is None or not constant_time_compare(seal, _move_seal(guest)):
        raise _spent_link()
    return guest


def use_move_link(guest: Player) -> None:
    """A guest's unusable password is random. A new one spends all their links, and signs their old browser out."""
    password = make_password(None)
    if not Player.objects.filter(pk=guest.pk, password=guest.password).update(password=password):
        raise _spent_link()
    guest.password = password
    notify.close_sockets_of_player(guest.pk)


def _move_seal(guest: Player) -> str:
    return hashlib.sha256(guest.password.encode()).hexdigest()[:12]


def _spent_link() -> Refused:
    return Refused("spent_link", _("This link has been used, or is too old. Please make a new one."), HTTPStatus.GONE)
