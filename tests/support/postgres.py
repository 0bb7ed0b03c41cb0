"""A throw-away PostgreSQL cluster on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import psutil
import psycopg

from tests.support.server import free_port, is_listening, wait_for

PASSWORD = "not-for-the-log"


def find_binaries():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


class Cluster:
    def __init__(self, durable=False):
        self._durable = durable
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="minesweeper-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self._run(
            "initdb", "--auth=trust", "--username=tests", "--encoding=UTF8", "--no-locale", "-N"
        )
        self.start()
        return self

    def __exit__(self, *_):
        if (self._folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = (
            f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync={self._durable}"
        )
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        """Like a crash: the next start must recover."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """Its processes stand still, while the kernel goes on accepting connections for it."""
        main = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        main.suspend()
        processes = [main, *main.children()]
        try:
            for process in processes:
                process.suspend()
            yield
        finally:
            for process in processes:
                process.resume()

    @contextmanager
    def pooler(self, program, mode):
        """PgBouncer with its defaults. Gives its port."""
        port, settings = free_port(), self._folder / "pgbouncer.ini"
        (self._folder / "users.txt").write_text('"tests" ""')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = users.txt\npool_mode = {mode}\n"
        )
        command = [program, "--quiet", settings]
        with subprocess.Popen(command, cwd=self._folder, user=self._user) as process:
            try:
                wait_for(lambda: process.poll() is not None or is_listening(port))
                yield port
            finally:
                process.kill()

    def create_database(self, name):
        server = f"postgresql://tests:{PASSWORD}@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def create_owned_database(self, name, password):
        """As a host has it: owned by an ordinary role of that name, who must give the password."""
        rules = self._folder / "data/pg_hba.conf"
        rules.write_text(f"host all {name} 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        with psycopg.connect(self.create_database(name), autocommit=True) as connection:
            connection.execute("SELECT pg_reload_conf()")
            connection.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{password}'")
            connection.execute(f"ALTER DATABASE {name} OWNER TO {name}")
        return f"postgresql://{name}:{quote(password, safe='')}@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [find_binaries() / program, "-D", "data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )
