"""The one page behind the link that `serve` prints. Like the admin that it leads to, it is in English."""

from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation

from games.models.site import USUAL_NAME
from games.services.common import limits, site
from games.services.people import credentials, first_run
from games.services.retention import pruning
from games.services.storage import daily_backups
from games.web.accounts import recovery
from games.web.accounts.forms import TAKEN, SignUpForm
from games.web.common import identity
from games.web.common.own_pages import form_page, posted
from games.web.common.visitors import address_of
from games.web.site.settings_form import TextField, time_zones


class Kind(NamedTuple):
    animal: str
    says: str
    sets: dict[str, Any]


KINDS = {
    "family": Kind(
        "panda",
        "Closed to strangers: people meet only by a code or a link, and nothing is public.",
        {"strangers": False},
    ),
    "school": Kind(
        "elephant",
        "Closed to strangers. Only staff make accounts and decks, and only a club’s leaders type names. "
        "Matches are erased after 30 days.",
        {
            "strangers": False,
            "sign_up": False,
            "own_decks": "staff",
            "typed_names": False,
            "leaders_type_names": True,
            "keep_days": 30,
        },
    ),
    "public": Kind(
        "lion",
        "Anybody can sign up, meet, watch and look up others. Names are made up, and only staff upload pictures. "
        "Matches are erased after a year.",
        {
            "strangers": True,
            "sign_up": True,
            "typed_names": False,
            "leaders_type_names": False,
            "pictures": "staff",
            "keep_days": 365,
        },
    ),
}


class FirstRunForm(SignUpForm):
    kind = forms.ChoiceField(choices=[(name, name) for name in KINDS], error_messages={"required": "Choose one."})
    site_name = TextField("name", label="The site’s name", help_text="On every page, such as “Oak Tree School”.")
    contact = TextField("contact", label="Whom to ask", help_text="On every page too, such as “The office”.")
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Today’s run changes at its midnight.")
    # The kind whose losses have been shown and ticked.
    agreed = forms.CharField(required=False)

    def __init__(self, data: Any) -> None:
        now = site.read()
        initial = {"site_name": now.own_name, "contact": now.contact, "time_zone": site.time_zone(now).key}
        super().__init__(data, guest=None, initial=initial)
        self.fields.pop("name", None)
        self.fields["username"].help_text = ""
        if "email" in self.fields:
            self.fields["email"].help_text = "Only for a forgotten password."
        zone = self.fields["time_zone"]
        if settings.SNAP_TIME_ZONE:
            zone.disabled, zone.help_text = True, "The variable SNAP_TIME_ZONE has set this."
        elif not (self.is_bound or now.time_zone):
            zone.widget.attrs["data-guess"] = True

    def chosen(self) -> dict[str, Any]:
        data = self.cleaned_data
        about = {"name": data["site_name"] or USUAL_NAME, "contact": data["contact"], "time_zone": data["time_zone"]}
        return about | KINDS[data["kind"]].sets


@form_page
def page(request: HttpRequest, secret: str) -> HttpResponse:
    translation.activate("en")
    if request.user.is_superuser:
        return redirect("admin:index")
    limits.spend("sign_up_form", address_of(request))
    first_run.require_open(secret)
    form, losses = FirstRunForm(posted(request)), {}
    if form.is_valid():
        # People may have played here for years without an administrator.
        losses = {why: counts for why, counts in pruning.losses(form.chosen()).items() if any(counts.values())}
        if not losses or form.cleaned_data["agreed"] == form.cleaned_data["kind"]:
            try:
                return _finish(request, secret, form)
            except IntegrityError:
                form.add_error("username", TAKEN)
    return render(request, "site/first_run.html", {"form": form, "kinds": KINDS, "losses": losses})


def _finish(request: HttpRequest, secret: str, form: FirstRunForm) -> HttpResponse:
    data, hashed = form.cleaned_data, make_password(form.cleaned_data["password1"])
    player = first_run.finish(secret, data["username"], hashed, data["name"], data.get("email", ""), form.chosen())
    LogEntry.objects.log_actions(player.pk, [site.read()], CHANGE, f"Set the site up as: {data['kind']}")
    identity.sign_in(request, player, bring_guest=False)
    code = credentials.issue_recovery_code(player)
    daily_backups.make_if_due()
    return recovery.show_code(code, reverse("admin:index"))
