"""What needs a host's attention, and what to do about each. Nothing here reads a large table."""

import ipaddress
import shutil
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.db.models.functions import Now
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat, pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from games.models import Match, Process, Report
from games.services.common import health, site
from games.services.storage import daily_backups, upkeep
from games.web.common.visitors import address_of

BACKUP_OVERDUE_AFTER = timedelta(days=7)
HOSTLESS_AFTER = timedelta(seconds=10)
LITTLE_SPACE = 500 * 2**20
# Django's own threshold.
SHORTEST_KEY = 50
LOCAL_DOMAINS = (".local", ".lan", ".home.arpa", ".internal")


class Check(NamedTuple):
    finding: str
    # Empty if all is well.
    remedy: str = ""
    url: str = ""


def checks(request: HttpRequest) -> list[Check]:
    """Those that need something done come first."""
    found = [_play(request)]
    if request.user.has_perm("games.view_report"):
        found.insert(0, _reports())
    if request.user.has_perm("games.change_sitesettings"):
        found += [_database(), _backup(), *_unsafe_variables(request), *_unsafe_settings()]
    return sorted(found, key=lambda check: not check.remedy)


def _reports() -> Check:
    reports = Report.objects.filter(status=Report.Status.OPEN)
    if (oldest := reports.order_by("pk").first()) is None:
        return Check("No report is open")
    count = reports.count()
    remedy = f"The oldest has waited {timesince(oldest.created_at, depth=1)}. Read each, then handle or dismiss it."
    return Check(
        f"{count} report{pluralize(count, ' is,s are')} open", remedy, reverse("admin:games_report_changelist")
    )


def _play(request: HttpRequest) -> Check:
    supervisor = getattr(request, "scope", {}).get("supervisor")
    if trouble := (supervisor and supervisor.trouble) or (health.redis_problem() and "redis"):
        remedies = {"database": "Check the database, and that its disk has room.", "redis": "Start Redis."}
        return Check(f"Play is stalled by the {trouble}", remedies.get(trouble, "Read the server’s log."))
    if not (running := Process.objects.alive().count()):
        return Check("No process is hosting play", "Start the site with “snapsite serve”, and read its log.")
    lapsed = Process.objects.filter(lease_until__lt=Now() - HOSTLESS_AFTER).values("token")
    if stuck := Match.objects.filter(host_token__in=lapsed, status=Match.Status.PLAYING).count():
        url = reverse("admin:games_match_changelist", query={"status": "playing"})
        return Check(f"Live matches that stand still: {stuck}", "Read the server’s log, or stop them.", url)
    return Check(f"Play is healthy, on {running} process{pluralize(running, 'es')}")


def _database() -> Check:
    finding = f"The database takes {filesizeformat(upkeep.size_in_bytes())} ({connection.display_name})"
    if connection.vendor != "sqlite":
        return Check(finding)
    free = shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free
    remedy = "Play stops when it is full. Make room, or keep matches for fewer days." if free < LITTLE_SPACE else ""
    return Check(f"{finding}, and its disk has {filesizeformat(free)} free", remedy)


def _backup() -> Check:
    chosen, days = site.read(), daily_backups.days_kept()
    if days and chosen.backup_problem:
        return Check("The daily backup has failed", f"{chosen.backup_problem} Snap tries again every five minutes.")
    how = "“snapsite backup”" if connection.vendor == "sqlite" else "pg_dump and then “snapsite backup --record”"
    remedy = f"Run {how} every day, and keep the copies on another disk."
    if days:
        remedy = f"“snapsite serve” makes one within five minutes. Under another server, run {how} every day."
    if (at := chosen.backed_up_at) is None:
        return Check("No backup has been recorded", remedy)
    finding = f"The last backup was {timesince(at, depth=1)} ago, on {timezone.localtime(at):%d %b %Y at %H:%M}"
    return Check(finding, remedy if at < timezone.now() - BACKUP_OVERDUE_AFTER else "")


def _unsafe_variables(request: HttpRequest) -> Iterator[Check]:
    if settings.DEBUG:
        yield Check("Debug pages are on", "They show the site’s insides to anybody. Unset SNAP_DEBUG, and restart.")
    if not settings.SNAP_RATE_LIMITS:
        yield Check("Rate limits are off", "Table codes can be guessed at will. Unset SNAP_RATE_LIMITS, and restart.")
    if len(settings.SECRET_KEY) < SHORTEST_KEY:
        remedy = f"Give SNAP_SECRET_KEY {SHORTEST_KEY} random characters. That signs everybody out, guests for good."
        yield Check("The secret key is short", remedy)
    if not settings.SNAP_PUBLIC_URL.startswith("https:"):
        host = urlsplit(settings.SNAP_PUBLIC_URL or request.build_absolute_uri()).hostname or ""
        if _is_local(host) and _is_local(address_of(request)):
            yield Check("Traffic is not encrypted, which will do on a network that you trust")
        else:
            yield Check("Passwords and names travel unencrypted", "Use a proxy, and an https SNAP_PUBLIC_URL.")
    elif not settings.SNAP_TRUSTED_PROXIES:
        remedy = "All players share its rate limits. Put its address in SNAP_TRUSTED_PROXIES, and restart."
        yield Check("The proxy is not trusted", remedy)


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(LOCAL_DOMAINS)


def _unsafe_settings() -> Iterator[Check]:
    chosen, url = site.current(), reverse("admin:games_sitesettings_changelist")
    if not chosen.contact:
        yield Check("The privacy page names nobody to ask", "Fill in a contact.", url)
    if chosen.strangers and chosen.typed_names:
        remedy = "For children on the open internet, close the site to strangers, or have names made up."
        yield Check("Strangers can see the names that players type", remedy, url)
    if not chosen.keep_days:
        # A family may well want that.
        remedy = "Choose how many days to keep them." if chosen.strangers else ""
        yield Check("Names and matches are kept for ever", remedy, url)
