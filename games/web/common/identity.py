"""Who a browser is: a visitor, a guest or an account, and the steps between them.

A browser remembers whom it has signed out from, so that a ban or a removal is not shed by starting afresh. Families
and classes share devices, so this never counts against an account that existed by then, and it wears off.
"""

import time
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth import get_user, login, logout, update_session_auth_hash
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import UpdateError
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match, Player
from games.models.animals import Animal
from games.services.common import locks, notify, site
from games.services.common.refusals import Refused
from games.services.matches import access, interruptions
from games.services.people import accounts, animals, credentials, leaders, players
from games.services.people.names import is_made_up, made_up_name
from games.services.retention import erasing, lots
from games.web.common import browsers

KNOWN_FOR = timedelta(days=7)
MAX_KNOWN = 40
RENEW_AFTER = timedelta(days=1)
# A visitor's choice, until they have a row to keep it in. In `request.META`, it is what to put in that cookie.
ANIMAL_COOKIE = "animal"
# The children's cards that a device holds. They are not in its session, which ends when one of them is replaced.
CARDS_COOKIE = "cards"
MAX_CARDS = 8

_cards_signer = signing.Signer(salt="games.cards")


def player_or_new_guest(request: HttpRequest, name: str = "", *, keep_name: bool = True) -> Player:
    """Without `keep_name`, the name only tells a new guest from a repeat, and they get a made-up one."""
    if isinstance(request.user, Player):
        _renew(request, request.user)
        return request.user
    accounts.require_none_banned(known_as(request))
    # The forms that a newcomer has open, or goes Back to, must still work. Those of somebody before them must not.
    token = None if signed_out_at(request) or has_just_deleted(request) else request.META.get("CSRF_COOKIE")
    typed_name = "" if is_made_up(name) else name.casefold()
    with transaction.atomic():
        guest = accounts.guest_of(f"{browsers.key_of(request)}:{typed_name}:", (keep_name and name) or made_up_name())
        access.require_not_banned(guest)
        _log_in(request, guest)
    if token:
        request.META["CSRF_COOKIE"] = token
    return guest


def guest_in(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) and request.user.is_guest else None


def child_in(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) and request.user.child_of_id else None


def animal_of_visitor(request: HttpRequest) -> str:
    animal = request.COOKIES.get(ANIMAL_COOKIE, "")
    return animal if animal in Animal.values else ""


def known_as(request: HttpRequest) -> list[int]:
    """The other players whose removals and bans count for whoever is at this browser."""
    if child_in(request):
        # Their card says who they are.
        return []
    user = request.user
    signed_up_at = user.date_joined.timestamp() if isinstance(user, Player) and not user.is_guest else time.time()
    oldest = time.time() - KNOWN_FOR.total_seconds()
    return [pk for pk, at in signed_out_at(request).items() if oldest < at <= signed_up_at and pk != user.pk]


def signed_out_at(request: HttpRequest) -> dict[int, float]:
    """When this browser last signed out from each player that it has been."""
    known = request.session.get("known_as", [])
    return dict(known if request.session.session_key else browsers.note_left(request).get("known_as", known))


def sign_up(request: HttpRequest, username: str, password: str, name: str, email: str = "") -> str:
    """Make an account, of the guest's own row if there is one. Returns its recovery code.

    Raises IntegrityError if the username has just been taken.
    """
    site.require_sign_up(request.user)
    guest = guest_in(request)
    access.require_not_banned(request.user)
    if guest is None:
        accounts.require_none_banned(known_as(request))
    seed = _sign_up_seed(request, password)
    # Hashed first: it is slow, and a transaction holds up every table on SQLite.
    hashed = make_password(password)
    with transaction.atomic():
        player = accounts.make(username, hashed, name, email, guest)
        if guest:
            request.user = player
            stay_signed_in(request, player)
        else:
            _log_in(request, player)
        return credentials.issue_recovery_code(player, seed)


def repeat_sign_up(request: HttpRequest, username: str, password: str) -> str:
    """If this browser has just made that very account, sign it in and return the same recovery code."""
    player = Player.objects.account_named(username) if username.isprintable() else None
    if player is None or not accounts.is_new(player):
        return ""
    if code := credentials.code_issued_from(player, _sign_up_seed(request, password)):
        sign_in(request, player, bring_guest=False)
    return code


def recover(request: HttpRequest, player: Player, code: str, password: str, *, bring_guest: bool) -> str:
    """Set a password with a recovery code, and sign in. Returns the next code, or "" if somebody else spent this."""
    seed, hashed = credentials.recovery_seed(browsers.key_of(request), code, password), make_password(password)
    with transaction.atomic():
        player = _lock_with_browser(request, player)
        if credentials.use_recovery_code(player, code):
            credentials.store_password(player, hashed)
            credentials.issue_recovery_code(player, seed)
        if next_code := credentials.code_issued_from(player, seed):
            sign_in(request, player, bring_guest=bring_guest)
        return next_code


@transaction.atomic
def sign_in(request: HttpRequest, player: Player, *, bring_guest: bool = True) -> None:
    """A guest who is not brought along is back when the account signs out."""
    _lock_with_browser(request, player)
    # A child is the club's: they are neither brought along, nor back afterwards.
    guest = guest_in(request) if request.user != player and not child_in(request) else None
    if guest and bring_guest:
        players.merge(guest, player)
    if request.user.is_authenticated:
        _start_afresh(request, request.user.pk, resting=bool(guest and Player.objects.filter(pk=guest.pk).exists()))
    _log_in(request, player)


