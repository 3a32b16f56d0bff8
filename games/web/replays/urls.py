from django.urls import path

from games.web.replays import views

urlpatterns = [
    path("replays/", views.replays, name="replays"),
    path("replays/open/", views.open_log, name="open_log"),
    path("replays/simulate/", views.simulate_one, name="simulate_one"),
    path("m/<code>/replay/", views.replay, name="replay"),
    path("m/<code>/finish.png", views.finish_png, name="finish"),
    path("m/<code>/log.json", views.log_json, name="log"),
]
