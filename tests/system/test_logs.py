import sys

import httpx

from tests.support.servers import Server
from tests.support.waiting import until
from tests.web.serving.test_logs import LINKS


def test_plain_daphnes_access_log_has_no_secret(tmp_path):
    server = Server(tmp_path, PYTHONUNBUFFERED="1")
    server.command = [sys.executable, "-m", "daphne", "--port", str(server.port), "snapsite.asgi:application"]
    with server:
        for link, shown in LINKS.items():
            httpx.get(server.url + link)
            until(lambda shown=shown: f'"GET {shown}"' in server.log, shown, timeout=5)
    assert "s3cr3t" not in server.log