def sign_in_as_child(request: HttpRequest, child: Player) -> None:
    """Nothing of whoever was here becomes the child's. An account is signed out, and a guest makes way."""
    access.require_not_banned(child)
    if request.user != child:
        sign_in(request, child, bring_guest=False)


def cards_held(request: HttpRequest) -> list[str]:
    try:
        return _cards_signer.unsign(request.COOKIES.get(CARDS_COOKIE, "")).split(".")
    except signing.BadSignature:
        return []


def hold_cards(request: HttpRequest, cards: list[str]) -> None:
    request.META[CARDS_COOKIE] = _cards_signer.sign(".".join(cards[-MAX_CARDS:])) if cards else ""


def bring_back_guest(request: HttpRequest) -> None:
    """Once nobody is signed in, the browser is again the guest who made way."""
    if not get_user(request).is_authenticated:
        known = signed_out_at(request)
        browsers.wake_session(request)
        request.session["known_as"] = list(known.items())
        rotate_token(request)


def sign_out(request: HttpRequest) -> None:
    if child_in(request):
        hold_cards(request, [])
    if guest := guest_in(request):
        accounts.release(guest)
    _start_afresh(request, request.user.pk)


def next_player(request: HttpRequest) -> None:
    """End a guest's use of this device. Their matches stay on the site, and their ban and removals with the browser."""
    # Whoever lent their device to a child gets it back.
    forgotten = (ANIMAL_COOKIE, CARDS_COOKIE, *([] if child_in(request) else [browsers.RESTING_COOKIE]))
    if guest := guest_in(request):
        for match in Match.objects.naming(guest).unfinished():
            # A moderator may just have closed it.
            with suppress(Refused):
                interruptions.give_up(match, guest)
        sign_out(request)
    for cookie in forgotten:
        if cookie in request.COOKIES:
            request.META[cookie] = ""


def stay_signed_in(request: HttpRequest, player: Player) -> None:
    """Keep this session through a new password. It gets a new key, while its open sockets go by the old one."""
    request.session["earlier_keys"] = [*request.session.get("earlier_keys", [])[-3:], request.session.session_key]
    update_session_auth_hash(request, player)


@transaction.atomic
def move_here(request: HttpRequest, guest: Player) -> None:
    """Bring a guest over from another browser. What this browser already has is joined to theirs."""
    site.require_may_enter(request.user)
    access.require_not_banned(_lock_with_browser(request, guest))
    if here := guest_in(request):
        access.require_not_banned(here)
    credentials.use_move_link(guest, browsers.key_of(request))
    if isinstance(request.user, Player) and not request.user.is_guest:
        players.merge(guest, request.user)
        request.session["moved_in"] = guest.pk
        # Saved with the merge, for a second tap that is waiting on its locks.
        with suppress(UpdateError):
            request.session.save()
    else:
        sign_in(request, guest)


def has_moved_here(request: HttpRequest, guest_id: int) -> bool:
    if not isinstance(request.user, Player):
        return False
    if request.user.is_guest:
        return request.user.pk == guest_id
    return bool(request.session.load().get("moved_in") == guest_id)


def delete_own(request: HttpRequest, player: Player) -> None:
    if player.is_staff:
        message = _("You help to run this site, so an administrator has to delete your account.")
        raise Refused("staff", message, HTTPStatus.FORBIDDEN)
    site.require_may_enter(player)
    leaders.require_successors(player)
    lots.erase_all(erasing.with_player(player))
    with transaction.atomic():
        if fresh := locks.players_with_all_theirs(player, deleting=True).get(player.pk):
            _start_afresh(request, erasing.delete_but_for_a_stand_in(fresh), deleted=True)


def has_just_deleted(request: HttpRequest) -> bool:
    return not request.user.is_authenticated and bool(browsers.note_left(request).get("deleted"))


def _sign_up_seed(request: HttpRequest, password: str) -> str:
    return f"{browsers.key_of(request)}:{password}"


def _lock_with_browser(request: HttpRequest, player: Player) -> Player:
    """Both at once, since locking one after the other would break the order."""
    here = [request.user] if isinstance(request.user, Player) else []
    if fresh := locks.players_with_all_theirs(player, *here).get(player.pk):
        return fresh
    raise locks.player_gone()


def _log_in(request: HttpRequest, player: Player) -> None:
    known = signed_out_at(request)
    login(request, player)
    if animal := animal_of_visitor(request):
        # The cookie goes, so that the next person at the device chooses afresh.
        request.META[ANIMAL_COOKIE] = ""
        if not player.animal and not player.is_banned:
            animals.choose(player, animal)
    if known:
        request.session["known_as"] = list(known.items())


def _start_afresh(request: HttpRequest, remember: int | None, *, resting: bool = False, deleted: bool = False) -> None:
    keys = [*request.session.get("earlier_keys", []), request.session.session_key]
    known = [(pk, at) for pk, at in signed_out_at(request).items() if pk != remember]
    if remember:
        known = [*known, (remember, time.time())][-MAX_KNOWN:]
    if resting:
        browsers.rest_session(request)
    else:
        browsers.leave_note(request, {"known_as": known, "deleted": deleted}, KNOWN_FOR)
    logout(request)
    if known:
        request.session["known_as"] = known
        # With a key of its own, it no longer looks for the note.
        request.session.save()
    for key in filter(None, keys):
        notify.close_sockets_of_session(key)


def _renew(request: HttpRequest, player: Player) -> None:
    """The session is all that a guest has, so it lasts from the last time they played."""
    if player.seen_at < timezone.now() - RENEW_AFTER:
        player.seen_at = timezone.now()
        Player.objects.filter(pk=player.pk).update(seen_at=player.seen_at)
        request.session.modified = True
