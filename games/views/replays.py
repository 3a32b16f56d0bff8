from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.generic import TemplateView

from games.record import log
from games.services import store
from games.services.refusals import Refused
from games.views.visitors import match_for


def log_json(request: HttpRequest, code: str) -> HttpResponse:
    match = match_for(request, code)
    if match.status != "ended":
        raise Refused("not_ended", "The match has not ended.")
    return HttpResponse(log.dump(store.read_log(match)), content_type="application/json")


_page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("replays/", _page, name="replays"),
    path("m/<code>/replay/", _page, name="replay"),
    path("m/<code>/log.json", log_json, name="log"),
]
