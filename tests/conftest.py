import gc
import os
import re
import signal
import uuid
from concurrent.futures import Future
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from minesweeper.config import Config
from minesweeper.runtime import pools, workers
from minesweeper.solver import Glance
from minesweeper.store import tables
from minesweeper.web import create_app
from minesweeper.web.services import Services
from tests.support import forked, summary, templates
from tests.support.fake_time import FakeTime
from tests.support.needs import THOROUGH, missing
from tests.support.postgres import Cluster, find_binaries
from tests.support.server import Server, wait_for
from tests.support.visitor import Visitor

# Seeded and untimed, so that a run depends on neither luck nor load.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# On a busy machine a job may be slow, and its request must still wait for it.
workers.PATIENCE_SECONDS = 120


def pytest_configure(config):
    config.pluginmanager.register(summary)
    # Under nohup or in the background these are ignored, and a test's server would inherit that.
    # A handler that does nothing is not inherited.
    for number in signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def pytest_collection_finish():
    # Parsed pages set the collector off, and it would walk every imported module each time.
    gc.freeze()
    gc.set_threshold(20_000)


NEEDS_PROGRAMS = re.compile(r"tests/(browser/|hosting/|formats/test_tatham)")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # These all go to the first worker, so that no other waits for their programs.
    items.sort(key=lambda it: not NEEDS_PROGRAMS.match(it.nodeid))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    is_on_postgresql = "postgresql" in item.name.partition("[")[2]
    if is_on_postgresql and item.get_closest_marker("sqlite_suffices") and not THOROUGH:
        pytest.skip("SQLite suffices, so only a thorough run repeats it on PostgreSQL")
    # .ci/run starts the tests while it is still installing browsers and servers.
    installing = os.environ.get("MINESWEEPER_INSTALLING")
    if installing and NEEDS_PROGRAMS.match(item.nodeid):
        wait_for(lambda: not Path(installing).exists(), seconds=3600)


@pytest.fixture(scope="session")
def cluster():
    if not find_binaries():
        missing("PostgreSQL's server binaries")
    with Cluster() as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_location(request, tmp_path_factory):
    """Makes empty databases. Whatever uses it runs on both kinds."""
    if request.param == "sqlite":
        return lambda: str(tmp_path_factory.mktemp("db") / "games.db")
    cluster = request.getfixturevalue("cluster")
    return lambda: cluster.create_database(f"test_{uuid.uuid4().hex}")


@pytest.fixture(scope="session")
def shared_app(new_location):
    app = create_app(Config(database=new_location()))
    app.testing = True
    yield app
    app.extensions["minesweeper"].db.close()


@pytest.fixture
def app(shared_app):
    """Emptied for each test, which is much quicker than making another."""
    db = shared_app.extensions["minesweeper"].db
    with db.write(durable=False) as tx:
        for table in reversed(tables.metadata.sorted_tables):
            if table is not tables.secrets:
                tx.execute(table.delete())
    shared_app.extensions["minesweeper"] = kept = Services(db, Config(database="unused"))
    yield shared_app
    kept.merges_and_deletions.close()
    kept.notifications.close()
    kept.feeds.close()
    kept.referee.close()


@pytest.fixture
def db(app):
    return app.extensions["minesweeper"].db


@pytest.fixture
def player(app):
    return Visitor(app)


@pytest.fixture
def stranger(app):
    visitor = Visitor(app)
    visitor.get("/")
    return visitor


@pytest.fixture
def no_shortcuts(monkeypatch):
    """No position is easy enough to be solved in place."""
    for name in "odds", "hint":
        monkeypatch.setattr(Glance, name, lambda _: None)


@pytest.fixture
def jobs_done(monkeypatch, no_shortcuts):
    """The names of the functions that workers are given. They run here, where a patch reaches."""
    names = []

    def submit(_pool, call):
        names.append(call.func.__name__)
        done = Future()
        done.set_result(pools._timed(call))
        return done

    monkeypatch.setattr(pools.Pool, "submit", submit)
    return names


@pytest.fixture
def time(monkeypatch):
    return FakeTime(monkeypatch.setattr)


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    templates.share(folder := tmp_path_factory.mktemp("templates"))
    return folder


@pytest.fixture(scope="session")
def new_server(compiled_templates):
    """Starts a server process. It is forked, unless it is to be `whole` or has its own command."""

    def start(*arguments, whole=THOROUGH, **options):
        if whole or "command" in options or not forked.POSSIBLE:
            return Server(*arguments, **options)
        return forked.ForkedServer(*arguments, compiled_templates=compiled_templates, **options)

    return start


@pytest.fixture
def serve(new_server, tmp_path):
    """Starts server processes, and ends them after the test."""
    started = []

    def start(database=None, *flags, **options):
        started.append(new_server(database or tmp_path / "games.db", *flags, **options))
        return started[-1]

    yield start
    for server in started:
        server.kill()
