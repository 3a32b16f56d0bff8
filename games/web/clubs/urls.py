from django.urls import path

from games.web.clubs import page

urlpatterns = [
    path("clubs/<key>/", page.club_page, name="club"),
]
