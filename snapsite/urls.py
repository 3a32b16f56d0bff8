from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

urlpatterns = [
    path("admin/", admin.site.urls),
    path("i18n/", include("django.conf.urls.i18n")),
    path(
        "i18n/catalog.js",
        # One address serves every language, so browsers must ask each time. Naming a package leaves the admin out.
        cache_control(no_cache=True)(conditional_page(JavaScriptCatalog.as_view(packages=["games"]))),
        name="javascript-catalog",
    ),
    path("", include("games.urls")),
]
