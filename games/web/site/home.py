"""The way in: the home page, the box for a code, "How to play", and what browsers and crawlers ask every site for."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.engine.bots import FIRST_LEVEL
from games.models import Classroom, Player
from games.services.classes import roll
from games.services.common import site
from games.services.common.refusals import Refused
from games.services.decks import built_in
from games.services.matches import access, finding
from games.web.classes.views import class_for
from games.web.common.visitors import match_for
from games.web.site.forms import CodeForm

# --felt-deep in tokens.css.
THEME_COLOUR = "#08433f"


@require_safe
@never_cache
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    running = finding.running_match(request.user) if isinstance(request.user, Player) else None
    attempt = access.attempt_at(site.today(), request.user)
    classroom = roll.running_class(request.user) if isinstance(request.user, Player) else None
    context = {
        "running": running,
        "classroom": classroom,
        "attempt": attempt,
        "first_level": FIRST_LEVEL,
        "sample_deck": built_in.DECKS["times"],
    }
    return render(request, "site/home.html", context)


@require_safe
def go(request: HttpRequest) -> HttpResponse:
    """Open the table or class with the typed code. A slip comes back in the box, so that one letter can be mended."""
    form = CodeForm(request.GET if "code" in request.GET else None)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    if form.is_valid():
        if classroom := Classroom.objects.filter(code=form.cleaned_data["code"]).first():
            return redirect(class_for(request, classroom.code))
        try:
            return redirect(match_for(request, form.cleaned_data["code"], with_cards=False))
        except Refused as refusal:
            if refusal.status != HTTPStatus.NOT_FOUND:
                raise
            form.add_error("code", refusal.message)
            status = HTTPStatus.NOT_FOUND
    return render(request, "site/code.html", {"field": form["code"]}, status=status)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [("icon-192.png", 192, "any"), ("icon-512.png", 512, "any"), ("icon-maskable.png", 512, "maskable")]
    description = {
        "id": reverse("home"),
        "name": site.current().own_name or "Snap!",
        "description": _("Play Snap with family, friends or bots. The quickest eye wins, not the quickest connection."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            {"src": static(f"img/{name}"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in icons
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")
