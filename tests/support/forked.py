"""A server that costs a tenth as much to start, for tests that kill and restart it.

It is forked from a process that has done the imports, and starts its worker processes only once it
has a job for them. All else is the real command. A test of starting or of a clean stop needs a
`Server`.
"""

import gc
import multiprocessing
import os
import sys

from minesweeper.cli import main
from minesweeper.runtime.workers import Workers
from tests.support import templates
from tests.support.server import Server

POSSIBLE = sys.platform == "linux"
LATE_IMPORTS = ["psycopg", "sqlalchemy.dialects.sqlite", "uvloop"]


class ForkedServer(Server):
    def __init__(self, *arguments, compiled_templates, **options):
        self._compiled_templates = compiled_templates
        super().__init__(*arguments, **options)

    def _start(self, command, environment):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, *LATE_IMPORTS])
        arguments = command[command.index("minesweeper") + 1 :]
        given = arguments, environment, self._output, self._compiled_templates
        return _Child(context.Process(target=_run, args=given))


class _Child:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, process):
        process.start()
        self._process, self.pid, self.kill = process, process.pid, process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


def _run(arguments, environment, output, compiled_templates):
    gc.freeze()
    os.environ.clear()
    os.environ.update(environment)
    with output.open("a") as file:
        for stream in 1, 2:
            os.dup2(file.fileno(), stream)
    templates.share(compiled_templates)
    Workers.warm_up = lambda *_: None
    sys.exit(main(arguments))
