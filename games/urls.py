from games.views import (
    accounts,
    actions,
    alone,
    animals,
    decks,
    finding,
    health,
    home,
    match,
    privacy,
    profiles,
    replays,
    reports,
    result,
)

# `actions` comes before `match`, so that /m/new/ is not taken for a code.
urlpatterns = [
    *home.urlpatterns,
    *finding.urlpatterns,
    *actions.urlpatterns,
    *alone.urlpatterns,
    *match.urlpatterns,
    *result.urlpatterns,
    *decks.urlpatterns,
    *replays.urlpatterns,
    *accounts.urlpatterns,
    *animals.urlpatterns,
    *profiles.urlpatterns,
    *reports.urlpatterns,
    *privacy.urlpatterns,
    *health.urlpatterns,
]
