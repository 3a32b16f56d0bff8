from django.db import migrations, models

import games.models.stored_options


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0015_drop_deck_copies'),
    ]

    operations = [
        migrations.AddField(
            model_name='classroom',
            name='game',
            field=models.CharField(choices=games.models.stored_options.game_choices, default='piles', max_length=10),
        ),
        migrations.AddField(
            model_name='classroom',
            name='stored_options',
            field=models.JSONField(default=dict, help_text="The fields of its game's options, but for the deck."),
        ),
        migrations.AddField(
            model_name='match',
            name='stored_options',
            field=models.JSONField(default=dict, help_text="The fields of its game's options, but for the deck."),
        ),
        migrations.AddField(
            model_name='seat',
            name='stored_result',
            field=models.JSONField(default=dict, help_text="The other fields of its game's result."),
        ),
    ]
