import sys

from minesweeper.cli import main

sys.exit(main())
