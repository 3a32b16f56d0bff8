from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0014_move_decks_and_class_names'),
    ]

    operations = [
        migrations.RemoveField(model_name='classroom', name='deck_copy'),
        migrations.RemoveField(model_name='match', name='deck_copy'),
    ]
