from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page

from games.admin import first_run
from games.web.site.catalog import Catalog

urlpatterns = [
    path("admin/", admin.site.urls),
    path("first-run/<secret>/", first_run.page, name="first_run"),
    path("i18n/", include("django.conf.urls.i18n")),
    path(
        "i18n/catalog.js",
        # One address serves every language, so browsers must ask each time.
        cache_control(no_cache=True)(conditional_page(Catalog.as_view())),
        name="javascript-catalog",
    ),
    path("", include("games.web.urls")),
]

handler404 = "games.web.site.stray_ends.page_not_found"
handler500 = "games.web.common.refusals.server_error"
