import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.stored_options

DROPPED = {
    'classroom': 'pace_ms pairs',
    'match': 'comeback even flip_timeout_ms lease_until mode pace_ms pairs ranks run tie_ms time_limit_s',
    'seat': 'answers cards pairs_found slips stars',
}


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0017_fill_json_and_clear_orphans'),
    ]

    operations = [
        migrations.RemoveIndex(model_name='match', name='match_by_lease'),
        *(migrations.RemoveField(model, name) for model, names in DROPPED.items() for name in names.split()),
        migrations.AlterField(
            model_name='classroom',
            name='deck_key',
            field=models.CharField(blank=True, default='', max_length=64, verbose_name='deck'),
        ),
        migrations.AlterField(
            model_name='classroom',
            name='owner',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='classes', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name='homemadedeck',
            name='maker',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decks', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name='match',
            name='classroom',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='games.classroom'),
        ),
        migrations.AlterField(
            model_name='match',
            name='deck_key',
            field=models.CharField(blank=True, default='', max_length=64, verbose_name='deck'),
        ),
        migrations.AlterField(
            model_name='match',
            name='first_attempt',
            field=models.BooleanField(default=False, help_text="Its player's, at that day's run."),
        ),
        migrations.AlterField(
            model_name='match',
            name='game',
            field=models.CharField(choices=games.models.stored_options.game_choices, default='piles', max_length=10),
        ),
        migrations.AlterField(
            model_name='match',
            name='opened_with',
            field=models.CharField(blank=True, default='', help_text='Tells a repeat of the request that opened it.', max_length=32),
        ),
        migrations.AlterField(
            model_name='match',
            name='owner',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='owned_matches', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(model_name='match', name='owner_left', field=models.BooleanField(default=False)),
        migrations.AlterField(
            model_name='match',
            name='raced',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='races', to='games.match'),
        ),
        migrations.AlterField(
            model_name='match',
            name='self_starting',
            field=models.BooleanField(default=False, help_text='Opened by looking for players.'),
        ),
        migrations.AlterField(
            model_name='match',
            name='unplayed',
            field=models.BooleanField(default=False, help_text='No person played in it, so it is never listed, and is pruned.'),
        ),
        migrations.AlterField(
            model_name='member',
            name='player',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='memberships', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name='player',
            name='animal',
            field=models.CharField(blank=True, choices=[('cat', 'Cat'), ('elephant', 'Elephant'), ('pig', 'Pig'), ('dino', 'Dinosaur'), ('lion', 'Lion'), ('octopus', 'Octopus'), ('panda', 'Panda'), ('crab', 'Crab'), ('dog', 'Dog'), ('unicorn', 'Unicorn'), ('monkey', 'Monkey'), ('penguin', 'Penguin')], default='', help_text='Empty until they choose.', max_length=10),
        ),
        migrations.AlterField(
            model_name='process',
            name='lease_until',
            field=models.DateTimeField(help_text='After this, its matches are free to take.'),
        ),
        migrations.AlterField(
            model_name='report',
            name='deck_key',
            field=models.CharField(blank=True, default='', max_length=16),
        ),
        migrations.AlterField(
            model_name='report',
            name='shared',
            field=models.BooleanField(default=False, help_text='About somebody else on the same device.'),
        ),
        migrations.AlterField(
            model_name='seat',
            name='animal',
            field=models.CharField(blank=True, choices=[('cat', 'Cat'), ('elephant', 'Elephant'), ('pig', 'Pig'), ('dino', 'Dinosaur'), ('lion', 'Lion'), ('octopus', 'Octopus'), ('panda', 'Panda'), ('crab', 'Crab'), ('dog', 'Dog'), ('unicorn', 'Unicorn'), ('monkey', 'Monkey'), ('penguin', 'Penguin')], default='', max_length=10),
        ),
        migrations.AlterField(
            model_name='seat',
            name='ghost_of',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='ghosts', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name='seat',
            name='member',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to='games.member'),
        ),
        migrations.AlterField(model_name='seat', name='pauses', field=models.PositiveSmallIntegerField(default=0)),
        migrations.AlterField(
            model_name='seat',
            name='shared',
            field=models.BooleanField(default=False, help_text="Somebody else's, on the player's device."),
        ),
    ]
