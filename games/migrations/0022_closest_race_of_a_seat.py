from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0021_drop_players_rating_columns'),
    ]

    operations = [
        migrations.AddField(
            model_name='seat',
            name='closest_race',
            field=models.JSONField(blank=True, help_text='{} if it had none. Null until that is known.', null=True),
        ),
    ]
