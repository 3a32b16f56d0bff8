from django.urls import path

from games.web.clubs import lessons_urls, page

urlpatterns = [
    path("clubs/<key>/", page.club_page, name="club"),
    *lessons_urls.urlpatterns,
]
