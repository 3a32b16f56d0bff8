import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.stored_options


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0018_constraints_and_fewer_columns'),
    ]

    operations = [
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(choices=games.models.stored_options.game_choices, max_length=10)),
                ('mu', models.FloatField(default=25.0)),
                ('sigma', models.FloatField(default=8.333333333333334)),
                ('matches', models.PositiveIntegerField(default=0)),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='ratings', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['game', '-mu', 'player'], name='rating_by_game')],
                'constraints': [models.UniqueConstraint(fields=('player', 'game'), name='one_rating_a_game')],
            },
        ),
        migrations.AddField(
            model_name='match',
            name='series',
            field=models.BigIntegerField(blank=True, help_text="Its first match's id, once there is a rematch.", null=True),
        ),
        migrations.AddField(
            model_name='player',
            name='has_rivals',
            field=models.BooleanField(default=False, editable=False, help_text='Only then do their pages look for a kept seat.'),
        ),
        migrations.AddField(
            model_name='player',
            name='turned_down',
            field=models.ManyToManyField(blank=True, editable=False, related_name='turned_down_by', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='seat',
            name='rating_after',
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name='seat',
            name='held',
            field=models.BooleanField(default=False, help_text='Kept for somebody who has yet to come.'),
        ),
        migrations.AlterModelOptions(name='player', options={'verbose_name': 'player'}),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('series__isnull', False)), fields=['series'], name='match_by_series'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('held', True)), fields=['player'], name='seat_kept_for'),
        ),
    ]
