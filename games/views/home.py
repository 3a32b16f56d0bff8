"""The way in: the home page, the box for a code, "How to play", and what browsers and crawlers ask every site for."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView, TemplateView

from games.forms.codes import CodeForm
from games.models import Player
from games.play.bots import DEFAULT_LEVEL
from games.services import site
from games.services.matches import access, finding
from games.services.refusals import Refused
from games.views.visitors import match_for

# --felt-deep in tokens.css.
THEME_COLOUR = "#08433f"


@require_safe
@never_cache
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    running = finding.running_match(request.user) if isinstance(request.user, Player) else None
    attempt = access.attempt_at(timezone.localdate(), request.user)
    return render(request, "site/home.html", {"running": running, "attempt": attempt, "default_level": DEFAULT_LEVEL})


@require_safe
def go(request: HttpRequest) -> HttpResponse:
    """Open the table with the typed code. A slip comes back in the box, so that one letter can be mended."""
    form = CodeForm(request.GET if "code" in request.GET else None)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    if form.is_valid():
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


urlpatterns = [
    path("", home, name="home"),
    path("go/", go, name="go"),
    path("how-to-play/", TemplateView.as_view(template_name="site/how_to_play.html"), name="how_to_play"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("favicon.ico", RedirectView.as_view(url=static("img/icon-192.png")), name="favicon"),
    path("robots.txt", TemplateView.as_view(template_name="site/robots.txt", content_type="text/plain"), name="robots"),
]
