from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.services.common import site

Handler = Callable[[HttpRequest], HttpResponse]


def middleware(get_response: Handler) -> Handler:
    def in_the_sites_time_zone(request: HttpRequest) -> HttpResponse:
        with timezone.override(site.time_zone(site.last_read())):
            return get_response(request)

    return in_the_sites_time_zone
