"""Every setting of the server, once: its name, default and help."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

import platformdirs


class ConfigError(ValueError):
    """A setting that cannot be used. The message is one line for the host."""


def _whole_number(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and int(text) <= most):
            raise ValueError(f"a whole number from 0 to {most}")
        return int(text)

    return parse


def _switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError("1 or 0")
    return text.lower() in ("1", "true", "yes", "on")


def _setting(default: object, parse: Callable[[str], object], help_text: str) -> Any:
    return field(default=default, metadata={"parse": parse, "help": help_text})


@dataclass(frozen=True)
class Config:
    host: str = _setting("127.0.0.1", str, "address to listen on; 0.0.0.0 serves your network")
    port: int = _setting(8000, _whole_number(65535), "port to listen on; 0 picks a free one")
    database: str = _setting(
        str(platformdirs.user_data_path("minesweeper", appauthor=False) / "minesweeper.db"),
        str,
        "SQLite file or postgresql:// URL",
    )
    no_browser: bool = _setting(False, _switch, "do not open a browser")
    proxies: int = _setting(
        0, _whole_number(9), "reverse proxies in front, whose X-Forwarded headers are believed"
    )

    @classmethod
    def load(cls, **flags: str | None) -> "Config":
        """Take each setting from its flag, else from the environment, else its default."""
        values = {}
        for setting in fields(cls):
            source, text = flag_name(setting.name), flags.get(setting.name)
            if text is None:
                source = variable_name(setting.name)
                text = os.environ.get(source)
            if text is None or not text.strip():
                continue
            try:
                values[setting.name] = setting.metadata["parse"](text.strip())
            except ValueError as error:
                raise ConfigError(f"{source} must be {error}, not {text!r}.") from None
        return cls(**values)


def flag_name(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def variable_name(setting: str) -> str:
    return "MINESWEEPER_" + setting.upper()
