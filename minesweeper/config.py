"""The server's settings. Each is declared once, with its name, type, default and help."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any
from zoneinfo import available_timezones

import click
import platformdirs


class ConfigError(ValueError):
    """A setting that cannot be used. The message is one line for the host."""


def _setting(default: object, help_text: str, kind: Any = click.STRING, allowed: str = "") -> Any:
    metadata = {"help": help_text, "type": kind, "allowed": allowed}
    if callable(default):
        return field(default_factory=default, metadata=metadata)
    return field(default=default, metadata=metadata)


def _number(default: int, help_text: str, most: int, least: int = 0) -> Any:
    allowed = f"a whole number from {least} to {most}"
    return _setting(default, help_text, click.IntRange(least, most), allowed)


def _default_database() -> str:
    with suppress(RuntimeError):
        folder = platformdirs.user_data_path("minesweeper", appauthor=False)
        if folder.is_absolute():
            return str(folder / "minesweeper.db")
    raise ConfigError("There is no home folder to keep the games in. Give a path with --database.")


def _zone(name: str) -> str:
    for known in available_timezones():
        if known.lower() == name.lower():
            return known
    raise click.BadParameter(name)


@dataclass(frozen=True)
class Config:
    """The settings that the server runs with."""

    host: str = _setting("127.0.0.1", "Address to listen on; 0.0.0.0 serves your network.")
    port: int = _number(8000, "Port to listen on; 0 picks a free one.", most=65535)
    database: str = _setting(_default_database, "SQLite file or postgresql:// URL.")
    no_browser: bool = _setting(False, "Do not open a browser.", click.BOOL, "1 or 0")
    proxies: int = _number(
        0, "Reverse proxies in front, whose X-Forwarded headers are believed.", most=9
    )
    time_zone: str = _setting(
        "UTC", "Where the daily changes at midnight.", _zone, "a time zone such as Europe/Berlin"
    )
    workers: int = _number(1, "Server processes; one for each core serves the most.", 64, least=1)

    @classmethod
    def load(cls, **flags: str | None) -> "Config":
        """Read each setting from its flag, else from the environment, else use its default.

        Raise `ConfigError` for a value that is not allowed.
        """
        values = {}
        for setting in fields(cls):
            source, text = flag_name(setting.name), flags.get(setting.name)
            if text is None:
                source = variable_name(setting.name)
                text = os.environ.get(source)
            if text is None or not text.strip():
                continue
            try:
                values[setting.name] = setting.metadata["type"](text.strip())
            except click.BadParameter:
                allowed = setting.metadata["allowed"]
                raise ConfigError(f"{source} must be {allowed}, not {text!r}.") from None
        return cls(**values)


def flag_name(setting: str) -> str:
    """Return a setting's command-line flag, such as --time-zone for time_zone."""
    return "--" + setting.replace("_", "-")


def variable_name(setting: str) -> str:
    """Return a setting's environment variable, such as MINESWEEPER_PORT for port."""
    return "MINESWEEPER_" + setting.upper()
