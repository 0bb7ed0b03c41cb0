"""`minesweeper autoplay`: let our bot, and a user's, play many games."""

import json
import sys
from collections.abc import Callable
from math import sqrt
from statistics import NormalDist
from time import process_time
from typing import Any, NamedTuple

import click

from minesweeper.cli.generate import board_options, dealer
from minesweeper.cli.own_bot import OwnBot
from minesweeper.solver import bot_wins

INTERRUPTED = 130


class _Score(NamedTuple):
    """How a bot has done so far."""

    games: int = 0
    wins: int = 0
    seconds: float = 0

    def after(self, play: Callable[..., bool], *arguments: object) -> "_Score":
        """Call `play`, which returns whether it won, and return the score with that game in it."""
        began, won = process_time(), play(*arguments)
        return _Score(self.games + 1, self.wins + won, self.seconds + process_time() - began)

    def figures(self) -> dict[str, Any]:
        """Return the score as --json gives it."""
        interval = confidence_interval(self.wins, self.games)
        return {"games": self.games, "wins": self.wins, "interval": interval}

    def sentence(self) -> str:
        """Return the score in words."""
        low, high = confidence_interval(self.wins, self.games)
        return (
            f"Won {self.wins:,} of {self.games:,}: {self.wins / self.games:.2%} "
            f"(95% confidence interval {low:.2%} to {high:.2%}), "
            f"at {self.seconds * 1000 / self.games:.1f} ms of CPU time a game."
        )


@click.command("autoplay", params=board_options())
@click.option("--games", "total", type=click.IntRange(min=1), default=1000, help="How many games.")
@click.option(
    "--bot",
    type=OwnBot,
    metavar="FILE.py:NAME",
    help="Your function, to play the same boards as our bot.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
def run(total: int, bot: OwnBot | None, as_json: bool, **flags: Any) -> int:
    """Let our bot play, and yours if you give one, and report how often each wins."""
    _, start, deal = dealer(**flags)
    ours = theirs = _Score()
    try:
        while ours.games < total:
            layout = deal()
            # Both are set at once, so that Ctrl+C leaves them with the same games.
            theirs, ours = (
                theirs.after(bot.wins, layout, start, ours.games + 1) if bot else theirs,
                ours.after(bot_wins, layout, start),
            )
            _show_progress(theirs if bot else ours, total)
    except KeyboardInterrupt:
        print(file=sys.stderr)  # A long run that is cut short still has a result.
    if not ours.games:
        return INTERRUPTED
    if as_json:
        print(json.dumps(ours.figures() | ({"bot": theirs.figures()} if bot else {})))
    elif bot:
        print(f"{bot.name}: {theirs.sentence()}", f"Our bot: {ours.sentence()}", sep="\n")
    else:
        print(ours.sentence())
    return 0 if ours.games == total else INTERRUPTED


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for the win rate, which is also right near 0% and 100%."""
    z = NormalDist().inv_cdf(0.975)
    middle = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return middle - margin if wins else 0.0, middle + margin if wins < games else 1.0


def _show_progress(score: _Score, total: int) -> None:
    """Print progress: one line that is rewritten on a terminal, or else a line for each tenth."""
    games, wins, _ = score
    line = f"{games:,} of {total:,} played, {wins / games:.1%} won"
    if not sys.stderr.isatty():
        if games * 10 // total > (games - 1) * 10 // total:
            print(line, file=sys.stderr)
    elif games == total:
        print(f"\r{line} ", file=sys.stderr)
    elif games % 10 == 1:
        print(f"\r{line} ", end="", file=sys.stderr, flush=True)
