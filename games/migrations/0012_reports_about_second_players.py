from django.db import migrations, models


def mark_second_players(apps, schema_editor):
    """By the name that was reported: it stands at a later seat of the device, and at none of its holder's own."""
    Report, Seat = apps.get_model("games", "Report"), apps.get_model("games", "Seat")
    for report in Report.objects.filter(deck_key="", player__isnull=False).exclude(code="").select_related("player"):
        seats = Seat.objects.filter(player=report.player)
        # Release 1.0 marked no seat as shared, so there the first is the holder's.
        own = seats.filter(shared=False).order_by().values("match").annotate(first=models.Min("pk")).values("first")
        named = seats.filter(name=report.name)
        if report.name != report.player.name and named.exists() and not named.filter(pk__in=own).exists():
            Report.objects.filter(pk=report.pk).update(shared=True)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0011_profiles_on_request'),
    ]

    operations = [
        migrations.AddField(
            model_name='report',
            name='shared',
            field=models.BooleanField(db_default=False, default=False, help_text="About somebody else on the same device."),
        ),
        migrations.RunPython(mark_second_players, migrations.RunPython.noop),
    ]
