"""Turns a service's refusal into a page, or into JSON for a script."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.services.refusals import Refused


def wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        response: HttpResponse
        if wants_json(request):
            response = JsonResponse({"error": exception.code, "message": exception.message}, status=exception.status)
        else:
            match = exception.match if exception.match and exception.match.is_open_to(request.user) else None
            context = {"message": exception.message, "match": match, "status": exception.status}
            response = render(request, "refused.html", context, status=exception.status)
        if exception.retry_after_s:
            response["Retry-After"] = exception.retry_after_s
        return response
