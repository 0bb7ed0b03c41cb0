"""`minesweeper players`: list the players, or print one's private link."""

import sys
from contextlib import closing

import click

from minesweeper.cli.settings import read_settings, setting_options
from minesweeper.config import Config
from minesweeper.play.players import linking, players
from minesweeper.runtime import clock
from minesweeper.store import Database
from minesweeper.web import network


@click.command("players", params=setting_options("database", "host", "port"))
@click.option("--link", "player_id", metavar="ID", help="Print this player's private link.")
def run(player_id: str | None) -> int:
    """List the players, or give one their history back.

    Whoever opens a player's private link gets their games, with those that the browser has.
    """
    config = read_settings()
    return _print_list(config) if player_id is None else _print_link(config, player_id)


def _print_list(config: Config) -> int:
    with closing(Database.existing(config.database, read_only=True)) as db:
        listed = players.list_all(db)
    print(f"{'ID':22}  {'Games':>7}  Last visit (UTC)  Nickname")
    for it in listed:
        visit = f"{clock.moment(it.last_visit):%Y-%m-%d %H:%M}"
        print(f"{it.id:22}  {it.games:>7}  {visit}  {it.nickname or ''}".rstrip())
    return 0


def _print_link(config: Config, player_id: str) -> int:
    with closing(Database.existing(config.database)) as db:
        db.prepare()
        link = linking.link_for(db, player_id) if player_id.isprintable() else None
    if link is None:
        print(f"minesweeper: No player has the id {player_id!r}.", file=sys.stderr)
        return 1
    host = "127.0.0.1" if config.host.strip("[]") in network.EVERY_ADDRESS else config.host
    print(f"http://{network.netloc(host, config.port)}/link/{link}")
    print("On another device, put the game's own address before /link/.", file=sys.stderr)
    return 0
