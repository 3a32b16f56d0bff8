from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0020_fill_series_rivals_and_ratings'),
    ]

    operations = [
        migrations.RemoveIndex(model_name='player', name='player_by_rating'),
        migrations.RemoveField(model_name='player', name='rated_matches'),
        migrations.RemoveField(model_name='player', name='rating_mu'),
        migrations.RemoveField(model_name='player', name='rating_sigma'),
    ]
