from django.db import migrations, models
from django.utils import timezone


def close_unlisted_profiles(apps, schema_editor):
    """Nobody was asked. Whoever can be seen on the leaderboard at this moment stays, and nobody else will appear."""
    public = apps.get_model("games", "Player").objects.filter(on_leaderboard=True)
    if apps.get_model("games", "SiteSettings").objects.filter(strangers=False).exists():
        public.update(on_leaderboard=False)
    unlisted = models.Q(is_guest=True) | models.Q(is_active=False) | models.Q(rated_matches=0)
    public.filter(unlisted | models.Q(banned_until__gt=timezone.now())).update(on_leaderboard=False)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0010_process_leases'),
    ]

    operations = [
        migrations.AlterField(
            model_name='player',
            name='on_leaderboard',
            field=models.BooleanField(default=False, help_text='Only if they asked. It opens their profile too.'),
        ),
        migrations.RunPython(close_unlisted_profiles, migrations.RunPython.noop),
    ]
