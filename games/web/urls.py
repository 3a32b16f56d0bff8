from django.urls import include, path

FEATURES = ["site", "accounts", "matches", "replays", "decks", "classes", "clubs", "reports"]

urlpatterns = [path("", include(f"games.web.{feature}.urls")) for feature in FEATURES]
