from typing import Any

from django.apps import AppConfig, apps
from django.contrib.admin.apps import SimpleAdminConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    default = True
    name = "games"
    verbose_name = "Snap"

    def ready(self) -> None:
        # The project's one signal: rights exist only after `migrate`, so no migration can hand them out.
        post_migrate.connect(_set_up_moderators, sender=self)


class ModerationConfig(SimpleAdminConfig):
    default = False
    default_site = "games.admin.site.ModerationSite"


def _set_up_moderators(**_: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.db import connection

    from games.services.moderation import sanctions

    # After a migration of only some apps, there may be nowhere to put it yet.
    if {"auth_group_permissions", "django_content_type"} <= set(connection.introspection.table_names()):
        # Django's own handler makes each app's rights after this one has run.
        for label in ("games", "admin"):
            create_permissions(apps.get_app_config(label), verbosity=0)
        sanctions.set_up_moderators()
