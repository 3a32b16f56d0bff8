"""Whom to tell of a weakness in this site, in the form of RFC 9116."""

import re
from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import iri_to_uri
from django.views.decorators.http import require_safe

from games.services.common import site
from games.web.common import links

ADDRESS = re.compile(r"https://[^\s<>()]*[\w/]|(?P<email>[\w.+'-]+@[\w-]+(\.[\w-]+)+)")
GOOD_FOR = timedelta(days=30)


@require_safe
def security_txt(request: HttpRequest) -> HttpResponse:
    if not (contact := site.current().contact):
        raise Http404
    # The format takes only addresses. A contact such as "The office" is on the privacy page.
    found = [f"mailto:{each[0]}" if each["email"] else each[0] for each in ADDRESS.finditer(contact)]
    lines = [f"Contact: {iri_to_uri(each)}" for each in found or [links.shareable(request, reverse("privacy"))]]
    lines.append(f"Expires: {timezone.now() + GOOD_FOR:%Y-%m-%dT00:00:00Z}")
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")
