"""The rules of Minesweeper. Time and randomness are passed in; nothing here does I/O."""
