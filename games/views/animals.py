"""Choosing an animal, as a visitor, a player, or somebody at a shared device."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.http import require_POST

from games.forms.animals import AnimalForm
from games.models import Player
from games.services import limits
from games.services.people import animals
from games.services.refusals import Refused
from games.views.visitors import address_of


@require_POST
def choose_animal(request: HttpRequest) -> HttpResponse:
    """Answers with the asker's own animal, which a choice for somebody else's seat leaves alone."""
    limits.spend("action", address_of(request))
    form = AnimalForm(request.POST)
    if not form.is_valid():
        message = " ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise Refused("bad_form", message, HTTPStatus.BAD_REQUEST)
    animal = form.cleaned_data["animal"]
    if not isinstance(request.user, Player):
        request.META[animals.ANIMAL_COOKIE] = animal
        return JsonResponse({"animal": animal})
    limits.spend("animal", str(request.user.pk))
    animals.choose(request.user, animal, form.cleaned_data["occupant"])
    return JsonResponse({"animal": request.user.face})


urlpatterns = [path("animal/", choose_animal, name="choose_animal")]
