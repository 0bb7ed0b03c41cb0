"""The flags that stand for settings."""

import argparse
from dataclasses import fields

from minesweeper.config import Config, flag_name, variable_name


def add_settings(parser: argparse.ArgumentParser, *names: str) -> None:
    """Add the named settings, or all of them."""
    for setting in fields(Config):
        if names and setting.name not in names:
            continue
        flag, variable = flag_name(setting.name), variable_name(setting.name)
        text = setting.metadata["help"]
        # With no default here, a flag before the command is not wiped by the command's own.
        if setting.type is bool:
            text = f"{text} ({variable})"
            parser.add_argument(
                flag, action="store_const", const="1", default=argparse.SUPPRESS, help=text
            )
        else:
            text = f"{text} ({variable}; default: {setting.default})".replace("%", "%%")
            parser.add_argument(flag, default=argparse.SUPPRESS, help=text)


def read_settings(args: argparse.Namespace) -> Config:
    return Config.load(**{it.name: getattr(args, it.name, None) for it in fields(Config)})
