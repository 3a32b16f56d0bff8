"""A chat that makes a link of a sentence's last word often takes the punctuation along."""

import string

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.views import defaults

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
STRAYS = string.whitespace + ").,!?:;]}>\"'*_…’”»،؛؟\u00a0\u200b" + DIRECTION_MARKS


def page_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    path = request.path.rstrip(f"{STRAYS}/")
    meant = next(filter(is_valid_path, (path, f"{path}/")), None)
    if meant and request.method in ("GET", "HEAD") and path != request.path.rstrip("/"):
        return HttpResponseRedirect(
            request.get_full_path().replace(escape_uri_path(request.path), escape_uri_path(meant), 1)
        )
    return defaults.page_not_found(request, exception)
