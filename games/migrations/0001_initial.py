import django.db.models.deletion
import django.utils.timezone
import games.models.codes
import games.models.player
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.CreateModel(
            name='Process',
            fields=[
                ('token', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('seen_at', models.DateTimeField()),
                ('capacity', models.PositiveIntegerField()),
                ('people', models.PositiveIntegerField()),
            ],
            options={
                'verbose_name_plural': 'processes',
            },
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('is_superuser', models.BooleanField(default=False, help_text='Designates that this user has all permissions without explicitly assigning them.', verbose_name='superuser status')),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name='email address')),
                ('is_staff', models.BooleanField(default=False, help_text='Designates whether the user can log into this admin site.', verbose_name='staff status')),
                ('is_active', models.BooleanField(default=True, help_text='Designates whether this user should be treated as active. Unselect this instead of deleting accounts.', verbose_name='active')),
                ('date_joined', models.DateTimeField(default=django.utils.timezone.now, verbose_name='date joined')),
                ('username', models.CharField(max_length=150, unique=True, validators=[games.models.player.validate_username], verbose_name='username')),
                ('name', models.CharField(max_length=24, verbose_name='name')),
                ('is_guest', models.BooleanField(default=False)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now, help_text='When they last took a seat, to within a day.')),
                ('recovery_hash', models.CharField(blank=True, editable=False, max_length=64)),
                ('banned_until', models.DateTimeField(blank=True, db_index=True, null=True)),
                ('ban_reason', models.CharField(blank=True, max_length=200)),
                ('rating_mu', models.FloatField(default=25.0, editable=False)),
                ('rating_sigma', models.FloatField(default=8.333333333333334, editable=False)),
                ('rated_matches', models.PositiveIntegerField(default=0, editable=False)),
                ('on_leaderboard', models.BooleanField(default=True, help_text='Also whether others can open their profile.')),
                ('groups', models.ManyToManyField(blank=True, help_text='The groups this user belongs to. A user will get all permissions granted to each of their groups.', related_name='user_set', related_query_name='user', to='auth.group', verbose_name='groups')),
                ('user_permissions', models.ManyToManyField(blank=True, help_text='Specific permissions for this user.', related_name='user_set', related_query_name='user', to='auth.permission', verbose_name='user permissions')),
            ],
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(default=games.models.codes.new_code, editable=False, max_length=8, unique=True)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('playing', 'Playing'), ('paused', 'Paused'), ('ended', 'Ended')], default='waiting', max_length=8)),
                ('visibility', models.CharField(choices=[('public', 'Public'), ('link', 'Anyone with the link'), ('private', 'Private')], default='link', max_length=8)),
                ('origin', models.CharField(choices=[('played', 'Played here'), ('simulated', 'Simulated'), ('imported', 'Imported')], default='played', max_length=10)),
                ('hidden', models.BooleanField(default=False, help_text='Only staff can open a hidden match.')),
                ('mode', models.CharField(choices=[('call', 'Call'), ('slap', 'Slap')], default='call', max_length=4)),
                ('tie_ms', models.PositiveSmallIntegerField(default=20)),
                ('pace_ms', models.PositiveSmallIntegerField(default=1000)),
                ('flip_timeout_ms', models.PositiveIntegerField(default=5000)),
                ('time_limit_s', models.PositiveSmallIntegerField(default=0)),
                ('ranks', models.PositiveSmallIntegerField(default=13)),
                ('comeback', models.BooleanField(default=False)),
                ('even', models.BooleanField(default=False)),
                ('size', models.PositiveSmallIntegerField(default=4, verbose_name='seats')),
                ('locked', models.BooleanField(default=False)),
                ('watchers', models.PositiveIntegerField(default=0)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now, help_text='When somebody was last in its waiting room.')),
                ('revision', models.PositiveIntegerField(default=0, help_text='Counts changes to the room, to show up a lost notice.')),
                ('paused_at', models.DateTimeField(blank=True, null=True)),
                ('stop_reason', models.CharField(blank=True, max_length=10)),
                ('host_token', models.CharField(blank=True, max_length=32)),
                ('lease_until', models.DateTimeField(blank=True, null=True)),
                ('last_seq', models.PositiveIntegerField(default=0, verbose_name='events')),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('started_at', models.DateTimeField(blank=True, null=True)),
                ('ended_at', models.DateTimeField(blank=True, null=True)),
                ('end_reason', models.CharField(blank=True, max_length=10)),
                ('duration_ms', models.PositiveIntegerField(default=0)),
                ('rated', models.BooleanField(default=False)),
                ('creator', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='created_matches', to=settings.AUTH_USER_MODEL)),
                ('paused_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('rematch', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='previous', to='games.match')),
                ('removed', models.ManyToManyField(blank=True, related_name='removed_from', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name_plural': 'matches',
            },
        ),
        migrations.CreateModel(
            name='Flag',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('open', 'Open'), ('handled', 'Handled'), ('dismissed', 'Dismissed')], default='open', max_length=10)),
                ('times', models.PositiveIntegerField(default=1)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed_at', models.DateTimeField(blank=True, null=True)),
                ('kind', models.CharField(choices=[('quick', 'Inhumanly quick'), ('even', 'Inhumanly even'), ('raised', 'Claims usually raised')], max_length=10)),
                ('summary', models.CharField(max_length=200)),
                ('calls', models.JSONField(default=list, help_text='The `called` events behind the summary.')),
                ('closed_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='flags', to=settings.AUTH_USER_MODEL)),
                ('match', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='games.match')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveIntegerField()),
                ('type', models.CharField(max_length=10)),
                ('json', models.TextField(help_text='The event as the log has it, face-down cards included.')),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='events', to='games.match')),
            ],
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('open', 'Open'), ('handled', 'Handled'), ('dismissed', 'Dismissed')], default='open', max_length=10)),
                ('times', models.PositiveIntegerField(default=1)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed_at', models.DateTimeField(blank=True, null=True)),
                ('reason', models.CharField(choices=[('name', 'A rude or unkind name'), ('cheating', 'Cheating'), ('spoiling', 'Spoiling the game on purpose'), ('other', 'Something else that feels wrong')], max_length=10)),
                ('code', models.CharField(max_length=8)),
                ('name', models.CharField(blank=True, help_text='At the table. Empty for a whole match.', max_length=24)),
                ('closed_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('match', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='games.match')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reports', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=24)),
                ('bot_level', models.CharField(blank=True, choices=[('gentle', 'Gentle'), ('steady', 'Steady'), ('quick', 'Quick'), ('lightning', 'Lightning')], max_length=10)),
                ('handicap_ms', models.PositiveSmallIntegerField(default=0)),
                ('held', models.BooleanField(default=False, help_text='Kept for a player of the previous match.')),
                ('left', models.BooleanField(default=False)),
                ('earlier_wins', models.PositiveIntegerField(default=0, help_text='In this series of rematches.')),
                ('place', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('cards', models.PositiveSmallIntegerField(default=0)),
                ('races_won', models.PositiveIntegerField(default=0)),
                ('mistakes', models.PositiveIntegerField(default=0)),
                ('best_ms', models.PositiveIntegerField(blank=True, null=True)),
                ('typical_ms', models.PositiveIntegerField(blank=True, null=True)),
                ('rating_change', models.SmallIntegerField(blank=True, help_text='Empty if the seat was not rated.', null=True)),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='games.match')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(condition=models.Q(('rated_matches__gt', 0)), fields=['-rating_mu', 'id'], name='player_by_rating'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(fields=['status', 'visibility', '-ended_at'], name='match_by_status'),
        ),
        migrations.AddIndex(
            model_name='flag',
            index=models.Index(fields=['status', 'id'], name='flag_by_status'),
        ),
        migrations.AddConstraint(
            model_name='flag',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'open')), fields=('player', 'kind'), name='one_open_flag'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.UniqueConstraint(fields=('match', 'seq'), name='one_event_a_seq'),
        ),
        migrations.AddIndex(
            model_name='report',
            index=models.Index(fields=['status', 'id'], name='report_by_status'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('match', 'number'), name='one_occupant_a_seat'),
        ),
    ]
