"""The flags that stand for settings, which may come before the command or after it.

They are only collected here. `Config.load` checks them and the environment later, so a bad variable
stops only a command that reads the settings.
"""

from dataclasses import MISSING, Field, fields
from functools import partial

import click

from minesweeper.config import Config, flag_name, variable_name


def setting_options(*names: str) -> list[click.Parameter]:
    """Return click's options for the named settings, or for all of them if none is named."""
    return [_option(it) for it in fields(Config) if it.name in names or not names]


def read_settings() -> Config:
    """Return the settings from the running command's flags, the environment and the defaults."""
    return Config.load(**click.get_current_context().meta.get(__name__, {}))


def has_flag(name: str) -> bool:
    """Return whether the setting of this name was given on the command line."""
    return name in click.get_current_context().meta.get(__name__, {})


def _option(setting: Field[object]) -> click.Option:
    option = partial(click.Option, [flag_name(setting.name)], callback=_collect, expose_value=False)
    text, variable = setting.metadata["help"], variable_name(setting.name)
    if setting.type is bool:
        return option(is_flag=True, help=f"{text} [{variable}]")
    default = "in your data folder" if setting.default is MISSING else setting.default
    return option(metavar=setting.name.upper(), help=f"{text} [{variable}; default: {default}]")


def _collect(ctx: click.Context, option: click.Parameter, value: str | bool | None) -> None:
    # A command shares `meta` with its group.
    if value not in (None, False):
        ctx.meta.setdefault(__name__, {})[option.name] = str(value)
