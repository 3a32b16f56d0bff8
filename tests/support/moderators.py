"""Working in the admin, through Django's test client or at a real server."""

import re
import secrets

from tests.support.clients import Person

PASSWORD = "three silly words"


def page_of(row, view="change"):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/{view}/"


def use(client, row, tool, **fields):
    """Use a tool, and follow it to the page that says what happened."""
    return client.post(page_of(row, tool), fields, follow=True)


def new_moderator(server):
    """Returns the username."""
    username = f"mod-{secrets.token_hex(4)}"
    server.shell(
        "from games.services.moderation import sanctions\n"
        f"sanctions.appoint(Player.objects.create_user({username!r}, password={PASSWORD!r}, name='Mona'))"
    )
    return username


class Moderator(Person):
    def __init__(self, server):
        super().__init__(server.url)
        assert self.post("/admin/login/", username=new_moderator(server), password=PASSWORD).status_code == 302

    def find(self, model, text):
        """The address of the newest row that a search finds, to which a tool's name can be added."""
        return re.search(rf"/admin/games/{model}/\d+/", self.get(f"/admin/games/{model}/", params={"q": text}).text)[0]
