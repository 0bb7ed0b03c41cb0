"""`minesweeper autoplay`: let the bot play many games."""

import json
import sys
from math import sqrt
from statistics import NormalDist
from time import process_time
from typing import Any

import click

from minesweeper.cli.generate import board_options, dealer
from minesweeper.solver import bot_wins

INTERRUPTED = 130


@click.command("autoplay", params=board_options())
@click.option("--games", "total", type=click.IntRange(min=1), default=1000, help="How many games.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
def run(total: int, as_json: bool, **flags: Any) -> int:
    """Let the bot play, and report how often it wins."""
    _, start, deal = dealer(**flags)
    games = wins = 0
    began = process_time()
    try:
        while games < total:
            wins += bot_wins(deal(), start)
            games += 1
            _show_progress(games, wins, total)
    except KeyboardInterrupt:
        print(file=sys.stderr)  # A long run that is cut short still has a result.
    if not games:
        return INTERRUPTED
    low, high = confidence_interval(wins, games)
    if as_json:
        print(json.dumps({"games": games, "wins": wins, "interval": [low, high]}))
    else:
        print(
            f"Won {wins:,} of {games:,}: {wins / games:.2%} "
            f"(95% confidence interval {low:.2%} to {high:.2%}), "
            f"at {(process_time() - began) * 1000 / games:.1f} ms of CPU time a game."
        )
    return 0 if games == total else INTERRUPTED


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for the win rate, which is also right near 0% and 100%."""
    z = NormalDist().inv_cdf(0.975)
    middle = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return middle - margin if wins else 0.0, middle + margin if wins < games else 1.0


def _show_progress(games: int, wins: int, total: int) -> None:
    """Print progress: one line that is rewritten on a terminal, or else a line for each tenth."""
    line = f"{games:,} of {total:,} played, {wins / games:.1%} won"
    if not sys.stderr.isatty():
        if games * 10 // total > (games - 1) * 10 // total:
            print(line, file=sys.stderr)
    elif games == total:
        print(f"\r{line} ", file=sys.stderr)
    elif games % 10 == 1:
        print(f"\r{line} ", end="", file=sys.stderr, flush=True)
