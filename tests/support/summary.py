"""A pytest plug-in that ends a run by counting what it skipped, and what it only sampled."""

from collections import Counter

import pytest

from tests.support.needs import samples_taken


def pytest_sessionfinish(session):
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["samples_taken"] = samples_taken


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """Under xdist, the summary is written by a process that has run no test."""
    samples_taken.update(getattr(node, "workeroutput", {}).get("samples_taken", {}))


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(it.longrepr[2].removeprefix("Skipped: ") for it in skipped)
    if reasons:
        terminalreporter.section(f"{len(skipped)} skipped")
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count:4} {reason}")
    if samples_taken:
        terminalreporter.section(f"{len(samples_taken)} sampled; MINESWEEPER_THOROUGH=1 takes all")
    for place, amount in sorted(samples_taken.items()):
        terminalreporter.line(f"{place}: {amount}")
