"""The nginx configuration of deploy/, with only its names, ports and certificate changed."""

import ssl
import subprocess

from tests.support.programs import Program, accepts, free_port, program
from tests.support.servers import ROOT
from tests.support.waiting import until


class Nginx(Program):
    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        command = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
        command += ["-addext", "subjectAltName=DNS:localhost", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def in_front_of(self, first, second, **changes):
        site = (ROOT / "deploy/nginx.conf").read_text()
        for example, ours in {
            "/etc/letsencrypt/live/snap.example.org": str(self.folder),
            "snap.example.org": "localhost",
            "127.0.0.1:8001": f"127.0.0.1:{first.port}",
            "127.0.0.1:8002": f"127.0.0.1:{second.port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            **changes,
        }.items():
            assert example in site
            site = site.replace(example, ours)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        top = "daemon off; master_process off; pid nginx.pid; error_log error.log; events { worker_connections 8192; }"
        whole = f"{top} http {{ access_log access.log; {scratch}\n{site} }}"
        (self.folder / "nginx.conf").write_text(whole)
        return self

    def start(self):
        self.process = subprocess.Popen([program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"])
        until(lambda: accepts(self.port), "nginx")
