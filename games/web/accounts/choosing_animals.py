"""Choosing an animal, as a visitor, a player, or somebody at a shared device."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from games.models import Player
from games.services.common import limits
from games.services.people import animals
from games.web.accounts.forms import AnimalForm
from games.web.common import identity
from games.web.common.acting import cleaned
from games.web.common.visitors import address_of


@require_POST
def choose_animal(request: HttpRequest) -> HttpResponse:
    """Answers with the asker's own animal, which a choice for somebody else's seat leaves alone."""
    limits.spend("action", address_of(request))
    data = cleaned(AnimalForm(request.POST))
    if not isinstance(request.user, Player):
        request.META[identity.ANIMAL_COOKIE] = data["animal"]
        return JsonResponse({"animal": data["animal"]})
    limits.spend("animal", str(request.user.pk))
    animals.choose(request.user, **data)
    return JsonResponse({"animal": request.user.face})
