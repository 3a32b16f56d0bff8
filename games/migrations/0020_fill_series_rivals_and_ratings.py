from django.db import migrations, models

BATCH = 500
POINTS_A_MU = 40


def move_ratings(apps, schema_editor):
    """Only the piles game was rated. Each seat's rating is worked back from the player's last."""
    Player, Rating, Seat = (apps.get_model("games", name) for name in ("Player", "Rating", "Seat"))
    rated = Player.objects.filter(rated_matches__gt=0).values_list("pk", "rating_mu", "rating_sigma", "rated_matches")
    ratings = [Rating(player_id=pk, game="piles", mu=mu, sigma=sigma, matches=matches) for pk, mu, sigma, matches in rated]
    Rating.objects.bulk_create(ratings, BATCH)
    points = {rating.player_id: round(rating.mu * POINTS_A_MU) for rating in ratings}
    changes = Seat.objects.filter(rating_change__isnull=False, player__rated_matches__gt=0).order_by("-match__ended_at")
    rows = []
    for pk, player, change in changes.values_list("pk", "player", "rating_change"):
        rows.append((points[player], pk))
        points[player] -= change
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE games_seat SET rating_after = %s WHERE id = %s", rows)


def name_series(apps, schema_editor):
    first = {}
    links = apps.get_model("games", "Match").objects.filter(rematch__isnull=False).order_by("pk")
    for pk, rematch in links.values_list("pk", "rematch"):
        first[rematch] = first.setdefault(pk, pk)
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE games_match SET series = %s WHERE id = %s", [(series, pk) for pk, series in first.items()])


def note_rivals(apps, schema_editor):
    seats = apps.get_model("games", "Seat").objects.filter(player__isnull=False)
    others = seats.filter(match=models.OuterRef("match")).exclude(player=models.OuterRef("player"))
    in_company = seats.filter(models.Exists(others), place__isnull=False, match__classroom=None)
    apps.get_model("games", "Player").objects.filter(pk__in=in_company.values("player")).update(has_rivals=True)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0019_series_rivals_and_ratings'),
    ]

    operations = [migrations.RunPython(step) for step in (move_ratings, name_series, note_rivals)]
