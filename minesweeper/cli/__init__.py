"""The `minesweeper` command. Each command is a module, whose `run` returns the exit status."""

import os
import sys
from collections.abc import Sequence

import click

from minesweeper.cli import (
    autoplay,
    backup,
    copy,
    generate,
    players,
    review,
    serve,
    solve,
    stats,
    unrank,
)
from minesweeper.cli.settings import setting_options
from minesweeper.config import ConfigError
from minesweeper.rules.size import BoardError
from minesweeper.store import StoreError

__all__ = ["main"]


@click.group(
    commands=[
        it.run
        for it in (serve, generate, solve, review, autoplay, backup, copy, stats, players, unrank)
    ],
    params=setting_options(),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="minesweeper-htmx", message="%(version)s")
@click.pass_context
def _minesweeper(ctx: click.Context) -> int:
    """Minesweeper in the browser. With no command, it serves."""
    return 0 if ctx.invoked_subcommand else int(ctx.invoke(serve.run))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its status. Help and malformed arguments raise `SystemExit`."""
    args = list(sys.argv[1:] if argv is None else argv)
    try:
        # Click's own `main` would turn Ctrl+C into status 1.
        with _minesweeper.make_context("minesweeper", args) as ctx:
            status: int = _minesweeper.invoke(ctx)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.UsageError as error:
        error.show()
        sys.exit(error.exit_code)
    except (BoardError, ConfigError, StoreError) as error:
        print(f"minesweeper: {error}", file=sys.stderr)
        return 1 if isinstance(error, StoreError) else 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
