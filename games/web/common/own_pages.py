"""Decorators for the pages about oneself. None is cached: the next person at a shared device may press Back."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.models import Player

View = Callable[..., HttpResponse]


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(view: View) -> View:
    return never_cache(sensitive_post_parameters()(require_http_methods(["GET", "HEAD", "POST"])(view)))


def player_page(view: Callable[[HttpRequest, Player], HttpResponse]) -> View:
    """For a guest or an account."""

    @form_page
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not isinstance(request.user, Player):
            return redirect_to_login(request.get_full_path())
        return view(request, request.user, **kwargs)

    return checked


def account_page(view: Callable[[HttpRequest, Player], HttpResponse]) -> View:
    @player_page
    @wraps(view)
    def checked(request: HttpRequest, player: Player) -> HttpResponse:
        return redirect("signup") if player.is_guest else view(request, player)

    return checked
