"""A real nginx on loopback, with the block that docs/hosting.md gives."""

import re
import shutil
import subprocess
from contextlib import contextmanager

from scripts.catalogues import TOP
from tests.support.needs import missing
from tests.support.server import free_port, is_listening, wait_for

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  upstream game {{ {servers} }}
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    {location}
  }}
}}"""
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem "
    "-out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
)


@contextmanager
def nginx(folder, *ports):
    """Serves TLS, with the game under /minesweeper/ and requests spread over the ports."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program or not shutil.which("openssl"):
        missing("nginx and openssl")
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    hosting = (TOP / "docs/hosting.md").read_text(encoding="utf-8")
    location = re.search("```nginx\n(.*?)```", hosting, re.DOTALL)[1]
    (folder / "nginx.conf").write_text(
        CONFIGURATION.format(
            port=(port := free_port()),
            servers=" ".join(f"server 127.0.0.1:{it} max_fails=0;" for it in ports),
            location=location.replace("127.0.0.1:8000", "game"),
        )
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            wait_for(lambda: process.poll() is not None or is_listening(port))
            yield port
        finally:
            process.terminate()
