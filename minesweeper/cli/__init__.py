"""The `minesweeper` command. Each of its commands returns an exit status, or None for 0."""

import os
import sys
from collections import UserDict
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

import click

from minesweeper.cli.files import set_output_encoding
from minesweeper.cli.settings import setting_options
from minesweeper.config import ConfigError
from minesweeper.errors import StoreError
from minesweeper.rules.size import BoardError

__all__ = ["main"]


class _LazyCommands(UserDict[str, Any]):
    """Imports a command only when it is used, so that `solve` need not load Flask or SQLAlchemy."""

    def __getitem__(self, name: str) -> Any:
        return resolve_name(f"{__name__}.{self.data[name]}")


_COMMANDS = _LazyCommands(
    {it: f"{it}:run" for it in ("serve", "generate", "solve", "review", "autoplay")}
    | {it: f"databases:{it}" for it in ("backup", "copy", "players", "stats", "unrank")}
)


@click.group(
    commands=_COMMANDS,
    params=setting_options(),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="minesweeper-htmx", message="%(version)s")
@click.pass_context
def _minesweeper(ctx: click.Context) -> None:
    """Minesweeper in the browser. With no command, it serves."""
    if not ctx.invoked_subcommand:
        ctx.invoke(_COMMANDS["serve"])


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, by default the process's arguments, and return its exit status.

    A known error is printed, and gives 2 for a bad board or setting, or else 1. Ctrl+C gives 130.
    Help, --version and malformed arguments raise `SystemExit`.
    """
    args = list(sys.argv[1:] if argv is None else argv)
    set_output_encoding()
    try:
        # Click's own `main` would turn Ctrl+C into status 1.
        with _minesweeper.make_context("minesweeper", args) as ctx:
            status: int = _minesweeper.invoke(ctx) or 0
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.UsageError as error:
        error.show()
        sys.exit(error.exit_code)
    except (BoardError, ConfigError, StoreError, click.ClickException) as error:
        print(f"minesweeper: {error}", file=sys.stderr)
        return 2 if isinstance(error, BoardError | ConfigError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
