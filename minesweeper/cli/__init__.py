"""The `minesweeper` command. Each module has `add_arguments` and `run`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from minesweeper.cli import autoplay, backup, generate, serve, solve, unrank
from minesweeper.config import ConfigError
from minesweeper.rules.size import BoardError
from minesweeper.store import StoreError

__all__ = ["main"]

COMMANDS = serve, generate, solve, autoplay, backup, unrank


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minesweeper", description="Minesweeper in the browser. With no command, it serves."
    )
    parser.add_argument("--version", action="version", version=version("minesweeper-htmx"))
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
