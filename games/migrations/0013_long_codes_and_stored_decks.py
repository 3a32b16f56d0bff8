import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.codes


def stored_deck():
    return models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to='games.storeddeck')


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0012_reports_about_second_players'),
    ]

    operations = [
        migrations.CreateModel(
            name='StoredDeck',
            fields=[
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('json', models.TextField()),
            ],
        ),
        migrations.AddField(model_name='classroom', name='stored_deck', field=stored_deck()),
        migrations.AddField(model_name='match', name='stored_deck', field=stored_deck()),
        migrations.AddField(
            model_name='member',
            name='asking',
            field=models.BooleanField(default=False, help_text="Came from a removed player's device, and waits to be let in."),
        ),
        migrations.AlterField(
            model_name='classroom',
            name='changed_at',
            field=models.DateTimeField(default=django.utils.timezone.now, help_text='When somebody last used it.'),
        ),
        migrations.AlterField(
            model_name='match',
            name='code',
            field=models.CharField(default=games.models.codes.new_long_code, editable=False, max_length=16, unique=True),
        ),
        migrations.AlterField(
            model_name='report',
            name='code',
            field=models.CharField(blank=True, help_text='Empty if it came from a profile or a deck.', max_length=16),
        ),
    ]
