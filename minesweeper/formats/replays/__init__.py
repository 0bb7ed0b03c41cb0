"""Replay files in and out. See docs/replay-files.md.

A reader gives a `Recording`, which is what the file says. `play_back` makes the game of it, and
`record` goes the other way. Whatever cannot be used raises `BoardError`.
"""

from minesweeper.formats.replays.detect import LARGEST_FILE, TOO_LARGE, format_of, read_recording
from minesweeper.formats.replays.evf import LONGEST_GAME, write_evf
from minesweeper.formats.replays.playback import Played, TimedMove, play_back
from minesweeper.formats.replays.rawvf import write_rawvf
from minesweeper.formats.replays.recorder import record
from minesweeper.formats.replays.recording import Recording
from minesweeper.formats.replays.refusals import MOST_EVENTS
