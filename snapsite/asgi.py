import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "snapsite.settings")
# This sets Django up, which the imports below need.
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.live.supervisor import Supervised  # noqa: E402
from games.routing import sockets  # noqa: E402
from snapsite.forwarding import behind_proxies  # noqa: E402
from snapsite.queueing import Queueing  # noqa: E402
from snapsite.static_files import with_static_files  # noqa: E402

http = with_static_files(Queueing(pages))
application = Supervised(behind_proxies(ProtocolTypeRouter({"http": http, "websocket": sockets})))
