from django.urls import path

from games.web.reports import views

urlpatterns = [
    path("m/<code>/report/", views.report, name="report"),
    path("players/<int:pk>/report/", views.report_player, name="report_player"),
    path("decks/<key>/report/", views.report_deck, name="report_deck"),
]
