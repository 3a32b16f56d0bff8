"""The translations that a page's scripts get."""

from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, gettext
from django.views.i18n import JavaScriptCatalog

from games.models.seat import TRANSLATED_BOT_NAMES
from games.services.common import locales
from games.web.matches.result import ENDINGS


class Catalog(JavaScriptCatalog):
    """The scripts' own strings, and those of the server's that they look up by a bot's or an ending's name."""

    # Naming a package leaves the admin out.
    packages = ["games"]
    # By language. Every page asks, and Django would read the catalogs from disk each time.
    _made: ClassVar[dict[str, HttpResponse]] = {}

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if (language := get_language()) not in self._made:
            self._made[language] = super().get(request, *args, **kwargs)
        return HttpResponse(self._made[language].content, content_type=self._made[language]["Content-Type"])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"formats": locales.for_scripts()}

    def get_catalog(self) -> dict[str, Any]:
        names = {name: gettext(name) for name in TRANSLATED_BOT_NAMES}
        # This is how gettext writes a context, so a script asks for pgettext("ending", name).
        endings = {f"ending\x04{name}": str(sentence) for name, sentence in ENDINGS.items()}
        return super().get_catalog() | names | endings
