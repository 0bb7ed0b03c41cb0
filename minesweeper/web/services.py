"""What an app keeps for its whole life, and views reach for."""

from dataclasses import dataclass

from flask import current_app, request

from minesweeper.play.cleanup import Sweeper
from minesweeper.store import Database
from minesweeper.web.guards.limits import Limits


@dataclass(frozen=True)
class Services:
    db: Database
    limits: Limits
    sweeper: Sweeper


def services() -> Services:
    found: Services = current_app.extensions["minesweeper"]
    return found


def database() -> Database:
    return services().db


def from_htmx() -> bool:
    return "HTTP_HX_REQUEST" in request.environ
