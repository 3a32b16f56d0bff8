import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "snapsite.settings")
# The imports below need it.
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.live.routing import Supervised, sockets  # noqa: E402
from snapsite.forwarding import behind_proxies  # noqa: E402
from snapsite.logs import guard_access_log  # noqa: E402
from snapsite.pages import Pages  # noqa: E402
from snapsite.static_files import with_static_files  # noqa: E402

guard_access_log()

http = with_static_files(Pages())
application = Supervised(behind_proxies(ProtocolTypeRouter({"http": http, "websocket": sockets})))
