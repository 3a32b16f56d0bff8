from django.templatetags.static import static
from django.urls import path
from django.views.generic import RedirectView, TemplateView

from games.variants import GAMES
from games.web.site import health, home, privacy, security

urlpatterns = [
    path("", home.home, name="home"),
    path("go/", home.go, name="go"),
    path(
        "how-to-play/",
        TemplateView.as_view(template_name="site/how_to_play.html", extra_context={"games": GAMES.values()}),
        name="how_to_play",
    ),
    path("manifest.webmanifest", home.manifest, name="manifest"),
    path("favicon.ico", RedirectView.as_view(url=static("img/icon-192.png")), name="favicon"),
    path("robots.txt", TemplateView.as_view(template_name="site/robots.txt", content_type="text/plain"), name="robots"),
    path("privacy/", privacy.privacy, name="privacy"),
    path(".well-known/security.txt", security.security_txt, name="security_txt"),
    path("healthz", health.healthz, name="healthz"),
]
