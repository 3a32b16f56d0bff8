import json

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def make_creators_owners(apps, schema_editor):
    apps.get_model("games", "Match").objects.exclude(creator=None).update(owner=models.F("creator"))


def clear_false_leavers(apps, schema_editor):
    """Somebody who went away when they were already out was marked as having left early. The log knows better."""
    Event, Seat = apps.get_model("games", "Event"), apps.get_model("games", "Seat")
    for seat in Seat.objects.filter(left=True, match__status="ended"):
        leavings = Event.objects.filter(match=seat.match_id, type="left").values_list("json", flat=True)
        if all(json.loads(text)["seat"] != seat.number for text in leavings):
            Seat.objects.filter(pk=seat.pk).update(left=False)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='match',
            name='opened_with',
            field=models.CharField(blank=True, db_default='', default='', help_text='Tells a repeat of the request that opened it.', max_length=32),
        ),
        migrations.AddField(
            model_name='match',
            name='owner',
            field=models.ForeignKey(blank=True, db_constraint=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='owned_matches', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='match',
            name='owner_left',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='match',
            name='room_size',
            field=models.PositiveSmallIntegerField(blank=True, help_text='Its seats before the deal.', null=True),
        ),
        migrations.AddField(
            model_name='match',
            name='self_starting',
            field=models.BooleanField(db_default=False, default=False, help_text='Opened by looking for players.'),
        ),
        migrations.AddField(
            model_name='match',
            name='unplayed',
            field=models.BooleanField(db_default=False, default=False, help_text='No person played in it, so it is never listed, and is pruned.'),
        ),
        migrations.AddField(
            model_name='seat',
            name='looked_at',
            field=models.DateTimeField(blank=True, help_text='When its page last looked for other players.', null=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='pauses',
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name='seat',
            name='shared',
            field=models.BooleanField(db_default=False, default=False, help_text="Somebody else's, on the player's device."),
        ),
        migrations.RunPython(make_creators_owners, migrations.RunPython.noop),
        migrations.RunPython(clear_false_leavers, migrations.RunPython.noop),
    ]
