"""A real Caddy on loopback, with the block that docs/hosting.md gives for several machines."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from scripts.catalogues import TOP
from tests.support.needs import missing
from tests.support.server import free_port, is_listening, wait_for

OPTIONS = "{\n admin off\n auto_https off\n default_bind 127.0.0.1\n}\n"


@contextmanager
def caddy(folder, *ports):
    """Serves plain HTTP, with requests spread over the ports. Gives its port and its log."""
    program = shutil.which("caddy") or missing("Caddy")
    hosting = (TOP / "docs/hosting.md").read_text(encoding="utf-8")
    site = re.search("```caddyfile\n(.*?)```", hosting, re.DOTALL)[1]
    site = site.replace("mines.example.org", f"http://127.0.0.1:{(port := free_port())}")
    servers = " ".join(f"127.0.0.1:{it}" for it in ports)
    site, replaced = re.subn("reverse_proxy .* {", f"reverse_proxy {servers} {{", site)
    assert replaced == 1
    (folder / "Caddyfile").write_text(OPTIONS + site)
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
    with (
        (log := folder / "caddy.log").open("w") as output,
        subprocess.Popen([program, "run"], cwd=folder, env=os.environ | homes, stderr=output) as it,
    ):
        try:
            wait_for(lambda: it.poll() is not None or is_listening(port))
            assert it.poll() is None, log.read_text()
            yield port, log
        finally:
            it.kill()
