from http import HTTPStatus

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.services.common import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    # Anyone may ask, so it names the part that is down, and not the error.
    supervisor = getattr(request, "scope", {}).get("supervisor")
    if supervisor and supervisor.trouble:
        down = [supervisor.trouble]
    else:
        # What has only just gone down, the supervisor has yet to find out.
        problems = {"database": health.database_problem(), "redis": health.redis_problem()}
        down = [part for part, problem in problems.items() if problem]
    return JsonResponse(
        {"ok": not down, "down": down}, status=HTTPStatus.SERVICE_UNAVAILABLE if down else HTTPStatus.OK
    )
